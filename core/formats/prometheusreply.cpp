#include "core/formats/prometheusreply.h"

#include "core/base/wording.h"
#include "core/formats/records.h"

namespace nodefit {

namespace {

void checkStatus(const YamlNode& reply, QStringList& notes)
{
    if (reply.find(u"error") || reply[u"status"].text == u"error")
        throw InputError(
            Tr::tr("Prometheus answered with an error: %1").arg(reply[u"error"].text.left(300).simplified()));
    for (const YamlNode& warning : reply[u"warnings"].children.mid(0, 5))
        notes.append(
            Tr::tr("Prometheus warned that this reply may be incomplete: %1").arg(warning.text.left(300).simplified()));
    if (reply[u"isPartial"].text == u"true")
        notes.append(Tr::tr("The reply says that it is partial."));
}

} // namespace

bool readPrometheusReply(TextSource& source, QStringList& notes,
                         const std::function<void(const PrometheusSeries&)>& take)
{
    if (!skipToJson(source))
        return false;
    PrometheusSeries series;
    const auto takeRecord = [&](const YamlNode& record) {
        checkStatus(record, notes);
        if (!record.find(u"values"))
            throw InputError(record.find(u"value")
                                 ? Tr::tr("this is the reply for one moment, and not that of query_range")
                                 : Tr::tr("this is not a reply of Prometheus's query_range"));
        series.labels = record[u"metric"];
        take(series);
        series.samples.clear();
    };
    readJsonRecords(source,
                    {.listKeys = {"result"},
                     .take = [&](const YamlNode& record, bool) { onLine(record.line, [&] { takeRecord(record); }); },
                     .check = [&](const YamlNode& reply) { checkStatus(reply, notes); },
                     .samplesKey = "values",
                     .takeSample = [&](double time, double value) { series.samples.push_back({time, value}); }});
    return true;
}

} // namespace nodefit
