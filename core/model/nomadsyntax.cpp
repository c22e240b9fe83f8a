#include "core/model/nomadsyntax.h"
#include "core/base/inputerror.h"
#include "core/base/wording.h"
#include <QHash>
#include <QRegularExpression>

namespace nodefit {

QString parseDatacenter(const QString& text)
{
    static const QRegularExpression form(R"(^[\p{L}\w.*-]+$)");
    if (!text.trimmed().contains(form))
        throw InputError(Tr::tr("%1 is not a datacenter such as dc1, eu-* or *").arg(cited(text)));
    return text.trimmed();
}

QString parseNodePool(const QString& text)
{
    static const QRegularExpression form(R"(^[A-Za-z0-9_-]{1,128}$)");
    if (!text.trimmed().contains(form))
        throw InputError(Tr::tr("%1 is not a node pool's name of letters, digits, - and _").arg(cited(text)));
    return text.trimmed();
}

NomadConstraint parseNomadConstraint(const QString& text)
{
    static const QRegularExpression form(R"(^(?:\$\{([^{}\s]*)\}|([\w.-]+))\s*([=!<>]+|\w*)\s*(.*)$)");
    static const QRegularExpression target(
        R"(^(node\.(datacenter|class|pool|unique\.(id|name))|(attr|meta)\.[\w.-]+)$)");
    static const QStringList operators{"=",
                                       "!=",
                                       "<",
                                       "<=",
                                       ">",
                                       ">=",
                                       "regexp",
                                       "set_contains",
                                       "set_contains_all",
                                       "set_contains_any",
                                       "version",
                                       "semver",
                                       "is_set",
                                       "is_not_set",
                                       "distinct_property"};
    static const QHash<QString, QString> aliases{{"==", "="}, {"is", "="}, {"not", "!="}};
    if (text.trimmed() == u"distinct_hosts")
        return {{}, "distinct_hosts", {}};
    const QRegularExpressionMatch parts = form.match(text.trimmed());
    const QString name = parts.captured(1) + parts.captured(2);
    if (!parts.hasMatch() || !name.contains(target))
        throw InputError(Tr::tr("%1 is not a constraint such as ${meta.rack} = r1; it starts with ${attr.…}, "
                                "${meta.…}, ${node.class}, ${node.datacenter} or ${node.pool}")
                             .arg(cited(text)));
    NomadConstraint constraint{"${" + name + u'}', aliases.value(parts.captured(3), parts.captured(3)),
                               parts.captured(4)};
    if (!operators.contains(constraint.op))
        throw InputError(Tr::tr("%1 is not one of Nomad's operators; write %2")
                             .arg(cited(constraint.op), nearestWord(constraint.op, operators)));
    if (constraint.value.size() > 2 && constraint.value.startsWith(u'"') && constraint.value.endsWith(u'"'))
        constraint.value = constraint.value.sliced(1).chopped(1).trimmed();
    if (constraint.op == u"distinct_property" && constraint.value.isEmpty())
        constraint.value = "1";
    if (constraint.op == u"distinct_property" && constraint.value.toInt() < 1)
        throw InputError(
            Tr::tr("distinct_property takes a count of at least 1, and not %1").arg(cited(constraint.value)));
    if (constraint.op.startsWith(u"is_") != constraint.value.isEmpty())
        throw InputError(
            (constraint.value.isEmpty() ? Tr::tr("%1 needs a value after it") : Tr::tr("%1 takes no value"))
                .arg(constraint.op));
    static const QRegularExpression beyondGo(R"(\(\?<?[=!]|(?<!\\)\\[1-9])");
    if (constraint.op == u"regexp" &&
        (!QRegularExpression(constraint.value).isValid() || constraint.value.contains(beyondGo)))
        throw InputError(Tr::tr("%1 is not a regular expression of Go, which has no look-around or back-reference")
                             .arg(cited(constraint.value)));
    return constraint;
}

QString formatNomadConstraint(const NomadConstraint& constraint)
{
    return QStringList{constraint.attribute, constraint.op, constraint.value}.join(u' ').trimmed();
}

} // namespace nodefit
