#include "ui/document/document.h"

#include "core/formats/files.h"
#include "core/formats/saving.h"
#include "core/model/validation.h"
#include "core/planfile/planwriter.h"
#include "core/present/messages.h"

#include "core/base/guard.h"
#include "core/checks/evaluate.h"
#include "core/model/edits.h"
#include "core/planfile/plansaving.h"
#include "core/planfile/scenarios.h"
#include "core/planning/typeedits.h"
#include <QCryptographicHash>
#include <QFileInfo>
#include <QStringDecoder>
#include <QUndoCommand>

namespace nodefit {

/// Holds the other side of an edit, and swaps it with the document's on undo and redo alike.
/// Of the nodes it keeps only the run that differs, so that a long history of a large plan stays small.
class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const QString& label, Evaluation result, int gesture)
        : QUndoCommand(label), m_document(document), m_gesture(gesture),
          m_firstResult(std::make_unique<Evaluation>(std::move(result)))
    {
    }

    void redo() override { swap(); }
    void undo() override { swap(); }
    int id() const override { return m_gesture; }
    bool mergeWith(const QUndoCommand* /*later*/) override { return true; }

private:
    void swap()
    {
        const Snapshot present = m_document.m_whole;
        Evaluation next = m_firstResult ? std::move(*m_firstResult) : evaluate(otherSide(present->plan), present.get());
        m_firstResult.reset();
        remember(present->plan, next.plan.nodes);
        m_document.publish(std::move(next));
    }

    void remember(const Plan& plan, const QList<Pool>& nextNodes)
    {
        const QList<Pool>& nodes = plan.nodes;
        m_sameAtStart = std::ranges::mismatch(nodes, nextNodes).in1 - nodes.begin();
        m_sameAtEnd = std::mismatch(nodes.rbegin(), nodes.rend() - m_sameAtStart, nextNodes.rbegin(),
                                    nextNodes.rend() - m_sameAtStart)
                          .first -
                      nodes.rbegin();
        m_other = plan;
        m_other.nodes = nodes.sliced(m_sameAtStart, nodes.size() - m_sameAtStart - m_sameAtEnd);
    }

    Plan otherSide(const Plan& present) const
    {
        Plan plan = m_other;
        plan.nodes = present.nodes.first(m_sameAtStart) + m_other.nodes + present.nodes.last(m_sameAtEnd);
        return plan;
    }

    Document& m_document;
    int m_gesture;
    std::unique_ptr<Evaluation> m_firstResult;
    Plan m_other;
    qsizetype m_sameAtStart = 0;
    qsizetype m_sameAtEnd = 0;
};

Document::Document()
{
    connect(&m_undoStack, &QUndoStack::cleanChanged, this, &Document::fileStateChanged);
    connect(&m_hubs, &HubDocument::changed, this, [this] {
        if (!m_isPublishing && wholePlan().openHubs.directory != m_hubs.openHubs().directory)
            publish(*m_whole);
    });
}

std::optional<InputError> Document::edit(const QString& label, const std::function<void(Plan&)>& change, int gesture)
{
    return failureOf([&] {
        Plan edited = plan();
        change(edited);
        if (edited == plan())
            return;
        validate(edited);
        for (const Scenario& scenario : std::as_const(edited.scenarios)) {
            if (!plan().scenarios.contains(scenario) && m_scenario.isEmpty())
                withScenario(edited, scenario.name);
        }
        pushStep(label, m_scenario.isEmpty() ? edited : recordedAs(wholePlan(), m_scenario, edited), gesture);
    });
}

std::optional<InputError> Document::takeIn(const QString& label, const std::function<void(Plan&)>& change)
{
    const bool hasNothingOfItsOwn = m_path.isEmpty() && !isModified();
    std::optional<InputError> error = edit(label, change);
    if (hasNothingOfItsOwn)
        m_undoStack.setClean();
    return error;
}

void Document::pushStep(const QString& label, const Plan& whole, int gesture)
{
    if (whole != wholePlan())
        m_undoStack.push(new Step(*this, label, evaluate(whole, m_whole.get()), gesture));
}

std::optional<InputError> Document::setField(const Place& place, const QString& text)
{
    const QString name = place.field.path(u' ').replace(u'_', u' ');
    return edit(tr("change %1").arg(name), [&](Plan& plan) { typeIntoCell(plan, place, text); });
}

std::optional<InputError> Document::apply(Fix fix)
{
    const QString label = describe(fix.label);
    return edit(label.left(1).toLower() + label.mid(1), [&](Plan& plan) { applyFix(plan, fix); });
}

void Document::open(const QString& path)
{
    const PlanFile file = loadPlan(path);
    open(path, file, evaluateFile(file));
}

void Document::open(const QString& path, const PlanFile& file, Evaluation evaluation)
{
    replace(file, QFileInfo(path).absoluteFilePath(), std::move(evaluation));
}

void Document::openUntitled(const PlanFile& file)
{
    replace(file, {}, evaluateFile(file));
    m_isExample = true;
}

void Document::openUnsaved(const Plan& plan)
{
    validate(plan);
    Plan adopted = plan;
    adopted.hubs = this->plan().hubs; // Which it may have come from.
    replace({adopted}, {}, evaluate(adopted));
    m_undoStack.resetClean();
}

std::function<QByteArray()> Document::serializer(const QString& path) const
{
    return [path, whole = wholePlan(), disk = m_disk] {
        // Of a file that could not be taken in, nothing is kept.
        const bool isReadable = disk.plan || !failureOf([&] { parsePlan(decodedText(disk.bytes, path), path); });
        return planFileBytes(whole, path, isReadable ? disk.bytes : QByteArray());
    };
}

void Document::save(const QString& path)
{
    save(path, serializer(path)());
}

void Document::save(const QString& path, const QByteArray& bytes)
{
    saveFile(path, bytes);
    m_disk = {bytes, wholePlan()};
    m_path = QFileInfo(path).absoluteFilePath();
    m_undoStack.setClean();
    emit fileStateChanged();
}

QByteArray Document::fileDigest() const
{
    return QCryptographicHash::hash(m_disk.bytes, QCryptographicHash::Sha256).toHex();
}

bool Document::isStale() const
{
    return QFileInfo(m_path).isFile() && readFile(m_path, maxYamlBytes) != m_disk.bytes;
}

bool Document::isFileGone() const
{
    return !m_path.isEmpty() && !QFileInfo::exists(m_path);
}

bool Document::noticeDeletion()
{
    const bool isGone = isFileGone();
    if (std::exchange(m_wasFileGone, isGone) == isGone)
        return false;
    emit fileStateChanged();
    return isGone;
}

QStringList Document::filesBesidePlan() const
{
    QStringList paths = m_attachments.usage ? m_attachments.usage->files : QStringList();
    paths += m_hubs.inputFiles();
    if (m_attachments.stayLog)
        paths += m_attachments.stayLog->files;
    return paths;
}

void Document::reload()
{
    const PlanFile file = loadPlan(m_path);
    if (const auto error = failureOf([&] { pushStep(tr("reload"), file.plan); }))
        throw error->inFile(m_path);
    remember(file);
    m_undoStack.setClean();
}

void Document::ignoreFileChange()
{
    m_disk = {readFile(m_path, maxYamlBytes)};
    m_undoStack.resetClean();
}

void Document::markStale()
{
    m_disk = {};
    emit fileStateChanged();
}

void Document::remember(const PlanFile& file)
{
    m_disk = {file.bytes, file.plan};
}

void Document::showScenario(const QString& name)
{
    if (!name.isEmpty())
        withScenario(wholePlan(), name);
    m_scenario = name;
    publishView();
}

void Document::addScenario(const QString& name, Plan variant)
{
    Plan whole = wholePlan();
    const QString own = whole.scenarios.emplace_back(Scenario{freeName(wholePlan(), name)}).name;
    validate(whole);
    std::tie(variant.scenarios, variant.hubs, variant.report) = std::tie(whole.scenarios, whole.hubs, whole.report);
    pushStep(tr("add scenario"), recordedAs(whole, own, variant));
    showScenario(own);
}

void Document::keepScenario()
{
    Plan whole = plan();
    whole.scenarios.removeIf([&](const Scenario& each) { return each.name == m_scenario; });
    pushStep(tr("make the scenario the plan"), whole);
}

void Document::replace(const PlanFile& file, const QString& path, Evaluation evaluation)
{
    m_disk = {};
    if (!path.isEmpty())
        remember(file);
    m_scenario.clear();
    m_path = path;
    m_isExample = false;
    m_attachments = {};
    m_isPublishing = true;
    m_hubs.follow({});
    m_hubs.discardEdits();

    m_undoStack.clear();
    m_undoStack.setClean(); // clear() leaves an adopted plan's mark.
    publish(std::move(evaluation));
    emit replaced();
    emit filled();
    emit fileStateChanged();
}

void Document::publish(Evaluation whole)
{
    m_isPublishing = true;
    m_hubs.follow(whole.plan.hubs);
    m_isPublishing = false;
    whole.plan.openHubs = m_hubs.openHubs();
    m_whole = std::make_shared<Evaluation>(std::move(whole));
    publishView();
}

void Document::publishView()
{
    Evaluation variant;
    // An undo may have taken the scenario away.
    if (m_scenario.isEmpty() ||
        failureOf([&] { variant = evaluate(withScenario(wholePlan(), m_scenario), m_snapshot.get()); }))
        m_scenario.clear();
    variant.baseline = m_whole;
    m_snapshot = m_scenario.isEmpty() ? m_whole : std::make_shared<Evaluation>(std::move(variant));
    m_resultJob.restart({m_snapshot, m_attachments.stayLog, m_attachments.usage});
    emit changed();
}

} // namespace nodefit
