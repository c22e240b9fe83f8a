#pragma once

#include "ui/document/document.h"

#include <QFocusEvent>
#include <QShowEvent>
#include <QWidget>

namespace nodefit {

/// A page that follows the document while it is in view, and catches up when it comes back.
class DocumentPage : public QWidget {
    Q_OBJECT

public:
    explicit DocumentPage(Document& document);

    /// Selects the place's row, and puts the keyboard there.
    virtual void reveal(const Place& /*place*/) {}

    /// Whether what it shows is still behind the plan.
    virtual bool isBusy() const { return !m_document.resultJob().has(wantedParts()); }

    /// Files of the kind that it reads.
    virtual void takeFiles(const QStringList& /*paths*/) {}

signals:
    /// A finding was chosen, whose place may be on another page.
    void placeRequested(const nodefit::Place& place);
    /// The page has made a plan that should replace the open one.
    void planOffered(const nodefit::Plan& plan);
    /// For the files that deploy what the page shows.
    void exportsWanted();
    void forecastWanted();

protected:
    Document& document() const { return m_document; }
    virtual void refresh() = 0;
    /// The document works these out while the page is in view.
    virtual Result::Parts wantedParts() const { return {}; }
    /// It is called after refresh(), and again whenever a part of the document's result is finished.
    virtual void showResult() {}
    /// After refresh(), when the page first shows a plan.
    virtual void startAfresh() {}
    /// Where the keyboard goes when the page gets it. A focus proxy would make Tab skip all that comes before.
    void startAt(QWidget* widget) { m_start = widget; }
    void focusInEvent(QFocusEvent* /*event*/) override { m_start->setFocus(); }
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void catchUp();

private:
    Document& m_document;
    QWidget* m_start = nullptr;
    bool m_isFresh = true;
};

} // namespace nodefit
