#pragma once

#include "core/export/formats.h"
#include "core/formats/files.h"
#include "core/formats/linediff.h"

namespace nodefit {

/// An export put between the markers of a file, and not yet saved. Entries that stay keep the file's own settings. A
/// file of pools, a SparkApplication and a Nomad job need no markers.
class WriteBack {
public:
    /// Throws InputError unless the file has one pair of markers, at a place where the export makes sense.
    WriteBack(const QString& path, const ExportFormat& format, const Evaluation& evaluation, ExportOptions options);

    /// Empty if the file is up to date.
    const QList<DiffLine>& changes() const { return m_changes; }
    /// The whole file as it would be.
    const TextFile& result() const { return m_file; }
    /// Set if settings of the file would go or change. It names them.
    const std::optional<InputError>& loss() const { return m_loss; }
    const QStringList& notes() const { return m_notes; }

    /// Throws InputError, also if the file has changed since it was read.
    void save() const;

private:
    void fill(const ExportFormat& format, const QString& text, const Plan& plan);

    TextFile m_file;
    QList<DiffLine> m_changes;
    std::optional<InputError> m_loss;
    QStringList m_notes;
};

} // namespace nodefit
