#include "app/output.h"
#include "core/io/wording.h"
#include "ui/report/reportprinting.h"

#include <QPageSize>

namespace nodefit {
namespace {

ExitStatus runReport(const QCommandLineParser& parser)
{
    if (!parser.isSet(outputOption()))
        throw InputError(Tr::tr("report needs -o FILE.pdf, or -o - for standard output"));
    const QString paper = wordOf(parser, "paper", {"a4", "letter"});
    const EvaluatedFile plan = openPlan(parser.positionalArguments().first());
    deliver(parser, reportPdf(plan.evaluation, paper == "a4" ? QPageSize::A4 : QPageSize::Letter));
    return Done;
}

} // namespace

Command reportCommand()
{
    return {"report",
            {"PLAN"},
            Tr::tr("Write the review report as a PDF."),
            {{"paper", Tr::tr("a4 (the default) or letter."), "SIZE", "a4"}, outputOption()},
            runReport,
            true};
}

} // namespace nodefit
