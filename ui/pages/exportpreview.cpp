#include "ui/pages/exportpreview.h"

#include "ui/theme/theme.h"

#include <QEvent>
#include <QFontDatabase>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextEdit>
#include <QTextFormat>

namespace nodefit {

ExportPreview::ExportPreview()
{
    setAccessibleName(tr("Export preview"));
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setUndoRedoEnabled(false);
    setLineWrapMode(NoWrap);
    setFrameShape(NoFrame);
    setAcceptDrops(false);
    setViewportMargins(7, 0, 0, 0);
    setFont(fixedFont(font()));
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &ExportPreview::chooseAtCursor);
}

void ExportPreview::showFile(const ExportFile& file, const Place& selected, bool scrollToSelected)
{
    const QScopedValueRollback updating(m_updating, true);
    const int top = verticalScrollBar()->value();
    replaceChangedText(file.text);
    m_file = file;
    m_selected = selected;
    markSelected();
    const ExportSpan* span = selectedSpan();
    const int lines = viewport()->height() / fontMetrics().lineSpacing();
    const bool inView = span && span->firstLine >= top && span->endLine <= top + lines;
    verticalScrollBar()->setValue(span && scrollToSelected && !inView && !m_choosing ? span->firstLine : top);
}

// Setting the whole text would lose the user's selection, and lay every line out again.
void ExportPreview::replaceChangedText(const QString& text)
{
    const QString& old = m_file.text;
    if (text == old)
        return;
    const auto start = std::ranges::mismatch(old, text).in1 - old.begin();
    const auto end =
        std::mismatch(old.rbegin(), old.rend() - start, text.rbegin(), text.rend() - start).first - old.rbegin();
    QTextCursor cursor(document());
    cursor.setPosition(int(start));
    cursor.setPosition(int(old.size() - end), QTextCursor::KeepAnchor);
    cursor.insertText(text.sliced(start, text.size() - start - end));
}

const ExportSpan* ExportPreview::selectedSpan() const
{
    const auto found = std::ranges::find_if(m_file.spans, [&](const ExportSpan& span) {
        return span.place.section == m_selected.section && span.place.index == m_selected.index &&
               (span.place.node < 0 || span.place.node == m_selected.node);
    });
    return found == m_file.spans.end() ? nullptr : &*found;
}

void ExportPreview::markSelected()
{
    QList<QTextEdit::ExtraSelection> marks;
    if (const ExportSpan* span = selectedSpan()) {
        QTextEdit::ExtraSelection mark{QTextCursor(document()->findBlockByNumber(span->firstLine))};
        mark.cursor.setPosition(document()->findBlockByNumber(span->endLine).position(), QTextCursor::KeepAnchor);
        mark.format.setBackground(Theme::of(palette()).tint);
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
        marks.append(mark);
    }
    setExtraSelections(marks);
}

void ExportPreview::chooseAtCursor()
{
    if (m_updating || textCursor().hasSelection())
        return;
    const int line = textCursor().blockNumber();
    const auto found = std::ranges::find_if(std::as_const(m_file.spans), [&](const ExportSpan& span) {
        return span.firstLine <= line && line < span.endLine;
    });
    if (found != m_file.spans.cend()) {
        const QScopedValueRollback choosing(m_choosing, true);
        emit placeChosen(Place(found->place));
    }
}

void ExportPreview::changeEvent(QEvent* event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        markSelected();
}

} // namespace nodefit
