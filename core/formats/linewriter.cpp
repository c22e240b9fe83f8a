#include "core/formats/linewriter.h"

#include <algorithm>

namespace nodefit {

void LineWriter::line(const QString& text)
{
    if (!text.isEmpty()) {
        m_text.resize(m_text.size() + 2 * qsizetype(m_depth), u' ');
        m_text += text;
    }
    m_text += u'\n';
}

void LineWriter::comment(const QString& text)
{
    QString oneLine = text;
    std::ranges::replace_if(oneLine, isControl, u' ');
    line(text.isEmpty() ? QString("#") : "# " + oneLine);
}

QString doubleQuoted(const QString& text)
{
    QString result(u'"');
    for (const QChar letter : text) {
        if (letter == u'"' || letter == u'\\')
            result += u'\\' + QString(letter);
        else if (letter == u'\n')
            result += "\\n";
        else if (isControl(letter))
            result += "\\u" + QString::number(letter.unicode(), 16).rightJustified(4, u'0');
        else
            result += letter;
    }
    return result + u'"';
}

QString shellWord(const QString& text)
{
    const auto isPlain = [](QChar letter) {
        return letter.isLetterOrNumber() || QStringView(u"-_.=").contains(letter);
    };
    return !text.isEmpty() && std::ranges::all_of(text, isPlain)
               ? text
               : u'\'' + QString(text).replace(u'\'', R"('\'')") + u'\'';
}

bool isControl(QChar letter)
{
    const QChar::Category category = letter.category();
    return category == QChar::Other_Control || category == QChar::Separator_Line ||
           category == QChar::Separator_Paragraph || letter == QChar::ByteOrderMark || letter.unicode() >= 0xfffe;
}

} // namespace nodefit
