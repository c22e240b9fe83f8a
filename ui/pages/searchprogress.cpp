#include "ui/pages/searchprogress.h"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QToolButton>

namespace nodefit {

SearchProgress::SearchProgress(ResultJob& job, Result::Parts parts)
    : m_job(job), m_parts(std::move(parts)), m_bar(new QProgressBar), m_button(new QToolButton)
{
    m_bar->setAccessibleName(tr("The search"));
    m_bar->setTextVisible(false);
    m_bar->setFixedSize(90, 8);
    m_button->setFocusPolicy(Qt::TabFocus);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(m_bar);
    row->addWidget(m_button);
    connect(m_button, &QToolButton::clicked, this, [this] {
        m_job.isCancelled() ? m_job.resume() : m_job.cancel();
        emit toggled();
    });
    m_poll.setInterval(100);
    m_poll.setSingleShot(true);
    m_poll.callOnTimeout(this, &SearchProgress::refresh);
}

void SearchProgress::refresh()
{
    const bool isBusy = !m_job.has(m_parts);
    m_bar->setValue(int(100 * m_job.fraction()));
    m_bar->setVisible(isBusy);
    m_button->setText(m_job.isCancelled() ? tr("Search again") : tr("Cancel"));
    setVisible(isBusy || m_job.isCancelled());
    if (isBusy && isVisible())
        m_poll.start();
}

} // namespace nodefit
