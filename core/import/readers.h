#pragma once

#include "core/formats/textsource.h"
#include "core/formats/yamlreader.h"
#include "core/import/inventory.h"

namespace nodefit {

// Each takes the records that it knows by their shape and returns true, or else returns false. All throw InputError.

struct DumpRecord {
    const YamlNode& fields;
    /// Whether it is a whole document, and not an item of a list.
    bool standsAlone;

    /// A list from Kubernetes' API gives its items no kind.
    bool mayBe(QStringView kind) const { return fields[u"kind"].isNull() || fields[u"kind"].text == kind; }
};

/// Gives the namespace of one of Kubernetes' objects. A manifest that names none is taken to be for "default".
inline QString namespaceIn(const YamlNode& object)
{
    const QString& name = object[u"metadata"][u"namespace"].text;
    return name.isEmpty() ? defaultNamespace : name;
}

bool readKubernetesNode(const DumpRecord& record, Inventory& inventory);
bool readCsiNode(const DumpRecord& record, Inventory& inventory);
bool readKubernetesPod(const DumpRecord& record, Inventory& inventory);
bool readKubernetesController(const DumpRecord& record, Inventory& inventory);
bool readKubernetesScaler(const DumpRecord& record, Inventory& inventory);
bool readClusterPolicy(const DumpRecord& record, Inventory& inventory);
bool readDisruptionBudget(const DumpRecord& record, Inventory& inventory);
bool readPoolDefinitions(const DumpRecord& record, Inventory& inventory);
bool readVolume(const DumpRecord& record, Inventory& inventory);
/// It only names the object as not counted, so it comes last.
bool readCustomResource(const DumpRecord& record, Inventory& inventory);
bool readNomadNode(const DumpRecord& record, Inventory& inventory);
bool readNomadAllocation(const DumpRecord& record, Inventory& inventory);
bool readNomadJob(const DumpRecord& record, Inventory& inventory);
bool readAwsType(const DumpRecord& record, Inventory& inventory);
bool readGcpType(const DumpRecord& record, Inventory& inventory);
bool readAzureType(const DumpRecord& record, Inventory& inventory);
bool readAwsPrices(const DumpRecord& record, Inventory& inventory);
bool readSpotPrice(const DumpRecord& record, Inventory& inventory);
bool readAzurePrice(const DumpRecord& record, Inventory& inventory);

bool readSparkApplication(const DumpRecord& record, Inventory& inventory);

/// These two give one pool as its owner has defined it. They throw InputError.
Pool eksctlPool(const YamlNode& group, const YamlNode& config, bool isManaged);
Pool karpenterPool(const YamlNode& object);

// These read text that is neither JSON nor YAML, and leave it unread if it is not theirs.
bool readDescribedNodes(TextSource& source, Inventory& inventory);
bool readNomadJobFile(TextSource& source, Inventory& inventory);
bool readGcpPrices(TextSource& source, Inventory& inventory);
bool readSparkDefaults(TextSource& source, Inventory& inventory);
bool readHardwareCsv(TextSource& source, Inventory& inventory);

} // namespace nodefit
