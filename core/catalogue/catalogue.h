#pragma once

#include "core/units/quantity.h"

#include <QDate>
#include <QList>
#include <QString>

#include <array>
#include <optional>

namespace nodefit {

enum class Cloud { Aws, Gcp, Azure };

/// A type of machine as a cloud sells it.
struct Machine {
    Cloud cloud = Cloud::Aws;
    QString name;
    QString family;
    /// "amd64" or "arm64".
    QString architecture;
    Millicores cpu;
    Bytes memory;
    qint64 gpus = 0;
    QString gpuModel;
    /// On AWS: how many pods its network interfaces have addresses for.
    std::optional<qint64> addressPods;
    std::optional<qint64> coreMhz;
    /// On demand, in US dollars.
    std::optional<Price> price;
    QDate date;
    /// How many it can attach: with all its network interfaces in use, and with one.
    qint64 minVolumes = 15;
    qint64 maxVolumes = 127;

    /// Whether its CPUs are only lent for bursts.
    bool isBurstable() const;
    /// The first number in its family's name, or on Azure its version.
    int generation() const;
    /// On AWS and Azure, whether it has a disk of its own.
    bool hasLocalDisk() const;
    /// A volume that was made for one kind of machine may not attach to another kind.
    QString diskKind() const;
    bool operator==(const Machine&) const = default;
};

const QList<Machine>& catalogue();
/// Null if the catalogue has no type of this name.
const Machine* findMachine(const QString& name);
QString nearestMachine(const QString& name, std::optional<Cloud> cloud = {});

/// "AWS", "GCP" or "Azure".
QString cloudName(Cloud cloud);
/// In any letter case.
std::optional<Cloud> cloudNamed(const QString& name);
inline constexpr std::array allClouds{Cloud::Aws, Cloud::Gcp, Cloud::Azure};

} // namespace nodefit
