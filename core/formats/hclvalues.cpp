#include "core/formats/hclvalues.h"

#include "core/base/inputerror.h"
#include "core/base/wording.h"

#include <QLocale>
#include <cmath>

namespace nodefit {
namespace {

using Syntax = HclSyntax::Kind;
using Shape = HclValue::Kind;

HclValue hclFlag(bool flag)
{
    return {Shape::Scalar, flag ? QString("true") : QString("false")};
}

HclValue hclNumber(double number)
{
    return std::isfinite(number) ? HclValue{Shape::Scalar, QString::number(number, 'f', QLocale::FloatingPointShortest)}
                                 : HclValue();
}

/// It is NaN for what is no number.
double numberOf(const HclValue& value)
{
    bool isNumber = false;
    const double number = value.text.toDouble(&isNumber);
    return isNumber && value.kind == Shape::Scalar ? number : NAN;
}

HclValue operate(const QString& symbol, const QList<HclValue>& operands)
{
    const HclValue& first = operands.first();
    const HclValue& last = operands.last();
    if (first.kind == Shape::Unknown || first.kind > Shape::Scalar)
        return {};
    if (symbol == u"?")
        return operands[first.text == u"true" ? 1 : 2];
    if (last.kind == Shape::Unknown)
        return {};
    if (symbol == u"==" || symbol == u"!=")
        return hclFlag((first.kind == last.kind && first.text == last.text) == (symbol == u"=="));
    if (symbol == u"!")
        return hclFlag(first.text != u"true");
    if (symbol == u"&&" || symbol == u"||")
        return (first.text == u"true") == (symbol == u"&&") ? last : first;
    const double left = operands.size() == 1 ? 0 : numberOf(first);
    const double right = numberOf(last);
    if (symbol.startsWith(u'<') || symbol.startsWith(u'>'))
        return hclFlag(left == right ? symbol.endsWith(u'=') : (left < right) == symbol.startsWith(u'<'));
    const std::array results{left + right, left - right, left * right, left / right, std::fmod(left, right)};
    return hclNumber(results[QStringView(u"+-*/%").indexOf(symbol)]);
}

HclValue call(const QString& function, const QList<HclValue>& arguments)
{
    if (arguments.isEmpty() || std::ranges::count(arguments, Shape::Unknown, &HclValue::kind) > 0)
        return {};
    const HclValue& first = arguments.first();
    if (function == u"min" || function == u"max")
        return function == u"min" ? std::ranges::min(arguments, {}, numberOf)
                                  : std::ranges::max(arguments, {}, numberOf);
    if (function == u"floor" || function == u"ceil")
        return hclNumber(function == u"floor" ? std::floor(numberOf(first)) : std::ceil(numberOf(first)));
    if (function == u"contains")
        return hclFlag(std::ranges::count(first.items, arguments.last().text, &HclValue::text) > 0);
    return function == u"tonumber" || function == u"tostring" ? first : HclValue();
}

const HclSyntax* partNamed(const HclSyntax& block, QStringView name)
{
    const auto found = std::ranges::find_if(block.parts, [&](const HclSyntax& part) { return part.text == name; });
    return found == block.parts.end() ? nullptr : &*found;
}

const HclSyntax& rootOf(const HclSyntax& syntax)
{
    return syntax.kind == Syntax::Index ? rootOf(syntax.parts.first()) : syntax;
}

} // namespace

const HclValue& HclValue::operator[](QStringView wanted) const
{
    static const HclValue null{Kind::Null};
    const auto found = std::ranges::find_if(items, [&](const HclValue& item) { return item.key == wanted; });
    return found == items.end() ? null : *found;
}

HclEvaluator::HclEvaluator(const QString& text) : m_file(readHcl(text))
{
    for (const HclSyntax& top : std::as_const(m_file.parts)) {
        for (const HclSyntax& part : top.parts) {
            if (part.kind != Syntax::Attribute)
                continue;
            if (top.text == u"variable" && part.text == u"default")
                m_definitions.insert("var." + top.labels.value(0), part.parts.first());
            else if (top.text == u"locals" || top.text == u"variables")
                m_definitions.insert((top.text == u"locals" ? QString("local.") : QString("var.")) + part.text,
                                     part.parts.first());
        }
    }
}

QList<HclValue> HclEvaluator::blocks(const QString& type, const QHash<QString, QString>& variables)
{
    m_known.clear();
    for (const auto& [name, text] : variables.asKeyValueRange())
        m_known.insert("var." + name, {.kind = Shape::Scalar, .text = text, .variable = name});
    QList<HclValue> found;
    for (const HclSyntax& top : std::as_const(m_file.parts)) {
        if (top.kind == Syntax::Block && top.text == type)
            found.append(block(top));
    }
    return found;
}

QString HclEvaluator::defaultOf(const QString& variable)
{
    return evaluate(m_definitions.value("var." + variable)).text;
}

HclValue HclEvaluator::block(const HclSyntax& syntax)
{
    HclValue value{.kind = Shape::Block, .key = syntax.text, .labels = syntax.labels, .line = syntax.line};
    for (const HclSyntax& part : syntax.parts) {
        ++m_steps;
        if (part.kind == Syntax::Attribute) {
            HclValue& attribute = value.items.emplace_back(evaluate(part.parts.first()));
            std::tie(attribute.key, attribute.line) = std::tie(part.text, part.line);
        } else {
            value.items += part.text == u"dynamic" ? dynamicBlocks(part) : QList{block(part)};
        }
    }
    return value;
}

QList<HclValue> HclEvaluator::dynamicBlocks(const HclSyntax& syntax)
{
    const auto attribute = [&](QStringView name) {
        const HclSyntax* part = partNamed(syntax, name);
        return part && part->kind == Syntax::Attribute ? part->parts.first() : HclSyntax{Syntax::List};
    };
    const QString type = syntax.labels.value(0);
    const HclValue collection = evaluate(attribute(u"for_each"));
    const HclSyntax* content = partNamed(syntax, u"content");
    if (collection.kind == Shape::Unknown || !content)
        return {{.key = type, .line = syntax.line}};
    const QString iterator = partNamed(syntax, u"iterator") ? attribute(u"iterator").text : type;
    QList<HclValue> made;
    for (HclValue item : collection.items) {
        const QString key = collection.kind == Shape::Map ? item.key : QString::number(made.size());
        item.key = "value";
        m_known.insert(iterator, {Shape::Map, {}, {item, {Shape::Scalar, key, {}, "key"}}});
        HclValue each = block(*content);
        each.key = type;
        for (const HclValue& label : evaluate(attribute(u"labels")).items)
            each.labels.append(label.text);
        made.append(each);
    }
    m_known.remove(iterator);
    return made;
}

HclValue HclEvaluator::evaluate(const HclSyntax& syntax)
{
    if (++m_steps > 500'000 || m_depth > 300)
        throw InputError(Tr::tr("this file's expressions take too many steps to work out"), syntax.line);
    ++m_depth;
    HclValue value = valueOf(syntax);
    --m_depth;
    return value;
}

HclValue HclEvaluator::valueOf(const HclSyntax& syntax)
{
    const HclSyntax& first = syntax.parts.isEmpty() ? syntax : syntax.parts.first();
    if (syntax.kind == Syntax::Index && first.kind == Syntax::Name && (first.text == u"var" || first.text == u"local"))
        return named(first.text, evaluate(syntax.parts.last()).text);
    if (syntax.kind == Syntax::Template || syntax.kind == Syntax::Other)
        return syntax.kind == Syntax::Template ? joined(syntax) : HclValue();
    QList<HclValue> parts;
    for (const HclSyntax& part : syntax.parts)
        parts.append(evaluate(part));
    switch (syntax.kind) {
    case Syntax::Number:
        return {.kind = Shape::Scalar, .text = syntax.text, .literalAt = syntax.start};
    case Syntax::Text:
        return {Shape::Scalar, syntax.text};
    case Syntax::Name:
        return syntax.text == u"true" || syntax.text == u"false" ? HclValue{Shape::Scalar, syntax.text}
               : syntax.text == u"null"                          ? HclValue{Shape::Null}
                                                                 : m_known.value(syntax.text);
    case Syntax::Index:
        return entry(parts.first(), parts.last());
    case Syntax::Call:
        if (syntax.text == u"lookup" && parts.size() == 3) {
            const bool isMissing = parts[0].kind == Shape::Map && parts[1].kind == Shape::Scalar &&
                                   parts[0][parts[1].text].kind == Shape::Null;
            return isMissing ? parts[2] : entry(parts[0], parts[1]);
        }
        return call(syntax.text, parts);
    case Syntax::Operator:
        return operate(syntax.text, parts);
    case Syntax::Map: {
        HclValue map{Shape::Map};
        for (qsizetype index = 1; index < parts.size(); index += 2)
            map.items.emplace_back(parts[index]).key = parts[index - 1].text;
        return map;
    }
    default:
        return {Shape::List, {}, parts};
    }
}

HclValue HclEvaluator::named(const QString& scope, const QString& name)
{
    const QString path = scope + u'.' + name;
    if (!m_known.contains(path)) {
        m_known.insert(path, {}); // What refers to itself stays unknown.
        HclValue value = evaluate(m_definitions.value(path));
        if (scope == u"var")
            value.variable = name;
        m_known.insert(path, value);
    }
    return m_known[path];
}

HclValue HclEvaluator::joined(const HclSyntax& pattern)
{
    if (pattern.parts.size() == 3 && pattern.parts.first().text.isEmpty() && pattern.parts.last().text.isEmpty()) {
        if (HclValue whole = evaluate(pattern.parts[1]); whole.kind != Shape::Unknown || !whole.variable.isEmpty())
            return whole;
    }
    QString text;
    for (const HclSyntax& part : pattern.parts) {
        const HclSyntax& root = rootOf(part);
        const HclValue value = evaluate(part);
        if (value.kind == Shape::Scalar && text.size() + value.text.size() < 2000)
            text += value.text;
        else if (root.kind == Syntax::Name && root.text != u"var" && root.text != u"local" &&
                 !m_known.contains(root.text))
            text += part.labels.value(0);
        else
            return {};
    }
    return {Shape::Scalar, text};
}

HclValue HclEvaluator::entry(const HclValue& collection, const HclValue& key)
{
    m_steps += collection.items.size() / 50;
    if (collection.kind == Shape::List)
        return key.kind == Shape::Scalar ? collection.items.value(key.text.toInt()) : HclValue();
    if (collection.kind == Shape::Map && !key.variable.isEmpty() &&
        collection.items.size() > m_choices.value(key.variable).size()) {
        m_choices[key.variable].clear();
        for (const HclValue& item : collection.items)
            m_choices[key.variable].append(item.key);
    }
    const HclValue& found = collection[key.text];
    return key.kind == Shape::Scalar && found.kind != Shape::Null ? found : HclValue();
}

} // namespace nodefit
