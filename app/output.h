#pragma once

#include "app/command.h"
#include "core/present/messages.h"

#include "core/present/listing.h"
#include <QJsonArray>
#include <QJsonObject>

namespace nodefit {

void print(const QByteArray& bytes);
void printError(const QString& line);

/// To the file of -o, or else to standard output.
void deliver(const QCommandLineParser& parser, const QByteArray& bytes);
void deliver(const QCommandLineParser& parser, const QJsonObject& json);

/// In aligned columns, indented by two.
QString tableText(const TextTable& table);

/// "file:line: severity: message [code]", which editors and CI logs link to.
QString findingLine(const QString& file, int line, const WordedFinding& finding);
QString findingLine(const PlanFile& file, const Finding& finding);
QString findingsText(const EvaluatedFile& plan);
QJsonArray findingsJson(const EvaluatedFile& plan);

/// As JSON, or else as a table with its remarks beneath. With JSON the notes also go to standard error.
void deliver(const QCommandLineParser& parser, const QJsonObject& json, const TextTable& table,
             const QStringList& remarks);

} // namespace nodefit
