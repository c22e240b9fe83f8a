#include "core/formats/yamlsplice.h"

#include "core/base/inputerror.h"
#include "core/base/wording.h"
#include "core/formats/yamlpatches.h"
#include "core/formats/yamltree.h"

#include <QMultiHash>

namespace nodefit {
namespace {

using EditKind = YamlEdit::Kind;

InputError notSpliced(const QString& cause, int line)
{
    return InputError(Tr::tr("nothing was changed, since %1").arg(cause), line);
}

bool isPossible(const YamlLayout& layout, const YamlEdit& edit)
{
    if (!layout.has(edit.mark))
        return false;
    const YamlExtent& target = layout[edit.mark];
    if (edit.kind == EditKind::Insert)
        return !target.isAlias && (target.kind == YamlNode::Kind::Map || target.kind == YamlNode::Kind::List);
    if (edit.kind == EditKind::Rename)
        return target.parent >= 0 && layout[target.parent].kind == YamlNode::Kind::Map &&
               layout[target.parent].values.contains(edit.mark);
    return edit.kind != EditKind::Remove || target.parent >= 0;
}

QList<YamlEdit> withoutRepeats(const YamlLayout& layout, const QList<YamlEdit>& edits)
{
    QList<YamlEdit> unique;
    QHash<QString, qsizetype> seen;
    for (const YamlEdit& edit : edits) {
        if (!isPossible(layout, edit))
            throw notSpliced(Tr::tr("the value to change is not in this file"), edit.line);
        const bool isItem = edit.kind == EditKind::Insert && layout[edit.mark].kind == YamlNode::Kind::List;
        const EditKind kind = edit.kind == EditKind::SetText ? EditKind::Set : edit.kind;
        const QString target = QString("%1 %2 %3").arg(edit.mark).arg(int(kind)).arg(edit.key);
        if (isItem || !seen.contains(target)) {
            seen.insert(target, unique.size());
            unique.append(edit);
        } else if (const YamlEdit& first = unique[seen[target]]; first.text != edit.text) {
            throw notSpliced(
                Tr::tr("this value is used in several places, which now need %1 and %2. Give each its own value")
                    .arg(cited(first.text), cited(edit.text)),
                layout.lineOf(layout[edit.mark].content));
        }
    }
    return unique;
}

/// Patches count in bytes whose line ends are all line feeds, while the text keeps its own.
QString patched(const QList<TextPatch>& patches, const YamlLayout& layout)
{
    QByteArray source = layout.text().toUtf8();
    const qsizetype firstEnd =
        std::ranges::find_if(std::as_const(source), [](char byte) { return byte == '\r' || byte == '\n'; }) -
        source.cbegin();
    const QByteArray lineEnd =
        source.mid(firstEnd, 2) == "\r\n" ? QByteArray("\r\n") : source.mid(firstEnd, 1).leftJustified(1, '\n');
    const bool lacksLastEnd = !source.endsWith('\n') && !source.endsWith('\r');
    if (lacksLastEnd)
        source += lineEnd;

    QByteArray result;
    qsizetype position = 0;
    int offset = 0;
    const auto advanceTo = [&](int wanted) {
        const qsizetype start = position;
        for (; offset < wanted && position < source.size(); ++offset)
            position +=
                source.at(position) == '\r' && position + 1 < source.size() && source.at(position + 1) == '\n' ? 2 : 1;
        return source.sliced(start, position - start);
    };
    for (const TextPatch& patch : patches) {
        if (patch.from < offset || patch.to < patch.from)
            throw notSpliced(Tr::tr("two changes meet on this line"), layout.lineOf(patch.from));
        result += advanceTo(patch.from) + QByteArray(patch.text).replace('\n', lineEnd);
        advanceTo(patch.to);
    }
    result += source.sliced(position);
    if (lacksLastEnd && result.endsWith(lineEnd))
        result.chop(lineEnd.size());
    return QString::fromUtf8(result);
}

/// Makes the edits on the values, without looking at any text.
class Intention {
public:
    explicit Intention(const QList<YamlEdit>& edits)
    {
        for (const YamlEdit& edit : edits)
            m_edits[edit.mark].append(edit);
    }

    YamlNode of(const YamlNode& old) const
    {
        YamlNode value{.kind = old.kind, .line = old.line, .text = old.text, .quoted = old.quoted};
        const QList<YamlEdit> own = m_edits.value(old.site);
        QList<YamlEdit> inserted;
        std::ranges::copy_if(own, std::back_inserter(inserted),
                             [](const YamlEdit& edit) { return edit.kind == EditKind::Insert; });
        std::ranges::stable_sort(inserted, {}, &YamlEdit::after);
        for (const YamlNode& child : old.children) {
            while (!inserted.isEmpty() && inserted.first().after < child.slot)
                value.children.append(written(inserted.takeFirst()));
            if (!find(child.slot, EditKind::Remove))
                value.children.append(of(child));
        }
        for (const YamlEdit& edit : std::as_const(inserted)) {
            if (old.kind == YamlNode::Kind::Map)
                value.children.removeIf([&](const YamlNode& merged) { return merged.key == edit.key; });
            value.children.append(written(edit));
        }
        for (const int mark : {old.site, old.slot}) {
            if (const YamlEdit* edit = find(mark, EditKind::Set))
                value = written(*edit);
            else if (const YamlEdit* text = find(mark, EditKind::SetText))
                value = {.kind = YamlNode::Kind::Scalar, .text = text->text, .quoted = true};
        }
        const YamlEdit* renamed = find(old.slot, EditKind::Rename);
        value.key = renamed ? renamed->text : old.key;
        value.line = old.line;
        return value;
    }

private:
    static YamlNode written(const YamlEdit& edit)
    {
        YamlNode value = readYaml(edit.text).value(0);
        value.key = edit.key;
        return value;
    }

    const YamlEdit* find(int mark, EditKind kind) const
    {
        const auto edits = m_edits.constFind(mark);
        if (edits == m_edits.cend())
            return nullptr;
        const auto found = std::ranges::find(*edits, kind, &YamlEdit::kind);
        return found == edits->end() ? nullptr : &*found;
    }

    QHash<int, QList<YamlEdit>> m_edits;
};

/// The innermost of the intended values that did not come out so.
YamlNode firstDifference(const YamlNode& intended, const YamlNode& actual)
{
    for (qsizetype index = 0; index < intended.children.size(); ++index) {
        const YamlNode& child = intended.children[index];
        const YamlNode counterpart =
            intended.kind == YamlNode::Kind::Map ? actual[child.key] : actual.children.value(index);
        if (!sameValues(child, counterpart))
            return firstDifference(child, counterpart);
    }
    return intended;
}

void verify(const YamlLayout& layout, const QList<YamlEdit>& edits, const QString& result)
{
    const YamlNode intended = Intention(edits).of({.kind = YamlNode::Kind::List, .children = layout.documents()});
    YamlNode actual{.kind = YamlNode::Kind::List};
    try {
        // Only a key that the text had twice before may be there twice.
        QStringList repeated = layout.repeatedKeys();
        actual.children =
            readYaml(result, 1, MergeRule::Yaml, nullptr, [&](const QString& key, const InputError& error) {
                if (!repeated.removeOne(key))
                    throw InputError(error);
            });
    } catch (const InputError& error) {
        throw notSpliced(Tr::tr("line %1 of the result would be wrong: %2").arg(error.line()).arg(error.cause()),
                         edits.first().line);
    }
    if (!sameValues(intended, actual))
        throw notSpliced(
            Tr::tr("the value here would not come out as intended. It may share an anchor with what is changed"),
            firstDifference(intended, actual).line);
}

} // namespace

QString spliceYaml(const YamlLayout& layout, const QList<YamlEdit>& edits)
{
    if (edits.isEmpty())
        return layout.text();
    const QList<YamlEdit> unique = withoutRepeats(layout, edits);
    QString result = patched(patchesFor(layout, unique), layout);
    verify(layout, unique, result);
    return result;
}

} // namespace nodefit
