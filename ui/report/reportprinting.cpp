#include "ui/report/reportprinting.h"

#include "core/io/wording.h"
#include "ui/charts/chartfiles.h"
#include "ui/report/pagination.h"
#include "ui/report/reportcontent.h"

#include <QBuffer>
#include <QPdfWriter>

namespace nodefit {
namespace {

constexpr int unitsPerInch = 96;
constexpr qreal footerHeight = 26;

void paintFooter(QPainter& painter, const QRectF& area, const QString& title, qsizetype number, qsizetype count)
{
    painter.setFont(paperFont(9));
    Canvas canvas(painter, Theme::light(), area);
    canvas.text(area.adjusted(0, 0, -area.width() / 3, 0), Qt::AlignLeft, title, canvas.theme().muted);
    canvas.text(area, Qt::AlignRight,
                Tr::tr("nodefit %1 · page %2 of %3").arg(QString(NODEFIT_VERSION)).arg(number).arg(count),
                canvas.theme().muted);
}

} // namespace

void setUpPage(QPagedPaintDevice& device, QPageSize::PageSizeId paper)
{
    device.setPageLayout(
        QPageLayout(QPageSize(paper), QPageLayout::Portrait, {16, 15, 16, 10}, QPageLayout::Millimeter));
}

void printReport(const Evaluation& evaluation, QPagedPaintDevice& device, const QPageRanges& ranges)
{
    QPainter painter;
    if (!painter.begin(&device))
        return;
    const qreal scale = qreal(device.logicalDpiX()) / unitsPerInch;
    painter.scale(scale, scale);
    const QSizeF body(device.width() / scale, device.height() / scale - footerHeight);
    const QList<Page> pages = paginate(reportContent(evaluation), body);
    bool started = false;
    for (int number = 1; number <= pages.size(); ++number) {
        if (!ranges.isEmpty() && !ranges.contains(number))
            continue;
        if (std::exchange(started, true))
            device.newPage();
        qreal top = 0;
        for (const Strip& strip : pages[number - 1]) {
            strip.paint(painter, {0, top + strip.spaceAbove, body.width(), strip.height});
            top += strip.spaceAbove + strip.height;
        }
        paintFooter(painter, {0, body.height() + footerHeight / 2, body.width(), footerHeight / 2},
                    reportTitle(evaluation.plan), number, pages.size());
    }
}

QByteArray reportPdf(const Evaluation& evaluation, QPageSize::PageSizeId paper)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(reportTitle(evaluation.plan));
    writer.setCreator("nodefit " NODEFIT_VERSION);
    writer.setResolution(unitsPerInch);
    setUpPage(writer, paper);
    printReport(evaluation, writer);
    return buffer.data();
}

} // namespace nodefit
