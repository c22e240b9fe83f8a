#pragma once

#include "core/formats/hclvalues.h"
#include "core/nomad/taskgroups.h"

namespace nodefit {

/// A job in HCL. If a variable picks its sizes from a map, it has a flavour for each key.
class JobFile {
public:
    /// All of these throw InputError.
    explicit JobFile(const QString& text);

    /// Those of every flavour.
    QList<JobGroup> groups();
    /// Those under one value of a variable. The flavour is the task whose size is written within that stretch of text.
    QList<JobGroup> groupsWith(const QString& variable, const QString& key, std::pair<qsizetype, qsizetype> sizes);
    /// The job's ID under that value of the variable. It is empty if that is not known.
    QString idWith(const QString& variable, const QString& key);
    QString defaultOf(const QString& variable) { return m_evaluator.defaultOf(variable); }
    /// The keys of the map from which a variable picks.
    QStringList keysOf(const QString& variable) const { return m_evaluator.choices().value(variable); }

private:
    HclValue jobWith(const QHash<QString, QString>& variables);

    HclEvaluator m_evaluator;
};

} // namespace nodefit
