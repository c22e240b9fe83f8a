#include "ui/pages/handoverpage.h"

#include "ui/widgets/layouts.h"
#include "ui/widgets/picklist.h"
#include <QListWidget>
#include <QSplitter>
#include <QStackedWidget>
#include <numeric>

namespace nodefit {

HandOverPage::HandOverPage(Document& document)
    : DocumentPage(document), m_list(new PickList(tr("What to hand over"))), m_stack(new QStackedWidget),
      m_report(new ReportPage(document)), m_export(new ExportPanel(document))
{

    auto* card = new Card(tr("Hand over"));
    card->setBody(m_list);
    m_stack->addWidget(m_report);
    m_stack->addWidget(m_export);
    QSplitter* columns = splitter(Qt::Horizontal, {card, m_stack});
    columns->setSizes({2100, 7900});
    fillWith(this, columns);
    startAt(m_list);
    connect(m_list, &QListWidget::currentRowChanged, this, &HandOverPage::showCurrent);
}

void HandOverPage::refresh()
{
    QList<int> rows(exportFormats().size() + 1);
    std::iota(rows.begin(), rows.end(), -1);
    rows.removeIf([&](int row) { return row >= 0 && !exportFormats()[row].suits(document().plan()); });
    if (rows == m_rows)
        return;
    const int current = m_rows.value(m_list->currentRow(), -1);
    const QSignalBlocker quiet(m_list);
    m_list->clear();
    for (const int row : m_rows = rows)
        m_list->addItem(row < 0 ? tr("The report") : exportFormats()[row].title);
    m_list->setCurrentRow(std::max(0, int(rows.indexOf(current))));
    if (!rows.contains(current))
        showCurrent();
}

void HandOverPage::showCurrent()
{
    const int format = m_rows.value(m_list->currentRow(), -1);
    m_stack->setCurrentIndex(format < 0 ? 0 : 1);
    if (format >= 0)
        m_export->showFormat(exportFormats()[format]);
}

ExportPanel& HandOverPage::showExport(const QString& name)
{
    const auto named =
        std::ranges::find_if(m_rows, [&](int row) { return row >= 0 && exportFormats()[row].name == name; });
    if (named != m_rows.end() || !name.isEmpty() || m_list->currentRow() < 1)
        m_list->setCurrentRow(named == m_rows.end() ? std::min(1, m_list->count() - 1) : int(named - m_rows.begin()));
    m_list->setFocus();
    return *m_export;
}

ReportPage& HandOverPage::showReport()
{
    m_list->setCurrentRow(0);
    return *m_report;
}

} // namespace nodefit
