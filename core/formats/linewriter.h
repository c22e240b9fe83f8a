#pragma once

#include <QString>

namespace nodefit {

/// Indented lines with # comments: what YAML and HCL have in common.
class LineWriter {
public:
    void line(const QString& text = {});
    void comment(const QString& text);
    void indent() { ++m_depth; }
    void outdent() { --m_depth; }

    const QString& text() const { return m_text; }

private:
    QString m_text;
    int m_depth = 0;
};

/// In double quotes, with the backslash escapes that YAML and HCL share.
QString doubleQuoted(const QString& text);

/// Gives the text as one word of a shell's command.
QString shellWord(const QString& text);

/// Whether the character would end a line, or not be seen, in a text file.
bool isControl(QChar letter);

} // namespace nodefit
