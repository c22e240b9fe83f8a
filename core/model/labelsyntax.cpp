#include "core/model/labelsyntax.h"
#include "core/base/inputerror.h"
#include "core/base/wording.h"
#include <QHash>
#include <QRegularExpression>

namespace nodefit {

namespace {

using Operator = Requirement::Operator;
constexpr qsizetype longestLabelPart = 63;
constexpr qsizetype longestDomain = 253;
const QStringList effectNames{"NoSchedule", "PreferNoSchedule", "NoExecute"};
const QStringList operatorNames{"In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"};

/// The nearest text that Kubernetes takes as a label's value, or as a key after its slash.
QString repairedPart(QString text)
{
    static const QRegularExpression foreign("[^A-Za-z0-9_.-]+");
    static const QRegularExpression edges(R"(^[_.-]+|[_.-]+\z)");
    const auto isPlain = [](QChar letter) { return letter.unicode() < 0x80 && letter.isLetterOrNumber(); };
    // A large cluster has a hundred thousand labels, nearly all of them right.
    if (!text.isEmpty() && text.size() <= longestLabelPart && isPlain(text.at(0)) &&
        isPlain(text.at(text.size() - 1)) && std::ranges::all_of(std::as_const(text), [&](QChar letter) {
            return isPlain(letter) || QStringView(u"_.-").contains(letter);
        }))
        return text;
    return text.replace(foreign, "-").left(longestLabelPart).remove(edges);
}

QString repairedDomain(const QString& text)
{
    QStringList parts;
    for (QString part : text.toLower().split(u'.'))
        parts.append(repairedPart(part.replace(u'_', u'-')));
    parts.removeAll(QString());
    return parts.join(u'.').left(longestDomain);
}

QString spellingAdvice(const QString& repaired, const QString& example)
{
    return repaired.isEmpty() ? Tr::tr("write one such as %1").arg(example) : Tr::tr("write %1").arg(repaired);
}

qsizetype indexOfWord(const QString& text, const QStringList& words, const QString& kind)
{
    if (words.contains(text))
        return words.indexOf(text);
    throw InputError(Tr::tr("%1 is not %2; write %3")
                         .arg(cited(text), kind, text.isEmpty() ? oneOf(words) : nearestWord(text, words)));
}

Requirement parseRequirement(const QString& text)
{
    static const QRegularExpression withSet(R"(^(\S+)\s+([A-Za-z][A-Za-z _]*?)\s*\((.*)\)$)");
    static const QRegularExpression withSign(R"(^([^=!<>:]*?)\s*([=!<>:]+)\s*(.*)$)");
    static const QHash<QString, Operator> signs{
        {"=", Operator::In}, {"==", Operator::In}, {"!=", Operator::NotIn}, {">", Operator::Gt}, {"<", Operator::Lt}};
    if (text.startsWith(u'!'))
        return checked({text.mid(1), Operator::DoesNotExist});
    if (const QRegularExpressionMatch parts = withSet.match(text); parts.hasMatch()) {
        const auto op = Operator(indexOfWord(parts.captured(2).toLower(), {"in", "notin"}, Tr::tr("an operator")));
        return checked({parts.captured(1), op,
                        parts.captured(3).trimmed().isEmpty() ? QStringList() : parts.captured(3).split(u',')});
    }
    if (const QRegularExpressionMatch parts = withSign.match(text); parts.hasMatch()) {
        if (!signs.contains(parts.captured(2)))
            throw InputError(Tr::tr("%1 is not an operator; write %2=%3, or use !=, >, <, in (…) or notin (…)")
                                 .arg(cited(parts.captured(2)), parts.captured(1), parts.captured(3)));
        return checked({parts.captured(1), signs[parts.captured(2)], {parts.captured(3)}});
    }
    if (text.contains(u' '))
        throw InputError(
            Tr::tr("%1 is not a condition such as pool=general, zone in (a, b) or !spot").arg(cited(text)));
    return checked({text, Operator::Exists});
}

} // namespace

QString parseLabelKey(const QString& text)
{
    QString key = text.trimmed();
    const qsizetype slash = key.indexOf(u'/');
    const QString domain = repairedDomain(key.left(std::max<qsizetype>(0, slash)));
    const QString name = repairedPart(key.mid(slash + 1));
    const QString repaired = domain.isEmpty() || name.isEmpty() ? name : domain + u'/' + name;
    if (key.isEmpty() || repaired != key)
        throw InputError(Tr::tr("%1 is not a key: after an optional lower-case domain and /, up to 63 letters, digits "
                                "and - _ . that start and end with a letter or digit; %2")
                             .arg(cited(text), spellingAdvice(repaired, "example.org/pool")));
    return key;
}

QString parseLabelValue(const QString& text)
{
    QString value = text.trimmed();
    if (const QString repaired = repairedPart(value); repaired != value)
        throw InputError(
            Tr::tr(
                "%1 is not a value: up to 63 letters, digits and - _ . that start and end with a letter or digit; %2")
                .arg(cited(text), spellingAdvice(repaired, "general")));
    return value;
}

Labels parseLabels(const QString& text)
{
    Labels labels;
    for (const QString& item : text.split(u',', Qt::SkipEmptyParts)) {
        if (!item.contains(u'='))
            throw InputError(Tr::tr("%1 is not a label; write %2=%3")
                                 .arg(cited(item), item.section(u':', 0, 0).trimmed(),
                                      item.contains(u':') ? item.section(u':', 1).trimmed() : QString("true")));
        const QString key = parseLabelKey(item.section(u'=', 0, 0));
        if (labels.contains(key))
            throw InputError(Tr::tr("%1 is given twice").arg(cited(key)));
        labels.insert(key, parseLabelValue(item.section(u'=', 1)));
    }
    return labels;
}

QString formatLabels(const Labels& labels)
{
    QStringList items;
    for (const auto& [key, value] : labels.asKeyValueRange())
        items.append(key + u'=' + value);
    return items.join(", ");
}

TaintEffect parseEffect(const QString& text)
{
    return TaintEffect(indexOfWord(text.trimmed(), effectNames, Tr::tr("an effect")));
}

QString formatEffect(TaintEffect effect)
{
    return effectNames[qsizetype(effect)];
}

Taint parseTaint(const QString& text)
{
    const Toleration parts = parseToleration(text);
    if (!parts.effect)
        throw InputError(Tr::tr("the taint %1 has no effect; write %2:NoSchedule").arg(cited(text), text.trimmed()));
    return {parseLabelKey(parts.key), parts.value.value_or(QString()), *parts.effect};
}

QString formatTaint(const Taint& taint)
{
    return formatToleration(Toleration::of(taint));
}

Toleration parseToleration(const QString& text)
{
    const QString subject = text.section(u':', 0, 0).trimmed();
    if (!subject.contains(u'=') && text.count(u':') == 2)
        throw InputError(
            Tr::tr("%1 has two colons; write %2=%3").arg(cited(text), subject, text.section(u':', 1).trimmed()));
    return {subject == u'*' ? QString() : parseLabelKey(subject.section(u'=', 0, 0)),
            subject.contains(u'=') ? std::optional(parseLabelValue(subject.section(u'=', 1))) : std::nullopt,
            text.contains(u':') ? std::optional(parseEffect(text.section(u':', 1))) : std::nullopt};
}

QString formatToleration(const Toleration& toleration)
{
    return (toleration.key.isEmpty() ? QString("*") : toleration.key) +
           (toleration.value ? u'=' + *toleration.value : QString()) +
           (toleration.effect ? u':' + formatEffect(*toleration.effect) : QString());
}

Operator parseOperator(const QString& text)
{
    return Operator(indexOfWord(text, operatorNames, Tr::tr("an operator")));
}

QString formatOperator(Operator op)
{
    return operatorNames[qsizetype(op)];
}

Requirement checked(Requirement requirement)
{
    auto& [key, op, values] = requirement;
    key = parseLabelKey(key);
    for (QString& value : values)
        value = parseLabelValue(value);
    bool isNumber = false;
    values.value(0).toLongLong(&isNumber);
    if ((op == Operator::In || op == Operator::NotIn) && values.isEmpty())
        throw InputError(Tr::tr("%1 needs at least one value for %2").arg(formatOperator(op), key));
    if ((op == Operator::Exists || op == Operator::DoesNotExist) && !values.isEmpty())
        throw InputError(
            Tr::tr("%1 takes no values for %2; with values, write In or NotIn").arg(formatOperator(op), key));
    if ((op == Operator::Gt || op == Operator::Lt) && (values.size() != 1 || !isNumber))
        throw InputError(Tr::tr("%1 is compared with one whole number, such as %1>4").arg(key));
    return requirement;
}

SelectorTerm parseSelector(const QString& text)
{
    static const QRegularExpression commaOutsideBrackets(R"(,(?![^()]*\)))");
    SelectorTerm term;
    for (const QString& item : text.split(commaOutsideBrackets))
        term.append(parseRequirement(item.trimmed()));
    return term;
}

QString formatRequirement(const Requirement& requirement)
{
    const auto& [key, op, values] = requirement;
    switch (op) {
    case Operator::Exists:
        return key;
    case Operator::DoesNotExist:
        return u'!' + key;
    case Operator::Gt:
        return key + u'>' + values.first();
    case Operator::Lt:
        return key + u'<' + values.first();
    case Operator::In:
    case Operator::NotIn:
        break;
    }
    if (values.size() == 1)
        return key + (op == Operator::In ? QString("=") : QString("!=")) + values.first();
    return key + u' ' + formatOperator(op).toLower() + " (" + values.join(", ") + u')';
}

QString formatSelector(const SelectorTerm& term)
{
    QStringList items;
    for (const Requirement& requirement : term)
        items.append(formatRequirement(requirement));
    return items.join(", ");
}

QString parseHostPort(const QString& text)
{
    const int port = text.section(u'/', 0, 0).toInt();
    const QString protocol = text.contains(u'/') ? text.section(u'/', 1).trimmed().toUpper() : QString("TCP");
    if (port < 1 || port > 65535 || !QStringList{"TCP", "UDP", "SCTP"}.contains(protocol))
        throw InputError(Tr::tr("%1 is not a port from 1 to 65535, such as 8080 or 53/UDP").arg(cited(text)));
    return QString::number(port) + u'/' + protocol;
}

qint64 parsePriority(const QString& text)
{
    bool isNumber = false;
    const int priority = text.toInt(&isNumber);
    if (!isNumber)
        throw InputError(Tr::tr("%1 is not a priority, which is a whole number such as 1000 or -10").arg(cited(text)));
    return priority;
}

Resource parseExtendedName(const QString& text)
{
    static const QRegularExpression hugePages(R"(^huge[-_]?pages?[-_]?(\d{1,6})?([kmg])?i?b?$)",
                                              QRegularExpression::CaseInsensitiveOption);
    static const QHash<QString, QString> ownKeys{
        {"cpu", "cpu"}, {"memory", "memory"}, {"pods", "pods"}, {"ephemeral-storage", "disk"}};
    const QString name = text.trimmed();
    if (const QRegularExpressionMatch size = hugePages.match(name); size.hasMatch()) {
        const QString right = size.hasCaptured(1) && size.hasCaptured(2)
                                  ? "hugepages-" + size.captured(1) + size.captured(2).toUpper() + u'i'
                                  : QString("hugepages-2Mi");
        if (name != right)
            throw InputError(Tr::tr("%1 is not a size of huge pages; write %2").arg(cited(text), right));
    } else if (ownKeys.contains(name)) {
        throw InputError(Tr::tr("%1 is no extended resource; write it under the key %2").arg(name, ownKeys[name]));
    } else if (!parseLabelKey(name).contains(u'/')) {
        const bool isNvidias = name.startsWith(u"gpu") || name.startsWith(u"mig-");
        throw InputError(Tr::tr("%1 is not a resource's name, which starts with a domain; write one such as %2/%3")
                             .arg(cited(text), isNvidias ? QString("nvidia.com") : QString("example.org"), name));
    }
    return extendedResource(name);
}

} // namespace nodefit
