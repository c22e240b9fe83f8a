#include "app/output.h"

#include "core/base/wording.h"
#include "core/checks/findings.h"
#include "core/formats/saving.h"
#include "core/present/fitjson.h"

#include <QJsonDocument>

#include "app/terminalprogress.h"
#include <cstdio>

namespace nodefit {

void print(const QByteArray& bytes)
{
    endProgressLine();
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != size_t(bytes.size()) || std::fflush(stdout) != 0)
        throw InputError(Tr::tr("cannot be written: %1").arg(qt_error_string()), 0, "<stdout>");
}

void printError(const QString& line)
{
    endProgressLine();
    std::fputs((line + u'\n').toUtf8().constData(), stderr);
}

void deliver(const QCommandLineParser& parser, const QByteArray& bytes)
{
    if (const QString path = outputPath(parser); path.isEmpty())
        print(bytes);
    else
        saveFile(path, bytes);
}

void deliver(const QCommandLineParser& parser, const QJsonObject& json)
{
    deliver(parser, QJsonDocument(json).toJson());
}

QString tableText(const TextTable& table)
{
    const QList<QStringList> rows = QList<QStringList>{table.titles} + table.rows;
    QList<qsizetype> widths(table.titles.size());
    for (const QStringList& row : rows) {
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    QString text;
    for (const QStringList& row : rows) {
        for (qsizetype column = 0; column < row.size(); ++column)
            text += "  " + (table.numeric[column] ? row[column].rightJustified(widths[column])
                                                  : row[column].leftJustified(widths[column]));
        while (text.endsWith(u' '))
            text.chop(1);
        text += u'\n';
    }
    return text;
}

QString findingLine(const QString& file, int line, const WordedFinding& finding)
{
    return QString("%1:%2: %3: %4 [%5]")
        .arg(file, QString::number(line), severityKey(finding.severity), finding.message, finding.code);
}

QString findingLine(const PlanFile& file, const Finding& finding)
{
    return findingLine(file.name, file.lineOf(finding.place), inWords(finding));
}

QString findingsText(const EvaluatedFile& plan)
{
    const QList<Finding> findings = findingsOf(plan.evaluation);
    QString text;
    for (const Finding& finding : findings)
        text += findingLine(plan.file, finding) + u'\n';
    return text + findingsSummary(findings) + u'\n';
}

QJsonArray findingsJson(const EvaluatedFile& plan)
{
    QJsonArray findings;
    for (const Finding& finding : findingsOf(plan.evaluation))
        findings.append(findingJson(inWords(finding), plan.file.name, plan.file.lineOf(finding.place)));
    return findings;
}

void deliver(const QCommandLineParser& parser, const QJsonObject& json, const TextTable& table,
             const QStringList& remarks)
{
    if (!parser.isSet(jsonOption())) {
        const QString rows =
            table.rows.isEmpty() ? QString() : tableText(table) + (remarks.isEmpty() ? QString() : QString("\n"));
        deliver(parser, (rows + remarks.join(u'\n') + (remarks.isEmpty() ? QString() : QString("\n"))).toUtf8());
        return;
    }
    deliver(parser, json);
    for (const QJsonValue note : json[u"notes"].toArray())
        printError(note.toString());
}

} // namespace nodefit
