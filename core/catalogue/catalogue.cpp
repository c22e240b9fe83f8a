#include "core/catalogue/catalogue.h"

#include <QRegularExpression>

#include "core/base/wording.h"
#include "core/formats/files.h"
#include "core/units/decimal.h"

#include <QCache>
#include <QHash>

namespace nodefit {
namespace {

std::optional<qint64> ifGiven(QStringView cell)
{
    return cell.isEmpty() ? std::nullopt : std::optional(cell.toLongLong());
}

Machine machineOf(const QList<QStringView>& cells)
{
    const std::optional<Decimal> price = Decimal::parse(cells[10]);
    const QStringView date = cells[11];
    return {.cloud = cloudNamed(cells[0].toString()).value(),
            .name = cells[1].toString(),
            .family = cells[2].toString(),
            .architecture = cells[3].toString(),
            .cpu = Millicores(cells[4].toLongLong() * milliPerCore),
            .memory = Bytes(cells[5].toLongLong() * mebibyte),
            .gpus = cells[6].toLongLong(),
            .gpuModel = cells[7].toString(),
            .addressPods = ifGiven(cells[8]),
            .coreMhz = ifGiven(cells[9]),
            .price = price ? std::optional(Price(price->times(million, Rounding::Down))) : std::nullopt,
            .date = QDate(date.first(4).toInt(), date.sliced(5, 2).toInt(), date.last(2).toInt()),
            .minVolumes = cells[12].toLongLong(),
            .maxVolumes = cells[13].toLongLong()};
}

// The file is ours and has no quotes. Every command reads it, so it is split rather than parsed.
QList<Machine> loadMachines()
{
    const QString text = readTextFile(":/catalogue/instances.csv", mebibyte);
    QList<Machine> machines;
    for (const QStringView line : QStringView(text).split(u'\n', Qt::SkipEmptyParts).mid(1))
        machines.append(machineOf(line.split(u',')));
    return machines;
}

} // namespace

int Machine::generation() const
{
    static const QRegularExpression first(R"((\d+))");
    static const QRegularExpression version(R"(v(\d+)$)");
    return (cloud == Cloud::Azure ? version : first).match(family).captured(1).toInt();
}

bool Machine::hasLocalDisk() const
{
    static const QRegularExpression onAws(R"(^[a-z]+\d+[a-z]*d)");
    static const QRegularExpression onAzure(R"(^[A-Z]+[a-z]*d|v[23]$)");
    return cloud != Cloud::Gcp && family.contains(cloud == Cloud::Aws ? onAws : onAzure);
}

// GCP's fourth generation takes only Hyperdisk. On Azure, premium disks need a size with an s.
QString Machine::diskKind() const
{
    static const QRegularExpression premium(R"(^[A-Z]+[a-z]*s|^DS)");
    if (cloud == Cloud::Gcp)
        return generation() >= 4 ? QString("Hyperdisk") : QString("Persistent Disk");
    return cloud == Cloud::Aws        ? QString("EBS")
           : family.contains(premium) ? QString("Premium SSD")
                                      : QString("Standard SSD");
}

bool Machine::isBurstable() const
{
    switch (cloud) {
    case Cloud::Aws:
        return family.startsWith(u't');
    case Cloud::Azure:
        return family.startsWith(u'B');
    case Cloud::Gcp:
        break;
    }
    return family == "e2" && name.count(u'-') == 1; // e2-micro, e2-small and e2-medium.
}

const QList<Machine>& catalogue()
{
    static const QList<Machine> machines = loadMachines();
    return machines;
}

const Machine* findMachine(const QString& name)
{
    if (name.isEmpty())
        return nullptr;
    static const QHash<QString, const Machine*> byName = [] {
        QHash<QString, const Machine*> index;
        index.reserve(catalogue().size());
        for (const Machine& machine : catalogue())
            index.insert(machine.name, &machine);
        return index;
    }();
    return byName.value(name);
}

QString nearestMachine(const QString& name, std::optional<Cloud> cloud)
{
    if (const Machine* sized = findMachine("Standard_" + name))
        return sized->name;
    thread_local QCache<QString, QString> known; // An audit asks again for each choice of a profile.
    const QString question = (cloud ? cloudName(*cloud) : QString()) + u' ' + name;
    if (const QString* answer = known[question])
        return *answer;
    QStringList names;
    for (const Machine& machine : catalogue()) {
        if (cloud.value_or(machine.cloud) == machine.cloud)
            names.append(machine.name);
    }
    QString nearest = nearestWord(name, names);
    known.insert(question, new QString(nearest));
    return nearest;
}

QString cloudName(Cloud cloud)
{
    static const QStringList names{"AWS", "GCP", "Azure"};
    return names[qsizetype(cloud)];
}

std::optional<Cloud> cloudNamed(const QString& name)
{
    for (const Cloud cloud : allClouds) {
        if (name.compare(cloudName(cloud), Qt::CaseInsensitive) == 0)
            return cloud;
    }
    return {};
}

} // namespace nodefit
