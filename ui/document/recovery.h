#pragma once

#include "ui/document/document.h"

#include "ui/document/backgroundjob.h"
#include <QLockFile>
#include <QTimer>

namespace nodefit {

/// Keeps a copy of unsaved changes to the plan and its hubs' files, which outlives only a program that is killed.
class Recovery : public QObject {
public:
    explicit Recovery(Document& document);
    ~Recovery() override;

    /// Brings back what a killed program left: of the plan at `path`, or without one of any plan whose hubs list all of
    /// `hubFiles`. False if there is none.
    bool restore(const QString& path, const QStringList& hubFiles);

private:
    void writeLater();
    /// Takes the plan's bytes.
    void write(const QByteArray& plan);

    Document& m_document;
    QString m_file;
    QLockFile m_lock;
    QTimer m_pause;
    BackgroundJob m_job;
};

} // namespace nodefit
