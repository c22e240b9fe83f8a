#include "ui/window/headlinebar.h"

#include "ui/document/hubdocument.h"
#include "ui/theme/textline.h"
#include "ui/theme/theme.h"
#include <QAbstractButton>
#include <QHBoxLayout>
#include <QPainter>

namespace nodefit {

/// A figure in bold and what it means, on one line.
class HeadlineBar::Link : public QAbstractButton {
public:
    Link()
    {
        setAttribute(Qt::WA_Hover);
        setCursor(Qt::PointingHandCursor);
        setFocusPolicy(Qt::TabFocus);
    }

    void showFigure(const KeyFigure& figure, std::optional<Severity> mark = {})
    {
        m_figure = figure;
        m_mark = mark;
        const QString words = QString(figure.value + u' ' + figure.meaning).trimmed();
        setAccessibleName(words);
        setToolTip(plainToolTip(words));
        setVisible(!figure.value.isEmpty());
        updateGeometry();
        update();
    }

    QSize sizeHint() const override
    {
        return {int(textStart() + std::min(valueWidth() + textWidth(font(), m_figure.meaning), 340.0)) + inset,
                fontMetrics().height() + 12};
    }
    QSize minimumSizeHint() const override { return {60, sizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Theme& theme = Theme::of(palette());
        QPainter painter(this);
        paintPanel(painter, rect(), 7, underMouse() ? theme.tint : theme.card,
                   hasFocus() ? theme.accent : theme.border);
        if (m_mark)
            paintSeverityMark(painter, {inset + 5.0, height() / 2.0}, *m_mark, theme);
        const QRectF area = QRectF(rect()).adjusted(textStart(), 0, 4 - inset, 0);
        painter.setPen(theme.muted);
        paintTextLine(painter, area.adjusted(std::min(valueWidth(), area.width()), 0, 0, 0), Qt::AlignLeft,
                      m_figure.meaning);
        painter.setPen(theme.text);
        painter.setFont(emphasized(font()));
        paintTextLine(painter, area, Qt::AlignLeft, m_figure.value);
    }

private:
    static constexpr int inset = 11;

    qreal textStart() const { return inset + (m_mark ? 17 : 0); }
    qreal valueWidth() const { return textWidth(emphasized(font()), m_figure.value) + 6; }

    KeyFigure m_figure;
    std::optional<Severity> m_mark;
};

HeadlineBar::HeadlineBar(Document& document) : m_document(document)
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(7);
    for (const Part part : {Pools, Cost, Waits, WorstFinding}) {
        Link* link = m_links.emplace_back(new Link);
        row->addWidget(link, part == WorstFinding ? 1 : 0);
        link->showFigure({part == WorstFinding ? tr("Working…") : QString(), {}});
        connect(link, &Link::clicked, this, [this, part] { follow(part); });
    }
    m_pause.setSingleShot(true);
    m_pause.setInterval(pauseAfterEdit);
    m_pause.callOnTimeout(this, &HeadlineBar::work);
    const auto wait = [this] {
        m_job.cancel();
        m_pause.start();
    };
    connect(&document, &Document::changed, this, wait);
    connect(&document, &Document::attachmentsChanged, this, wait);
    connect(&document.hubs(), &HubDocument::changed, this, wait);
    document.resultJob().want(this, mainParts);
    connect(&document.resultJob(), &ResultJob::partFinished, this, [this] {
        if (std::exchange(m_awaitsResult, false))
            work();
    });
    connect(&m_job, &BackgroundJob::failed, this, [this](const QString& cause) {
        showHeadline({.findings = {{Severity::Error, {}, {Section::Demand, 0}, cause}}}, false);
    });
}

void HeadlineBar::work()
{
    m_awaitsResult = !m_document.resultJob().has(mainParts);
    if (m_awaitsResult)
        return;
    m_job.start([this, result = m_document.result(), hubs = m_document.hubs().repository(),
                 failure = m_document.hubs().failure()](Progress& progress, const BackgroundJob::Post& post) {
        const QList<WordedFinding> ofHubs =
            failure ? QList<WordedFinding>{{Severity::Error, {}, {Section::Hubs}, failure->message()}}
                    : hubFindings(*hubs, result.plan(), progress);
        post([this, headline = headlineOf(result, ofHubs), hasForecast = bool(result.forecast)] {
            showHeadline(headline, hasForecast);
        });
    });
}

void HeadlineBar::showHeadline(const Headline& headline, bool hasForecast)
{
    m_headline = headline;
    m_hasForecast = hasForecast;
    m_links[Pools]->showFigure(headline.pools);
    m_links[Cost]->showFigure(headline.cost);
    m_links[Waits]->showFigure(headline.waits);
    const WordedFinding worst = headline.findings.value(0, {Severity::Info});
    if (worst.severity == Severity::Info)
        m_links[WorstFinding]->showFigure({headline.isJudged ? tr("No problems") : tr("Nothing is judged yet"), {}});
    else
        m_links[WorstFinding]->showFigure({findingsSummary(headline.findings), worst.message}, worst.severity);
    emit updated();
}

void HeadlineBar::follow(Part part)
{
    const WordedFinding worst = m_headline.findings.value(0, {Severity::Info});
    if (part == Waits || (part != WorstFinding && m_hasForecast))
        emit forecastWanted();
    else if (part != WorstFinding || worst.severity == Severity::Info)
        emit placeWanted({Section::Demand, 0});
    else if (isCurrent())
        emit placeWanted(worst.place);
}

} // namespace nodefit
