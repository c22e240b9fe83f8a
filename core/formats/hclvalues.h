#pragma once

#include "core/formats/hclreader.h"

#include <QHash>
#include <QMap>

namespace nodefit {

/// What a block or an expression comes to. Numbers and flags are text.
struct HclValue {
    enum class Kind { Unknown, Null, Scalar, List, Map, Block };

    Kind kind = Kind::Unknown;
    QString text;
    /// A block has its attributes and its blocks, with the dynamic ones spelt out.
    QList<HclValue> items;
    /// The name of an entry or an attribute, or the type of a block.
    QString key;
    QStringList labels;
    int line = 0;
    /// Where it is written, if it is a number that has come here unchanged.
    qsizetype literalAt = -1;
    /// It is set if this is the whole value of that variable.
    QString variable;

    /// It is null if there is no such item.
    const HclValue& operator[](QStringView wanted) const;
};

/// Works out the blocks of one file from its variables and locals.
class HclEvaluator {
public:
    /// Throws InputError.
    explicit HclEvaluator(const QString& text);

    /// The top-level blocks of one type. Variables that are not given have their defaults. Throws InputError if all the
    /// calls together take too many steps.
    QList<HclValue> blocks(const QString& type, const QHash<QString, QString>& variables = {});
    /// For each variable that has picked an entry of a map, that map's keys.
    const QMap<QString, QStringList>& choices() const { return m_choices; }
    QString defaultOf(const QString& variable);

private:
    HclValue block(const HclSyntax& syntax);
    QList<HclValue> dynamicBlocks(const HclSyntax& syntax);
    HclValue evaluate(const HclSyntax& syntax);
    HclValue valueOf(const HclSyntax& syntax);
    HclValue named(const QString& scope, const QString& name);
    HclValue joined(const HclSyntax& pattern);
    HclValue entry(const HclValue& collection, const HclValue& key);

    HclSyntax m_file;
    /// By "var.name" or "local.name".
    QHash<QString, HclSyntax> m_definitions;
    QHash<QString, HclValue> m_known;
    QMap<QString, QStringList> m_choices;
    qint64 m_steps = 0;
    int m_depth = 0;
};

} // namespace nodefit
