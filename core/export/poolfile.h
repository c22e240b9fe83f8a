#pragma once

#include "core/formats/yamlsplice.h"
#include "core/present/steps.h"

namespace nodefit {

/// A file of eksctl or of Karpenter, with edits that leave every other byte. Its functions throw InputError.
class PoolFile {
public:
    explicit PoolFile(const QString& text);

    /// The pools as the file defines them before the edits, by their names.
    const QMap<QString, Pool>& pools() const { return m_pools; }

    void setSizes(const QString& name, const PoolSizes& sizes);
    void setPin(const QString& name, const QString& pin);
    void setCpuLimit(const QString& name, Millicores limit);
    void letConsolidate(const QString& name);
    /// Adds a copy of `model` with the machine, the way of buying and the pin of `pool`. It gives what to check.
    QStringList addCopy(const QString& model, const QString& name, const Pool& pool, const PoolSizes& sizes);

    QString text() const;

private:
    struct Entry {
        const YamlNode* node = nullptr;
        /// The list that has a node group. It is null for a NodePool.
        const YamlNode* list = nullptr;
    };

    void find(const YamlNode& object);

    YamlLayout m_layout;
    QMap<QString, Entry> m_entries;
    QMap<QString, Pool> m_pools;
    QList<YamlEdit> m_edits;
    QStringList m_documents;
};

} // namespace nodefit
