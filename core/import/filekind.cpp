#include "core/import/filekind.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace nodefit {

namespace {

/// A reply or a panel of memory that is used is for advice. One of requests, or of whole numbers, tells who ran when.
bool isHistory(const QStringList& top, const QStringList& head)
{
    const bool isReply = anyLineStarts(top, R"(.*\x22resultType\x22)");
    return anyLineStarts(top,
                         R"((?i)(?=.*\b(start|begin))(?=.*\b(end|stop))[\w "]*([,;\t][\w "]*)+$|.*/server-action)") ||
           anyLineStarts(head, R"(.*\[[A-Z] [\d-]{10} [\d:.]{12} JupyterHub )") ||
           (isReply &&
            anyLineStarts(head, R"(.*(running_servers|kube_pod_created|\x22uid\x22|resource_requests.*jupyter-))") &&
            !anyLineStarts(head, ".*(working_set|usage|_rss)")) ||
           (anyLineStarts(top, R"(\x22?Time\x22?[,;\t](?!.*(cpu|memory| - \()))") &&
            anyLineStarts(top, R"([\d :-]{13,19}([,;\t]\d{0,5})+$)") &&
            !anyLineStarts(top, R"([\d :-]{13,19}[,;\t].*[^\d,;\t])"));
}

} // namespace

FileKind kindOf(TextSource& source)
{
    const QStringList head = source.peekLines(5000);
    if (anyLineStarts(head, R"([{ ]{0,4}\x22?nodefit\x22?:)"))
        return FileKind::Plan;
    const bool isHub = anyLineStarts(
        head,
        R"(\s*(- )?.?(singleuser|profileList|profile_list|kubespawner_override|jupyterhub).?:|[^#]*helm_chart_values_files.?:)");
    if (anyLineStarts(head, R"(\s*.?apiVersion.?:)"))
        return FileKind::Other;
    if (isHub)
        return FileKind::HubValues;
    const QStringList top = head.mid(0, 20);
    if (anyLineStarts(head, R"(.*(clusterMetrics|yarnMetrics|allocatedMB))"))
        return FileKind::YarnMetrics;
    if (isHistory(top, head))
        return FileKind::Activity;
    const bool isUsage =
        anyLineStarts(
            top,
            R"((?:.*\x22resultType\x22|(.*[|,;\t])?\x22?JobID(Raw)?\x22?[|,;\t]|Job ID: |(?i:([\w "]*[,;\t])*\x22?(time|timestamp|date)\x22?[,;\t])))") ||
        anyLineStarts(head, R"(\d{4}-\d\d-\d\d[T_].*(crunchstat: | (mem|cpu) \d))");
    return isUsage ? FileKind::Usage : FileKind::Other;
}

bool looksLikeDump(const QString& text)
{
    static const QRegularExpression start(R"(^(\s*[{[]\s*["{]|apiVersion: |Name: {3}))",
                                          QRegularExpression::MultilineOption);
    return text.left(2000).contains(start);
}

FileKind kindOfFile(const QString& path)
{
    Progress progress;
    FileKind kind = QFileInfo(path).isDir() ? FileKind::HubValues : FileKind::Other;
    if (QFileInfo(path).isFile())
        withTextOf(path, progress, [&](TextSource& source) { kind = kindOf(source); });
    return kind == FileKind::Usage && QFileInfo(path).fileName().contains(u"Requests-data") ? FileKind::Activity : kind;
}

} // namespace nodefit
