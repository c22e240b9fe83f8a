#include "ui/tables/findingsview.h"

#include "core/present/hubreview.h"

#include "core/checks/findings.h"
#include "core/present/headline.h"
#include "ui/theme/textline.h"
#include "ui/theme/theme.h"
#include "ui/widgets/errorbubble.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QSize>
#include <QStyle>
#include <QStyleOptionViewItem>
#include <QStyledItemDelegate>

#include <QThread>

namespace nodefit {
namespace {

constexpr int markColumnWidth = 32;
constexpr int rowPadding = 4;
constexpr int textMargin = 8;

class FindingDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Theme& theme = Theme::of(option.palette);
        const QString text = index.data().toString();
        const QRect firstLine(option.rect.topLeft(),
                              QSize(option.rect.width(), option.fontMetrics.height() + 2 * rowPadding));
        if (!text.isEmpty() && option.state.testFlag(QStyle::State_MouseOver))
            painter->fillRect(option.rect, blend(theme.card, theme.tint, 0.6));
        if (option.state.testFlag(QStyle::State_HasFocus)) {
            painter->setPen(theme.accent);
            painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
        }
        if (index.column() == FindingsModel::FixColumn) {
            painter->setPen(theme.accent);
            paintTextLine(*painter, firstLine.adjusted(0, 0, -11, 0), Qt::AlignRight, text);
            return;
        }
        const QPointF mark(option.rect.left() + markColumnWidth / 2.0 + 1,
                           option.rect.top() + rowPadding + option.fontMetrics.height() / 2.0);
        paintSeverityMark(*painter, mark, static_cast<const FindingsModel*>(index.model())->at(index.row()).severity,
                          theme);
        painter->setPen(theme.text);
        if (option.rect.height() <= firstLine.height())
            paintTextLine(*painter, firstLine.adjusted(markColumnWidth, 0, 0, 0), Qt::AlignLeft, text);
        else
            painter->drawText(option.rect.adjusted(markColumnWidth, rowPadding, -textMargin, 0), Qt::TextWordWrap,
                              leftToRight(text));
    }
};

} // namespace

void FindingsModel::show(const QList<WordedFinding>& findings)
{
    QStringList messages;
    messages.reserve(findings.size());
    for (const WordedFinding& finding : findings)
        messages.append(finding.message);
    moveTo(messages, [&] { m_findings = findings; });
}

QVariant FindingsModel::cell(const QModelIndex& index, int role) const
{
    const WordedFinding& finding = at(index.row());
    if (index.column() == FixColumn)
        return role == Qt::DisplayRole && finding.fix ? QVariant(describe(finding.fix->label)) : QVariant();
    if (role == Qt::AccessibleTextRole)
        return QString(severityKey(finding.severity) + ": " + finding.message);
    return role == Qt::DisplayRole ? QVariant(finding.message) : QVariant();
}

FindingsView::FindingsView() : m_model(new FindingsModel(this))
{
    setModel(m_model);
    setItemDelegate(new FindingDelegate(this));
    setAccessibleName(tr("Findings"));
    setFrameShape(NoFrame);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setSelectionMode(NoSelection);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_Hover);
    horizontalHeader()->hide();
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 2 * rowPadding);
    connect(this, &QTableView::clicked, this, &FindingsView::choose);
    connect(this, &QTableView::entered, this, [this](const QModelIndex& index) {
        viewport()->setCursor(index.data().isValid() ? Qt::PointingHandCursor : Qt::ArrowCursor);
    });
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &FindingsView::fitVisibleRows);
    connect(&m_checking, &BackgroundJob::runningChanged, this, [this] { viewport()->update(); });
    connect(&m_checking, &BackgroundJob::failed, this,
            [this](const QString& cause) { showFindings({{Severity::Error, {}, {}, cause}}); });
}

void FindingsView::showFindingsAbout(const Snapshot& snapshot, WorkloadKind kind)
{
    // Wording the findings of many pools would take longer than the edit itself.
    constexpr qsizetype maxPoolsAtOnce = 20;
    if (snapshot->nodes.size() <= maxPoolsAtOnce) {
        m_checking.cancel();
        showFindings(findingsAbout(*snapshot, kind), true);
        return;
    }
    m_checking.start([this, snapshot, kind](Progress& progress, const BackgroundJob::Post& post) {
        QThread::msleep(pauseAfterEdit);
        progress.reach(0);
        post([this, findings = findingsAbout(*snapshot, kind)] { showFindings(findings, true); });
    });
}

void FindingsView::showFindings(const QList<WordedFinding>& findings, bool foldNotes)
{
    QList<WordedFinding> shown = findings;
    const auto notes = std::ranges::count(findings, Severity::Info, &WordedFinding::severity);
    m_unfolded = foldNotes && !m_showsNotes && notes > 1 && notes < findings.size() ? findings : QList<WordedFinding>();
    if (!m_unfolded.isEmpty()) {
        shown.removeIf([](const WordedFinding& each) { return each.severity == Severity::Info; });
        shown.append(
            {Severity::Info, {}, {}, tr("There are %1 notes too.").arg(notes), Fix{plainMessage(tr("Show them"))}});
    }
    m_model->show(shown);
    layOutColumns();
}

void FindingsView::applyFixesTo(Document& document)
{
    connect(this, &FindingsView::fixChosen, this, [this, &document](const Fix& fix) {
        if (const auto error = document.apply(fix))
            ErrorBubble::showAt(viewport(), visualRect(currentIndex()), error->cause());
    });
}

void FindingsView::choose(const QModelIndex& index)
{
    if (m_checking.isRunning()) // Its places may be gone.
        return;
    const WordedFinding finding = m_model->at(index.row()); // A copy: the fix replaces the findings.
    if (!m_unfolded.isEmpty() && finding.severity == Severity::Info) {
        m_showsNotes = true;
        showFindings(QList(m_unfolded));
        return;
    }
    if (index.column() == FindingsModel::MessageColumn || !finding.fix)
        emit placeChosen(finding.place);
    else
        emit fixChosen(*finding.fix, index.row());
}

// Only those in view: a plan may have thousands.
void FindingsView::fitVisibleRows()
{
    const int width = columnWidth(FindingsModel::MessageColumn) - markColumnWidth - textMargin;
    for (int row = std::max(0, rowAt(0)); row < m_model->rowCount() && rowViewportPosition(row) < viewport()->height();
         ++row) {
        const QString text = m_model->index(row, 0).data().toString();
        const int height = textWidth(font(), text) <= width
                               ? fontMetrics().height()
                               : fontMetrics().boundingRect(0, 0, width, 0, Qt::TextWordWrap, text).height();
        setRowHeight(row, height + 2 * rowPadding);
    }
}

void FindingsView::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if ((key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space) && currentIndex().isValid())
        choose(currentIndex());
    else
        QTableView::keyPressEvent(event);
}

// The second click would land on the next finding's fix, which has moved up under the pointer.
void FindingsView::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    m_ignoreClick = true;
}

void FindingsView::mouseReleaseEvent(QMouseEvent* event)
{
    if (!std::exchange(m_ignoreClick, false))
        QTableView::mouseReleaseEvent(event);
}

void FindingsView::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (m_model->rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(Theme::of(palette()).muted);
    painter.drawText(viewport()->rect().adjusted(11, rowPadding, 0, 0), 0,
                     m_checking.isRunning() ? tr("Checking…") : tr("Nothing to report here."));
}

void FindingsView::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    layOutColumns();
}

void FindingsView::layOutColumns()
{
    int fixWidth = 0;
    for (int row = 0; row < std::min(m_model->rowCount(), 30); ++row) {
        if (const std::optional<Fix>& fix = m_model->at(row).fix)
            fixWidth = std::max(fixWidth, int(textWidth(font(), describe(fix->label))) + 24);
    }
    if (m_model->rowCount() > 30)
        fixWidth = std::max(fixWidth, int(textWidth(font(), tr("Cut this node proportionally"))) + 24);
    setColumnWidth(FindingsModel::FixColumn, fixWidth);
    setColumnWidth(FindingsModel::MessageColumn, viewport()->width() - fixWidth);
    fitVisibleRows();
}

FindingsView* remarksView(const Comparison& comparison)
{
    QList<WordedFinding> remarks;
    for (const QString& text : numberedSteps(comparison.steps) + comparison.other + comparison.userImpact)
        remarks.append({comparison.userImpact.contains(text) ? Severity::Warning : Severity::Info, {}, {}, text});
    if (comparison.steps.isEmpty())
        std::ranges::stable_sort(remarks, {}, &WordedFinding::severity);
    auto* list = new FindingsView;
    list->showFindings(remarks);
    return list;
}

} // namespace nodefit
