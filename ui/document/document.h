#pragma once

#include "core/fit/evaluation.h"
#include "core/hub/hubvalues.h"
#include "core/planfile/planreader.h"
#include "core/present/reportdata.h"
#include "core/simulation/activity.h"
#include "core/usage/usage.h"
#include "core/yarn/readings.h"

#include <QMap>
#include <QObject>
#include <QUndoStack>

#include "core/planfile/fieldedits.h"
#include "ui/document/hubdocument.h"
#include "ui/document/resultjob.h"
#include <functional>
#include <memory>

namespace nodefit {

/// An evaluation is never changed, only replaced, so whatever shows one may keep it.
using Snapshot = std::shared_ptr<const Evaluation>;

/// What is open beside the plan. It is not saved, and has no undo.
struct Attachments {
    /// The machines that imports have shown, by their own names.
    QMap<QString, Pool> knownHosts;

    /// It is replayed in place of the plan's periods.
    std::shared_ptr<const StayLog> stayLog;
    std::shared_ptr<const Usage> usage;
    YarnReadings yarnReadings;
};

/// The open plan. Every change goes through edit(), and comes back to the views as changed().
class Document : public QObject {
    Q_OBJECT

public:
    Document();

    /// As the scenario in view has it.
    const Plan& plan() const { return m_snapshot->plan; }
    /// As it is saved.
    const Plan& wholePlan() const { return m_whole->plan; }
    /// Empty while the plan itself is in view.
    const QString& scenario() const { return m_scenario; }
    const Snapshot& snapshot() const { return m_snapshot; }
    QUndoStack& undoStack() { return m_undoStack; }
    HubDocument& hubs() { return m_hubs; }
    const Result& result() const { return m_resultJob.result(); }
    ResultJob& resultJob() { return m_resultJob; }

    /// Empty until the plan has a file.
    const QString& path() const { return m_path; }
    /// Also if its file has gone, since this is then the only copy.
    bool isModified() const { return !m_undoStack.isClean() || isFileGone(); }
    bool isFileGone() const;
    /// What the pages have open.
    QStringList filesBesidePlan() const;
    QStringList inputFiles() const { return filesBesidePlan() << m_path; }

    /// Of its file, as that was opened or saved.
    QByteArray fileDigest() const;
    /// Whether its file is no longer what was opened or saved.
    bool isStale() const;
    ReportSources reportSources() const
    {
        return {result(), m_attachments.usage, m_hubs.currentFiles(), wholePlan(), m_hubs.repository()};
    }
    /// From then on edits change that scenario, and the plan itself is the baseline. Throws InputError.
    void showScenario(const QString& name);
    /// Adds a scenario that is like `variant`, and shows it. Throws InputError.
    void addScenario(const QString& name, Plan variant);
    /// Makes the scenario in view the plan itself.
    void keepScenario();

    /// Whether it is an example or a new plan, just as it came.
    bool isUntouchedExample() const { return m_isExample && m_path.isEmpty() && m_undoStack.count() == 0; }

    /// Applies `change` as one undo step. If it throws, or leaves the plan invalid, nothing changes.
    /// Edits of one `gesture`, such as a drag, are one step together; they must leave the nodes alone.
    [[nodiscard]] std::optional<InputError> edit(const QString& label, const std::function<void(Plan&)>& change,
                                                 int gesture = -1);
    /// An edit that only takes in what is in files. If the plan has nothing else, there is then nothing to save.
    [[nodiscard]] std::optional<InputError> takeIn(const QString& label, const std::function<void(Plan&)>& change);
    std::optional<InputError> setField(const Place& place, const QString& text);
    [[nodiscard]] std::optional<InputError> apply(Fix fix);

    // These throw InputError, and then leave the document as it was.
    void open(const QString& path);
    /// The same with the slow part done beforehand, as on another thread.
    void open(const QString& path, const PlanFile& file, Evaluation evaluation);
    void openUntitled(const PlanFile& file);
    /// As a plan with unsaved changes.
    void openUnsaved(const Plan& plan);
    /// Only the values that differ from its file are changed there, so that comments stay.
    void save(const QString& path);
    /// What save() would write, as a function that any thread may call.
    std::function<QByteArray()> serializer(const QString& path) const;
    void save(const QString& path, const QByteArray& bytes);
    /// Takes the file's new content as one undo step, so that what was there can be had back.
    void reload();
    /// Goes on with this plan, which then differs from its file.
    void ignoreFileChange();
    /// For changes that were made to an older file than the one that is there now.
    void markStale();
    /// Tells the views if the file has gone or come back since the last call. True if it has gone.
    bool noticeDeletion();

    const Attachments& attachments() const { return m_attachments; }
    template <class Value>
    void attach(Value Attachments::* part, const std::type_identity_t<Value>& value)
    {
        m_attachments.*part = value;
        if (m_attachments.stayLog != result().record || m_attachments.usage != result().usage)
            m_resultJob.restart({m_snapshot, m_attachments.stayLog, m_attachments.usage});
        emit attachmentsChanged();
    }

signals:
    void changed();
    void attachmentsChanged();
    /// After changed(), when it is another plan altogether.
    void replaced();
    /// After replaced(), and after an import, which may bring other kinds of things.
    void filled();
    /// For what was just added, which may be on another page.
    void placeWanted(const nodefit::Place& place);
    /// The path or isModified() changed.
    void fileStateChanged();

private:
    class Step;

    void replace(const PlanFile& file, const QString& path, Evaluation evaluation);
    void remember(const PlanFile& file);
    /// Throws InputError.
    void pushStep(const QString& label, const Plan& whole, int gesture = -1);
    void publish(Evaluation whole);
    void publishView();

    Snapshot m_whole = std::make_shared<Evaluation>();
    QString m_scenario;
    Snapshot m_snapshot = m_whole;
    QString m_path;
    /// The file as it was last read or written.
    struct OnDisk {
        QByteArray bytes;
        /// Unset if it was not taken in.
        std::optional<Plan> plan;

    } m_disk;

    Attachments m_attachments;
    bool m_isExample = false;
    bool m_wasFileGone = false;
    /// While the hubs follow a new plan, their change needs no evaluation of its own.
    bool m_isPublishing = false;
    QUndoStack m_undoStack;
    HubDocument m_hubs;
    ResultJob m_resultJob;
};

} // namespace nodefit
