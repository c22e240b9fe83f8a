#pragma once

#include "core/export/exportfile.h"

#include <QPlainTextEdit>

namespace nodefit {

/// An export's text, with the selected record's lines marked. Putting the cursor in a record's lines picks it.
class ExportPreview : public QPlainTextEdit {
    Q_OBJECT

public:
    ExportPreview();

    /// The view stays where it is, unless `scrollToSelected`.
    void showFile(const ExportFile& file, const Place& selected, bool scrollToSelected);

signals:
    void placeChosen(const nodefit::Place& place);

protected:
    void changeEvent(QEvent* event) override;

private:
    void replaceChangedText(const QString& text);
    void markSelected();
    void chooseAtCursor();
    const ExportSpan* selectedSpan() const;

    ExportFile m_file;
    Place m_selected;
    bool m_updating = false;
    bool m_choosing = false;
};

} // namespace nodefit
