#pragma once

#include "core/present/messages.h"
#include "ui/document/backgroundjob.h"
#include "ui/tables/snapshotmodel.h"

#include <QKeyEvent>
#include <QModelIndex>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QResizeEvent>
#include <QTableView>
#include <QVariant>

namespace nodefit {

class FindingsModel : public SnapshotModel {
public:
    enum { MessageColumn, FixColumn };

    using SnapshotModel::SnapshotModel;

    void show(const QList<WordedFinding>& findings);
    const WordedFinding& at(int row) const { return m_findings[row]; }

    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : 2; }

private:
    QVariant cell(const QModelIndex& index, int role) const override;
    QList<WordedFinding> m_findings;
};

/// A list of findings, whose messages and fixes answer to a click or to Enter.
class FindingsView : public QTableView {
    Q_OBJECT

public:
    FindingsView();

    /// With `foldNotes`, the notes under errors and warnings are one line, until that is chosen.
    void showFindings(const QList<WordedFinding>& findings, bool foldNotes = false);
    /// For many pools that is done in the background, and the old list takes no clicks meanwhile.
    void showFindingsAbout(const Snapshot& snapshot, WorkloadKind kind);
    /// Makes a fix an undo step of the document.
    void applyFixesTo(Document& document);

signals:
    void placeChosen(const nodefit::Place& place);
    void fixChosen(const nodefit::Fix& fix, int row);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void choose(const QModelIndex& index);
    void layOutColumns();
    void fitVisibleRows();

    FindingsModel* m_model;
    /// All of them, while the notes are folded.
    QList<WordedFinding> m_unfolded;
    bool m_showsNotes = false;
    bool m_ignoreClick = false;
    BackgroundJob m_checking;
};

/// What users would feel, as warnings, and then what else has changed.
FindingsView* remarksView(const Comparison& comparison);

} // namespace nodefit
