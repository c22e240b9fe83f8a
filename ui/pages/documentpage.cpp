#include "ui/pages/documentpage.h"

namespace nodefit {

DocumentPage::DocumentPage(Document& document) : m_document(document)
{
    connect(&document, &Document::changed, this, &DocumentPage::catchUp);
    connect(&document, &Document::attachmentsChanged, this, &DocumentPage::catchUp);
    connect(&document.resultJob(), &ResultJob::partFinished, this, [this] {
        if (isVisible())
            showResult();
    });
    connect(&document, &Document::filled, this, [this] {
        m_isFresh = true;
        catchUp();
    });
}

void DocumentPage::showEvent(QShowEvent* /*event*/)
{
    catchUp();
}

void DocumentPage::hideEvent(QHideEvent* /*event*/)
{
    m_document.resultJob().want(this, {});
}

void DocumentPage::catchUp()
{
    if (!isVisible())
        return;
    refresh();
    m_document.resultJob().want(this, wantedParts());
    showResult();
    if (std::exchange(m_isFresh, false))
        startAfresh();
}

} // namespace nodefit
