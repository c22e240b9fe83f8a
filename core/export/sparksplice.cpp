#include "core/export/sparksplice.h"

#include "core/base/wording.h"
#include "core/formats/yamlsplice.h"
#include "core/import/readers.h"
#include "core/kube/podspecwriter.h"
#include "core/planfile/fieldchanges.h"
#include "core/spark/settings.h"
#include "core/spark/sparkpods.h"

#include <QRegularExpression>
#include <QSet>

namespace nodefit {
namespace {

QString placementFieldOf(const SparkRole& role, const QString& name)
{
    const QList<std::pair<QString, QString>> fields = placementFields(role.constraints);
    const auto found = std::ranges::find(fields, name, &std::pair<QString, QString>::first);
    return found == fields.end() ? QString() : found->second;
}

std::pair<QString, QString> selectorsOf(const SparkApp& app)
{
    return {placementFieldOf(app.driver, "nodeSelector"), placementFieldOf(app.executor, "nodeSelector")};
}

std::optional<SparkApp> applicationIn(const YamlNode& document)
{
    Inventory inventory;
    readSparkApplication({document, true}, inventory);
    return inventory.spark.isEmpty() ? std::nullopt : std::optional(inventory.spark.first());
}

/// Where Kubeflow's operator has a field of its own for a setting of Spark.
QStringList operatorFieldOf(const FieldKey& key)
{
    static const QHash<QString, QString> ofRoles{
        {"cores", "cores"},   {"core_request", "coreRequest"}, {"core_limit", "coreLimit"},
        {"memory", "memory"}, {"overhead", "memoryOverhead"},  {"instances", "instances"}};
    if (key.group == u"dynamic")
        return {"dynamicAllocation", key.name == u"enabled" ? key.name : key.name + "Executors"};
    if (key.group.isEmpty())
        return {key.name == u"mode" ? key.name : QString("memoryOverheadFactor")};
    if (key.name == u"gpus")
        return {key.group, "gpu", "quantity"};
    return ofRoles.contains(key.name) ? QStringList{key.group, ofRoles[key.name]} : QStringList();
}

class SparkSplicer {
public:
    SparkSplicer(const QString& text, qsizetype document) : m_layout(text), m_document(document) {}

    QString run(const SparkApp& wanted, const Plan& plan, QStringList& notes)
    {
        const SparkApp present = *applicationIn(document());
        for (const auto& [setting, key] : sparkSettings()) {
            const Field<SparkApp>& field = *findField<SparkApp>(key);
            if (field.text(present, Notation::file()) != field.text(wanted, Notation::file()))
                writeSetting(setting, key, field.text(wanted, Notation::file()), plan);
        }
        if (selectorsOf(present) != selectorsOf(wanted))
            writeSelectorsInConf(wanted);
        if (isKubeflows()) {
            writeSelectors(*applicationIn(document()), wanted);
            writeTolerations(present, wanted);
        }
        check(wanted, notes);
        return m_layout.text();
    }

private:
    const YamlNode& document() const { return m_layout.documents()[m_document]; }
    bool isKubeflows() const { return !document()[u"apiVersion"].text.startsWith(u"spark.apache.org/"); }

    const YamlNode& at(const QStringList& path) const
    {
        const YamlNode* node = &document()[u"spec"];
        if (document()[u"kind"].text.startsWith(u"Scheduled"))
            node = &(*node)[u"template"];
        for (const QString& key : path)
            node = &(*node)[key];
        return *node;
    }

    void apply(const YamlEdit& edit) { m_layout = YamlLayout(spliceYaml(m_layout, {edit})); }

    /// An empty value removes the entry. Text stays text, since the operator refuses a number where it takes one.
    void set(const QStringList& path, const QString& value, bool isText)
    {
        const YamlNode& old = at(path);
        if (value.isEmpty() && old.slot >= 0)
            apply(YamlEdit::remove(old));
        else if (!value.isEmpty() && !old.isNull() && old.slot != old.site)
            apply(YamlEdit::replace(old, isText ? yamlText(value) : value));
        else if (!value.isEmpty())
            apply(isText && !old.isNull() ? YamlEdit::setText(old, value)
                                          : YamlEdit::setAt(at({}), path, isText ? yamlText(value) : value));
    }

    void writeSetting(const QString& setting, const FieldKey& key, const QString& value, const Plan& plan)
    {
        const QStringList inConf{"sparkConf", setting};
        const QStringList own = isKubeflows() ? operatorFieldOf(key) : QStringList();
        const bool isDynamicInConf = key.group == u"dynamic" &&
                                     !at({"sparkConf", "spark.dynamicAllocation.enabled"}).isNull() &&
                                     at({"dynamicAllocation", "enabled"}).text != u"true";
        const bool goesInConf = own.isEmpty() || isDynamicInConf || !at(inConf).isNull();
        if (goesInConf)
            set(inConf, value, true);
        if (!own.isEmpty() && (!goesInConf || !at(own).isNull())) {
            const bool isCount =
                key.group == u"dynamic" || key.name == u"cores" || key.name == u"instances" || key.name == u"gpus";
            set(key.name == u"gpus" && value.isEmpty() ? own.first(2) : own, value, !isCount);
            if (key.name == u"gpus" && !value.isEmpty() && at({key.group, "gpu", "name"}).isNull())
                set({key.group, "gpu", "name"}, plan.gpuResource, true);
        }
        if (key.name == u"off_heap")
            set({"sparkConf", "spark.memory.offHeap.enabled"}, value.isEmpty() ? QString() : QString("true"), true);
    }

    /// A label that the settings select is changed there. It goes if the roles that it covers no longer agree on it.
    void writeSelectorsInConf(const SparkApp& wanted)
    {
        static const QRegularExpression form(R"(^spark\.kubernetes\.(?:(driver|executor)\.)?node\.selector\.(.+))");
        for (const QList<YamlNode> settings = at({"sparkConf"}).children; const YamlNode& setting : settings) {
            const QRegularExpressionMatch match = form.match(setting.key);
            const auto valueIn = [&](const SparkRole& role) {
                const SelectorTerm& selector = role.constraints.selector;
                const auto found = std::ranges::find(selector, match.captured(2), &Requirement::key);
                return found == selector.end() || found->values.size() != 1 ? QString() : found->values.first();
            };
            const QString value = valueIn(match.captured(1) == u"driver" ? wanted.driver : wanted.executor);
            const bool holds = !match.captured(1).isEmpty() || value == valueIn(wanted.driver);
            if (match.hasMatch() && (!holds || value != setting.text))
                set({"sparkConf", setting.key}, holds ? value : QString(), true);
        }
    }

    void writeSelectors(const SparkApp& present, const SparkApp& wanted)
    {
        if (selectorsOf(present) == selectorsOf(wanted))
            return;
        const auto [ofDriver, ofExecutor] = selectorsOf(wanted);
        const bool isCommon = ofDriver == ofExecutor && at({"driver", "nodeSelector"}).isNull() &&
                              at({"executor", "nodeSelector"}).isNull();
        set({"nodeSelector"}, isCommon ? ofDriver : QString(), false);
        if (!isCommon) {
            set({"driver", "nodeSelector"}, ofDriver, false);
            set({"executor", "nodeSelector"}, ofExecutor, false);
        }
    }

    /// It only adds, since the plan lacks the seconds of the file's own.
    void writeTolerations(const SparkApp& present, const SparkApp& wanted)
    {
        for (const SparkPart part : {SparkPart::Driver, SparkPart::Executor}) {
            const QStringList path{roleKey(part), "tolerations"};
            for (const Toleration& toleration : roleOf(wanted, part).constraints.tolerations) {
                if (roleOf(present, part).constraints.tolerations.contains(toleration))
                    continue;
                const QString list = placementFieldOf({.constraints = {.tolerations = {toleration}}}, "tolerations");
                if (at(path).children.isEmpty())
                    set(path, list, false);
                else
                    apply(YamlEdit::insert(at(path), {}, list.sliced(1).chopped(1)));
            }
        }
    }

    void check(SparkApp wanted, QStringList& notes) const
    {
        const SparkApp written = *applicationIn(document());
        for (const SparkPart part : {SparkPart::Driver, SparkPart::Executor}) {
            if (sparkMemory(written, part).total() != sparkMemory(wanted, part).total() ||
                sparkCpu(roleOf(written, part)) != sparkCpu(roleOf(wanted, part)) ||
                peakExecutors(written) != peakExecutors(wanted))
                throw InputError(Tr::tr("nothing was written, since Spark would not build the plan's pods from this "
                                        "file, which differs in %1")
                                     .arg(someOf(changedFields(written, wanted))),
                                 document().line);
        }
        std::tie(wanted.name, wanted.runsFor, wanted.object) = std::tie(written.name, written.runsFor, written.object);
        if (const QStringList others = changedFields(written, wanted); !others.isEmpty())
            notes.append(
                Tr::tr("Only sizes, selectors and tolerations are written. %1 still differs from the plan in %2.")
                    .arg(written.name, someOf(others)));
    }

    YamlLayout m_layout;
    qsizetype m_document;
};

} // namespace

QString commonSelectorOf(const SparkApp& app)
{
    const auto [ofDriver, ofExecutor] = selectorsOf(app);
    return ofDriver == ofExecutor ? ofDriver : QString();
}

QString spliceSpark(const QString& text, const Plan& plan, std::optional<int> app, QStringList& notes)
{
    QMap<qsizetype, SparkApp> found;
    QStringList names;
    const QList<YamlNode> documents = YamlLayout(text).documents();
    for (qsizetype index = 0; index < documents.size(); ++index) {
        if (const std::optional<SparkApp> read = applicationIn(documents[index]))
            names.append(found.insert(index, *read)->name);
    }
    if (found.isEmpty())
        throw InputError(Tr::tr("this file has no SparkApplication"));
    const QList<SparkApp> apps = app ? QList{plan.spark[*app]} : plan.spark;
    QString result = text;
    QSet<int> written;
    for (const auto& [index, read] : found.asKeyValueRange()) {
        const QList<int> wanted = app && found.size() == 1 ? QList{0} : positionsOfApplication(apps, read);
        if (wanted.isEmpty())
            continue;
        if (wanted.size() > 1 || written.contains(wanted.first()))
            throw InputError(Tr::tr("nothing was written, since more than one application is called %1. Pick the one "
                                    "to write, or give each its namespace and import them again")
                                 .arg(cited(read.name)),
                             documents[index].line);
        result = SparkSplicer(result, index).run(apps[*written.insert(wanted.first())], plan, notes);
    }
    if (written.isEmpty())
        throw InputError(
            Tr::tr("this has none of the plan's applications, but only %1. Pick the one to write").arg(someOf(names)));
    return result;
}

} // namespace nodefit
