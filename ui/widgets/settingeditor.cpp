#include "ui/widgets/settingeditor.h"

#include "ui/theme/theme.h"
#include "ui/widgets/errorbubble.h"
#include "ui/widgets/layouts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QEvent>
#include <QFocusEvent>
#include <QGridLayout>
#include <QKeyEvent>
#include <QKeySequence>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTimer>
#include <QWidget>

namespace nodefit {
namespace {

/// Ties a widget to a setting: `show` gets the setting's text now and after every change of the plan.
class Binding {
public:
    Binding(Document& document, const FieldKey& field) : m_document(&document), m_place(Place::setting(field)) {}

    QString text() const { return fieldText(m_document->plan(), m_place, Notation::cell()); }

    void follow(QWidget* widget, const std::function<void(const QString&)>& show) const
    {
        show(text());
        QObject::connect(m_document, &Document::changed, widget, [*this, show] { show(text()); });
    }

    bool commit(QWidget* widget, const QString& typed) const
    {
        const std::optional<InputError> error = m_document->setField(m_place, typed);
        if (error)
            ErrorBubble::showAt(widget, widget->rect(), error->cause());
        return !error;
    }

private:
    Document* m_document;
    Place m_place;
};

class SettingLineEdit : public QLineEdit {
public:
    explicit SettingLineEdit(const Binding& binding) : m_binding(binding)
    {
        setTextMargins(3, 0, 3, 0);
        binding.follow(this, [this](const QString& text) { showText(text); });
        connect(this, &QLineEdit::editingFinished, this, [this] {
            // After Enter a refused entry stays, to be corrected; once the focus has gone, the setting's value returns.
            if (isModified() && (m_binding.commit(this, text()) || !hasFocus()))
                showText(m_binding.text());
        });
    }

protected:
    bool event(QEvent* event) override
    {
        if (event->type() == QEvent::ShortcutOverride && !isModified()) {
            const auto* key = static_cast<QKeyEvent*>(event);
            if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
                return false; // With nothing typed, undo is the plan's.
        }
        return QLineEdit::event(event);
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() == Qt::Key_Escape && isModified())
            showText(m_binding.text());
        else
            QLineEdit::keyPressEvent(event);
    }

    void focusOutEvent(QFocusEvent* event) override
    {
        QLineEdit::focusOutEvent(event);
        if (event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason)
            showText(m_binding.text());
    }

private:
    void showText(const QString& value)
    {
        if (value != text()) {
            setText(value);
            setCursorPosition(0);
        }
        setModified(false);
    }

    Binding m_binding;
};

/// It commits after a pause, since Enter is a new line here.
class SettingTextEdit : public QPlainTextEdit {
public:
    explicit SettingTextEdit(const Binding& binding) : m_binding(binding)
    {
        setTabChangesFocus(true);
        setFixedHeight(4 * fontMetrics().lineSpacing() + 12);
        binding.follow(this, [this](const QString& text) {
            if (text != toPlainText() && !m_pause.isActive())
                setPlainText(text);
        });
        m_pause.setSingleShot(true);
        m_pause.callOnTimeout(this, [this] { m_binding.commit(this, toPlainText()); });
        connect(this, &QPlainTextEdit::textChanged, this, [this] {
            if (toPlainText() != m_binding.text())
                m_pause.start(700);
        });
    }

protected:
    void focusOutEvent(QFocusEvent* event) override
    {
        QPlainTextEdit::focusOutEvent(event);
        m_pause.stop();
        m_binding.commit(this, toPlainText());
    }

private:
    Binding m_binding;
    QTimer m_pause;
};

QWidget* checkBox(const Binding& binding, const Setting& setting)
{
    auto* box = new QCheckBox(setting.label);
    binding.follow(box, [box](const QString& text) { box->setChecked(text == "true"); });
    QObject::connect(box, &QCheckBox::clicked,
                     [=](bool on) { binding.commit(box, on ? QString("true") : QString("false")); });
    return box;
}

QWidget* comboBox(const Binding& binding, const Setting& setting, const FieldInfo& field)
{
    auto* combo = new QComboBox;
    if (field.optional)
        combo->addItem(setting.placeholder, QString());
    for (const QString& word : field.words)
        combo->addItem(word, word);
    binding.follow(combo, [combo](const QString& text) { combo->setCurrentIndex(std::max(0, combo->findData(text))); });
    QObject::connect(combo, &QComboBox::activated, [=] { binding.commit(combo, combo->currentData().toString()); });
    return combo;
}

} // namespace

QWidget* settingEditor(Document& document, const Setting& setting)
{
    const Binding binding(document, setting.field);
    const FieldInfo& field = fieldInfo(Section::Settings, setting.field);
    QWidget* editor = nullptr;
    if (field.kind == ValueKind::Flag) {
        editor = checkBox(binding, setting);
    } else if (field.kind == ValueKind::Word) {
        editor = comboBox(binding, setting, field);
    } else if (setting.hasLines) {
        editor = new SettingTextEdit(binding);
    } else {
        auto* line = new SettingLineEdit(binding);
        line->setPlaceholderText(setting.placeholder);
        editor = line;
    }
    editor->setObjectName(setting.field.path());
    editor->setAccessibleName(setting.label);
    editor->setToolTip(plainToolTip(setting.help));
    return editor;
}

QWidget* settingsForm(Document& document, const QList<Setting>& settings, int columns)
{
    auto* form = new QWidget;
    auto* grid = new QGridLayout(form);
    grid->setContentsMargins(11, 0, 8, 2);
    grid->setVerticalSpacing(4);
    grid->setHorizontalSpacing(8);
    for (int index = 0; index < settings.size(); ++index) {
        QWidget* editor = settingEditor(document, settings[index]);
        const int row = index / columns;
        const int column = 2 * (index % columns);
        QWidget* label = qobject_cast<QCheckBox*>(editor) ? nullptr : mutedLabel(settings[index].label, editor);
        if (label) {
            grid->addWidget(label, row, column);
            grid->addWidget(editor, row, column + 1);
            grid->setColumnStretch(column + 1, 1);
        } else {
            grid->addWidget(editor, row, column + 1, 1, -1);
        }
        if (const auto isNeeded = settings[index].isNeeded) {
            const auto update = [=, &document] {
                editor->setHidden(!isNeeded(document.plan()));
                if (label)
                    label->setHidden(editor->isHidden());
            };
            QObject::connect(&document, &Document::changed, editor, update);
            update();
        }
    }
    return form;
}

} // namespace nodefit
