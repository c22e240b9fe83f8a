#pragma once

#include "ui/document/document.h"

class QWidget;

namespace nodefit {

struct Setting {
    /// Its key in the plan file, which is also the editor's object name.
    FieldKey field;
    QString label;
    QString help;
    /// What stands in for no value.
    QString placeholder;
    bool hasLines = false;
    /// If it is set, a form shows the setting only for a plan that passes.
    bool (*isNeeded)(const Plan&) = nullptr;
};

/// A line edit, combo box or check box that shows one of the plan's settings, and changes it as an undo step.
QWidget* settingEditor(Document& document, const Setting& setting);

/// Editors with their labels, in rows of `columns`.
QWidget* settingsForm(Document& document, const QList<Setting>& settings, int columns = 1);

} // namespace nodefit
