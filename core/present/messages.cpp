#include "core/present/messages.h"

#include "core/base/wording.h"
#include "core/present/reasons.h"
#include "core/present/sentences.h"
#include "core/units/display.h"

namespace nodefit {
namespace {

struct ArgumentWords {
    QString operator()(const QString& text) const { return text; }
    QString operator()(qint64 count) const { return QString::number(count); }
    QString operator()(Bytes size) const { return displayBytes(size); }
    QString operator()(const Amount& amount) const { return describeAmount(amount.resource, amount.value); }
    QString operator()(const Message& part) const { return describe(part); }
    QString operator()(const SomeOf& list) const { return someOf(list.names); }
    QString operator()(const QList<Resource>& resources) const { return describeResources(resources); }
    QString operator()(const QList<Obstacle>& obstacles) const { return describeObstacles({obstacles}); }

    template <class Item>
    QString operator()(const QList<Item>& items) const
    {
        QStringList words;
        for (const Item& item : items)
            words.append((*this)(item));
        return allOf(words);
    }
};

} // namespace

QString describe(const Message& message)
{
    QStringList arguments;
    for (const MessageArgument& argument : message.arguments)
        arguments.append(std::visit(ArgumentWords(), argument.value));
    const qint64* count = arguments.isEmpty() ? nullptr : std::get_if<qint64>(&message.arguments.front().value);
    const QString sentence = sentenceFor(message.key, count ? *count : 0);

    // One pass fills all placeholders, so that a "%2" in a user's name stays as it is.
    QString filled;
    qsizetype used = 0;
    for (qsizetype position = 0; position < sentence.size(); ++position) {
        if (sentence[position] == u'%' && position + 1 < sentence.size() && sentence[position + 1].isDigit()) {
            const qsizetype number = sentence[++position].digitValue();
            filled += arguments.value(number - 1);
            used = std::max(used, number);
        } else {
            filled += sentence[position];
        }
    }
    QStringList sentences = QStringList{filled} + arguments.mid(used);
    sentences.removeAll(QString());
    return (message.subject.isEmpty() ? QString() : message.subject.join(", ") + ": ") + sentences.join(u' ');
}

WordedFinding inWords(const Finding& finding)
{
    return {finding.severity, finding.code(), finding.place, describe(finding.message), finding.fix};
}

QList<WordedFinding> inWords(const QList<Finding>& findings)
{
    QList<WordedFinding> worded;
    for (const Finding& finding : findings)
        worded.append(inWords(finding));
    return worded;
}

QString findingsSummary(qsizetype errors, qsizetype warnings)
{
    QStringList parts;
    if (errors > 0)
        parts.append(Tr::tr("%n error(s)", nullptr, int(errors)));
    if (warnings > 0)
        parts.append(Tr::tr("%n warning(s)", nullptr, int(warnings)));
    return parts.isEmpty() ? Tr::tr("no problems") : parts.join(", ");
}

} // namespace nodefit
