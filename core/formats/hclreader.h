#pragma once

#include <QList>
#include <QStringList>

namespace nodefit {

/// A block, an attribute or an expression of HCL, as it is written.
struct HclSyntax {
    /// `Other` is valid HCL that nodefit does not work out, such as a heredoc or a for expression.
    enum class Kind { Block, Attribute, Number, Text, Template, Name, Index, Call, Operator, List, Map, Other };

    Kind kind = Kind::Other;
    /// A block's type, a name, an operator or a literal's value.
    QString text;
    /// A block's content, or the operands. A map has keys and values by turns.
    QList<HclSyntax> parts;
    QStringList labels;
    int line = 0;
    qsizetype start = 0;
};

inline constexpr qsizetype maxHclSize = 1 << 20;

/// Gives the file as one block. Throws InputError on bad syntax, or past the limits of size and depth.
HclSyntax readHcl(const QString& text);

} // namespace nodefit
