#pragma once

#include "core/catalogue/machinefilter.h"

#include "core/planning/cataloguefilter.h"
#include <QStringList>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace nodefit {

/// The controls of a MachineFilter.
class MachineFilterBar : public QWidget {
    Q_OBJECT

public:
    MachineFilterBar();

    MachineFilter filter() const;
    /// It emits nothing.
    void setFilter(const MachineFilter& filter);

signals:
    void changed();

private:
    QComboBox* addChoice(const QString& name, const QStringList& entries);
    QComboBox* addBound(const QString& name, Resource resource, QChar sign);
    void listFamilies();

    QLineEdit* m_words;
    QComboBox* m_cloud = nullptr;
    QComboBox* m_family = nullptr;
    QComboBox* m_architecture = nullptr;
    QComboBox* m_gpus = nullptr;
    QCheckBox* m_burstable;
    /// The least and the most CPUs, then memory.
    QList<QComboBox*> m_bounds;
};

} // namespace nodefit
