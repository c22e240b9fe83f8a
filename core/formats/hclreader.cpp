#include "core/formats/hclreader.h"

#include "core/base/inputerror.h"
#include "core/base/wording.h"

#include <QRegularExpression>

namespace nodefit {
namespace {

class HclParser {
    using Kind = HclSyntax::Kind;

public:
    explicit HclParser(const QString& text) : m_text(text) {}

    HclSyntax file()
    {
        HclSyntax root{Kind::Block, {}, body(0)};
        if (m_at < m_text.size())
            fail(Tr::tr("this } closes no block"));
        return root;
    }

private:
    [[noreturn]] void fail(const QString& cause) const
    {
        throw InputError(m_at < m_text.size() ? Tr::tr("not valid HCL (%1)").arg(cause)
                                              : Tr::tr("not valid HCL (%1); is the file cut short?").arg(cause),
                         m_line);
    }

    QStringView rest() const { return QStringView(m_text).sliced(m_at); }
    QChar next() const { return m_at < m_text.size() ? m_text[m_at] : QChar(); }

    void advance(qsizetype count)
    {
        m_line += int(rest().first(count).count(u'\n'));
        m_at += count;
    }

    /// No operator of HCL can start an attribute or a block, so line ends may be passed over like other space.
    void skipSpace()
    {
        for (;;) {
            if (next().isSpace() || next() == QChar::ByteOrderMark) {
                advance(1);
            } else if (next() == u'#' || rest().startsWith(u"//")) {
                const qsizetype end = rest().indexOf(u'\n');
                advance(end < 0 ? rest().size() : end);
            } else if (rest().startsWith(u"/*")) {
                const qsizetype end = rest().indexOf(u"*/", 2);
                if (end < 0)
                    fail(Tr::tr("this comment never ends"));
                advance(end + 2);
            } else {
                return;
            }
        }
    }

    bool take(QStringView symbol)
    {
        skipSpace();
        const bool isThere = rest().startsWith(symbol);
        advance(isThere ? symbol.size() : 0);
        return isThere;
    }

    void expect(QStringView symbol)
    {
        if (!take(symbol))
            fail(Tr::tr("expected %1").arg(symbol));
    }

    QString name()
    {
        skipSpace();
        const qsizetype start = m_at;
        while (next().isLetterOrNumber() || next() == u'_' || (next() == u'-' && m_at > start))
            ++m_at;
        if (m_at == start)
            fail(Tr::tr("expected a name or a value"));
        return m_text.sliced(start, m_at - start);
    }

    HclSyntax here(Kind kind)
    {
        skipSpace();
        return {.kind = kind, .line = m_line, .start = m_at};
    }

    void checkDepth(int depth) const
    {
        if (depth > 100)
            throw InputError(Tr::tr("this is nested too deeply"), m_line);
    }

    QList<HclSyntax> body(int depth)
    {
        checkDepth(depth);
        QList<HclSyntax> items;
        for (skipSpace(); m_at < m_text.size() && next() != u'}'; skipSpace()) {
            HclSyntax item = here(Kind::Attribute);
            item.text = next() == u'"' ? quoted(depth).text : name();
            if (take(u"=")) {
                item.parts = {expression(depth + 1)};
            } else {
                item.kind = Kind::Block;
                while (!take(u"{"))
                    item.labels.append(next() == u'"' ? quoted(depth).text : name());
                item.parts = body(depth + 1);
                expect(u"}");
            }
            items.append(item);
        }
        return items;
    }

    HclSyntax expression(int depth)
    {
        HclSyntax condition = operation(0, depth);
        if (!take(u"?"))
            return condition;
        HclSyntax choice{Kind::Operator, "?", {condition, expression(depth + 1)}, {}, condition.line};
        expect(u":");
        choice.parts.append(expression(depth + 1));
        return choice;
    }

    HclSyntax operation(qsizetype level, int depth)
    {
        static const QList<QStringList> levels{{"||"},     {"&&"},         {"==", "!="}, {"<=", ">=", "<", ">"},
                                               {"+", "-"}, {"*", "/", "%"}};
        if (level == levels.size())
            return operand(depth);
        HclSyntax left = operation(level + 1, depth);
        for (;; checkDepth(++depth)) {
            const auto found = std::ranges::find_if(levels[level], [&](const QString& each) { return take(each); });
            if (found == levels[level].end())
                return left;
            left = {Kind::Operator, *found, {left, operation(level + 1, depth + 1)}, {}, left.line};
        }
    }

    HclSyntax operand(int depth)
    {
        checkDepth(depth);
        for (const QString& sign : {QString("!"), QString("-")}) {
            if (take(sign))
                return {Kind::Operator, sign, {operand(depth + 1)}, {}, m_line};
        }
        HclSyntax value = primary(depth);
        for (; (next() == u'.' && !rest().startsWith(u"...")) || next() == u'['; checkDepth(++depth)) {
            HclSyntax index{Kind::Index, {}, {value}, {}, value.line};
            if (take(u".*") || take(u"[*]")) {
                index.kind = Kind::Other;
            } else if (take(u".")) {
                index.parts.append({Kind::Text, name()});
            } else {
                expect(u"[");
                index.parts.append(expression(depth + 1));
                expect(u"]");
            }
            value = index;
        }
        return value;
    }

    HclSyntax primary(int depth)
    {
        HclSyntax value = here(Kind::Name);
        if (next() == u'"')
            return quoted(depth);
        if (next().isDigit())
            return number();
        if (take(u"<<"))
            return heredoc();
        if (take(u"(")) {
            value = expression(depth + 1);
            expect(u")");
            return value;
        }
        if (take(u"["))
            return collection(value, Kind::List, u"]", depth);
        if (take(u"{"))
            return collection(value, Kind::Map, u"}", depth);
        value.text = name();
        return next() == u'(' && take(u"(") ? collection(value, Kind::Call, u")", depth) : value;
    }

    HclSyntax number()
    {
        HclSyntax value = here(Kind::Number);
        while (next().isLetterOrNumber() || (next() == u'.' && !rest().startsWith(u"..")))
            ++m_at;
        value.text = m_text.sliced(value.start, m_at - value.start);
        bool isNumber = false;
        if (value.text.toDouble(&isNumber); !isNumber)
            fail(Tr::tr("%1 is not a number").arg(cited(value.text)));
        return value;
    }

    HclSyntax collection(HclSyntax value, Kind kind, QStringView end, int depth)
    {
        value.kind = take(u"for ") ? Kind::Other : kind;
        while (!take(end)) {
            value.parts.append(expression(depth + 1));
            if (value.kind == Kind::Map) {
                // A bare name is a key's own text.
                if (HclSyntax& key = value.parts.last(); key.kind == Kind::Name && m_text[m_at - 1] != u')')
                    key.kind = Kind::Text;
                if (!take(u":"))
                    expect(u"=");
                value.parts.append(expression(depth + 1));
            }
            if (take(u"..."))
                value.kind = Kind::Other;
            if (!take(u",") && value.kind == Kind::Other && !take(u":"))
                take(u"=>");
        }
        return value;
    }

    HclSyntax heredoc()
    {
        HclSyntax value = here(Kind::Other);
        take(u"-");
        const QString word = name();
        for (qsizetype end = rest().indexOf(u'\n'); end >= 0; end = rest().indexOf(u'\n')) {
            advance(end + 1);
            if (const QStringView line = rest().left(rest().indexOf(u'\n')); line.trimmed() == word) {
                advance(line.size());
                return value;
            }
        }
        advance(rest().size());
        fail(Tr::tr("expected %1").arg(word));
    }

    QString escaped()
    {
        const qsizetype digits = next() == u'u' ? 4 : next() == u'U' ? 8 : 0;
        const qsizetype simple = QStringView(u"nrt\"\\").indexOf(next());
        bool isCode = false;
        const char32_t code = rest().mid(1, digits).toUInt(&isCode, 16);
        if (simple < 0 && (!isCode || rest().size() <= digits))
            fail(Tr::tr("this is no escape of a string"));
        advance(1 + digits);
        return simple < 0 ? QString::fromUcs4(&code, 1) : QString(QStringView(u"\n\r\t\"\\")[simple]);
    }

    HclSyntax quoted(int depth)
    {
        checkDepth(depth);
        HclSyntax value = here(Kind::Text);
        QString plain;
        for (advance(1); next() != u'"';) {
            if (m_at == m_text.size() || next() == u'\n')
                fail(Tr::tr("this string never ends"));
            if (rest().startsWith(u"$${") || rest().startsWith(u"%%{")) {
                plain += rest().sliced(1, 2);
                advance(3);
            } else if (rest().startsWith(u"${") || rest().startsWith(u"%{")) {
                value.kind = next() == u'%' || value.kind == Kind::Other ? Kind::Other : Kind::Template;
                value.parts.append({Kind::Text, std::exchange(plain, {})});
                value.parts.append(interpolation(depth));
            } else {
                const QChar letter = m_text[m_at++];
                plain += letter == u'\\' ? escaped() : QString(letter);
            }
        }
        advance(1);
        if (value.kind == Kind::Text)
            value.text = plain;
        else
            value.parts.append({Kind::Text, plain});
        return value;
    }

    /// Nomad leaves those that do not start with a variable to its clients, so their own text is kept as a label.
    HclSyntax interpolation(int depth)
    {
        const qsizetype start = m_at;
        advance(2);
        HclSyntax value;
        while (!take(u"}")) {
            if (!take(u"~") && !take(u",") && !take(u":"))
                value = expression(depth + 1);
        }
        value.labels = {m_text.sliced(start, m_at - start)};
        return value;
    }

    const QString& m_text;
    qsizetype m_at = 0;
    int m_line = 1;
};

} // namespace

HclSyntax readHcl(const QString& text)
{
    if (text.size() > maxHclSize)
        throw InputError(Tr::tr("this file is larger than the 1 MiB that nodefit reads of HCL"));
    return HclParser(text).file();
}

} // namespace nodefit
