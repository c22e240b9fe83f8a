#include "core/hub/hubdirectory.h"

#include "core/base/wording.h"
#include "core/formats/plainnumber.h"
#include "core/hub/otherpods.h"
#include "core/hub/repositoryreader.h"
#include "core/hub/spawnedpod.h"
#include "core/kube/matching.h"
#include "core/kube/podconstraints.h"
#include "core/kube/quantity.h"
#include "core/model/constraintobjects.h"
#include "core/model/hub.h"

#include <QFileInfo>

#include <mutex>

namespace nodefit {
namespace {

class HubReader {
public:
    /// With `isAmongOthers`, its selections' labels begin with its name.
    HubReader(const HubValues& values, const QString& name, bool isAmongOthers)
        : m_values(values), m_root(values.root()), m_isAmongOthers(isAmongOthers), m_hub{name}
    {
    }

    Hub run()
    {
        if (const YamlNode* python = pythonProfileList(m_values))
            throw InputError(Tr::tr("this Python sets the profile list, so the hub's sizes are not known"),
                             python->line);
        readSettings();
        std::ranges::for_each(selectionsOf(m_values), std::bind_front(&HubReader::addSelection, this));
        Workload& placeholder = m_hub.placeholder = podOf(placeholderOf(m_values).spawner).workload;
        placeholder.id.key = m_hub.name + "//placeholder";
        placeholder.label = Tr::tr("The placeholder");
        placeholder.request[Resource::Volumes] = 0;
        placeholder.ownConstraints().priority = m_hub.hasPriority.value ? -10 : 0;
        return m_hub;
    }

private:
    template <class Value>
    HubSetting<Value> setting(const YamlNode& source, const Value& value) const
    {
        const FileLine origin = m_values.locate(source.line);
        return {value,
                source.isNull() ? QString() : QFileInfo(origin.file).fileName() + u':' + QString::number(origin.line)};
    }

    HubSetting<bool> flag(const YamlNode& source, bool usual) const
    {
        return setting(source, flagIn(source).value_or(usual));
    }

    static Seconds secondsIn(const YamlNode& source, Seconds usual)
    {
        const std::optional<double> seconds = source.isNull() ? double(usual.value) : plainDouble(source.text);
        if (!seconds || !(*seconds >= 0))
            throw InputError(Tr::tr("%1 must be a number of seconds").arg(source.key), source.line);
        return Seconds(qint64(std::min(*seconds, double(maxDays * secondsPerDay))));
    }

    void readSettings()
    {
        const YamlNode& cull = m_root[u"cull"];
        const bool culls = flagIn(cull[u"enabled"]).value_or(true);
        // The chart passes no timeout of 0 on, and the culler's own is ten minutes.
        const Seconds timeout = secondsIn(cull[u"timeout"], usualCullTimeout);
        m_hub.cullTimeout =
            setting(culls ? cull[u"timeout"] : cull[u"enabled"],
                    culls ? std::optional(timeout.value > 0 ? timeout : usualCullInterval) : std::nullopt);
        m_hub.cullEvery = secondsIn(cull[u"every"], usualCullInterval);
        if (const Seconds age = secondsIn(cull[u"maxAge"], {}); culls && age.value > 0)
            m_hub.maxAge = age;
        const YamlNode configured = inheritedSettings(m_values)[u"start_timeout"];
        const YamlNode& start = configured.isNull() ? m_root[u"singleuser"][u"startTimeout"] : configured;
        m_hub.startTimeout = setting(start, secondsIn(start, usualStartTimeout));

        const YamlNode& scheduling = m_root[u"scheduling"];
        m_hub.placeholders = setting(scheduling[u"userPlaceholder"][u"replicas"], placeholderCountOf(m_values));
        m_hub.hasPriority = flag(scheduling[u"podPriority"][u"enabled"], false);
        m_hub.hasUserScheduler = flag(scheduling[u"userScheduler"][u"enabled"], true);
        const std::optional<DaemonSet> puller = prePullerOf(m_values);
        m_hub.hasPrePuller = setting(m_root[u"prePuller"][u"continuous"][u"enabled"], puller.has_value());
        m_hub.prePuller = puller.value_or(DaemonSet());
        m_hub.userTolerations = scheduling[u"userPods"].find(u"tolerations")
                                    ? tolerationsIn(scheduling[u"userPods"][u"tolerations"])
                                    : hubUserTolerations();
        m_hub.lacksDefaults = m_values.lacksDefaults();
        m_hub.wrapperKeys = m_values.wrapperKeys();

        const YamlNode& storage = m_root[u"singleuser"][u"storage"];
        const QString& type = storage[u"type"].text;
        m_hub.statesStorage = !type.isEmpty();
        if (type == u"none")
            m_hub.homeDisk = Bytes(0);
        else if (type == u"dynamic" || (type.isEmpty() && m_values.isChart() && !m_hub.lacksDefaults))
            m_hub.homeDisk =
                Bytes(kubernetesQuantity(storage[u"capacity"].text, 1, Rounding::Up).value_or(10 * gibibyte));
    }

    SpawnedPod podOf(const YamlNode& spawner) const
    {
        SpawnedPod pod = spawnedPod(spawner, m_values, {});
        if (const QString& match = m_root[u"scheduling"][u"userPods"][u"nodeAffinity"][u"matchNodePurpose"].text;
            match.isEmpty() || match == u"prefer")
            pod.workload.ownConstraints().preferences.append(
                {100, {{"hub.jupyter.org/node-purpose", Requirement::Operator::In, {"user"}}}});
        return pod;
    }

    void addChoices(HubSelection& added, const Selection& selection) const
    {
        for (const auto& [option, choice] : selection.choices)
            added.options.insert(option, choice);
        for (const YamlNode& option : selection.entries.first()[u"profile_options"].children) {
            const QList<YamlNode> choices = entriesInMenuOrder(m_values, option[u"choices"]);
            if (choices.isEmpty())
                continue;
            const bool isPlain = !affectsResources(option[u"choices"][added.options.value(option.key)]);
            for (const YamlNode& choice : choices) {
                if (isPlain ? !affectsResources(choice) : choice.key == added.options[option.key])
                    added.choices[option.key].append(choice.key);
            }
            added.defaultChoices.insert(option.key, choices[defaultAmong(choices)].key);
        }
    }

    void addSelection(const Selection& selection)
    {
        const SpawnedPod pod = podOf(selection.spawner);
        HubSelection added{.workload = pod.workload,
                           .isDefaultProfile = selection.isDefaultProfile,
                           .isRefused = pod.isRefused,
                           .image = selection.spawner[u"image"].text};
        QStringList keys{m_hub.name};
        QString label = m_hub.name;
        if (!selection.entries.isEmpty()) {
            added.profile = slugOfProfile(selection.entries.first());
            addChoices(added, selection);
            keys << added.profile << added.options.values();
            label = (m_isAmongOthers ? label + ": " : QString()) + selection.profile +
                    (selection.choiceNames.isEmpty() ? QString() : ", " + selection.choiceNames);
        }
        added.workload.id.key = keys.join(u'/');
        added.workload.label = label.simplified();
        m_hub.selections.append(added);
    }

    const HubValues& m_values;
    const YamlNode& m_root;
    bool m_isAmongOthers;
    Hub m_hub;
};

class RepositoryHubs : public HubDirectory {
public:
    explicit RepositoryHubs(std::function<std::shared_ptr<const Repository>()> open) : m_open(std::move(open)) {}

    QStringList names() const override
    {
        const std::scoped_lock lock(m_mutex);
        return opened();
    }

    std::shared_ptr<const Hub> read(qsizetype position) const override
    {
        const std::scoped_lock lock(m_mutex);
        const QString name = opened()[position];
        if (!m_hubs.contains(position)) {
            const HubValues values(m_repository->filesOf(m_repository->hubs[position]));
            try {
                m_hubs.insert(position, std::make_shared<Hub>(HubReader(values, name, m_names.size() > 1).run()));
            } catch (const InputError& error) {
                throw values.locate(error);
            }
        }
        return m_hubs[position];
    }

private:
    const QStringList& opened() const
    {
        if (!m_repository) {
            m_repository = m_open();
            // A hub without a name has its file's path, which would not hold on another machine.
            std::ranges::transform(m_repository->hubs, std::back_inserter(m_names), [](const RepositoryHub& hub) {
                return QFileInfo(hub.name).isAbsolute() ? QFileInfo(hub.name).baseName() : hub.name;
            });
        }
        return m_names;
    }

    std::function<std::shared_ptr<const Repository>()> m_open;
    mutable std::mutex m_mutex;
    mutable std::shared_ptr<const Repository> m_repository;
    mutable QStringList m_names;
    mutable QHash<qsizetype, std::shared_ptr<const Hub>> m_hubs;
};

} // namespace

OpenHubs hubsIn(const std::shared_ptr<const Repository>& repository, const std::optional<InputError>& failure)
{
    return {std::make_shared<RepositoryHubs>([=] { return failure ? throw InputError(*failure) : repository; })};
}

OpenHubs hubsListedBy(const QList<HubSource>& sources)
{
    return {
        std::make_shared<RepositoryHubs>([=] { return std::make_shared<const Repository>(readRepository(sources)); })};
}

} // namespace nodefit
