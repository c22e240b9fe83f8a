#include "app/command.h"

#include "core/io/wording.h"

#include <QFileInfo>

namespace nodefit {

QCommandLineOption jsonOption()
{
    return {"json", Tr::tr("Print JSON.")};
}

QCommandLineOption outputOption()
{
    return {QStringList{"o", "output"}, Tr::tr("Write to this file, not to standard output."), "FILE"};
}

QCommandLineOption strictOption()
{
    return {"strict", Tr::tr("Exit with 1 on a warning too.")};
}

ExitStatus statusOf(const QCommandLineParser& parser, const QList<Finding>& findings)
{
    const Severity failing = parser.isSet(strictOption()) ? Severity::Warning : Severity::Error;
    return std::ranges::any_of(findings, [&](const Finding& finding) { return finding.severity <= failing; })
               ? FoundError
               : Done;
}

Plan optionalPlan(const QCommandLineParser& parser)
{
    return parser.isSet("plan") ? openPlan(parser.value("plan")).file.plan : Plan();
}

EvaluatedFile openPlan(const QString& path)
{
    const PlanFile file = loadPlan(path);
    return {file, evaluateFile(file)};
}

QString outputPath(const QCommandLineParser& parser)
{
    const QString path = parser.value(outputOption());
    const auto isOutput = [&](const QString& input) { return QFileInfo(path) == QFileInfo(input); };
    if (QFileInfo::exists(path) && std::ranges::any_of(parser.positionalArguments(), isOutput))
        throw InputError(Tr::tr("this is the input itself; name another file after -o"), 0, path);
    return path == "-" ? QString() : path;
}

} // namespace nodefit
