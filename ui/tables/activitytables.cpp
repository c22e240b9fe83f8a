#include "core/base/wording.h"
#include "ui/tables/tablespec.h"

namespace nodefit {

namespace {

QList<Column> hoursColumns()
{
    return {{.title = Tr::tr("Days"),
             .field = "days",
             .sample = "Mon-Fri, 1-14",
             .help = Tr::tr("Days of the week such as Mon-Fri, or numbers such as 1-2. Day 1 is a Monday, unless the "
                            "budget has a first day."),
             .computed = always(Tr::tr("every day")),
             .numeric = false},
            {.title = Tr::tr("From"), .field = "from", .sample = "88:88"},
            {.title = Tr::tr("To"), .field = "to", .sample = "88:88"}};
}

} // namespace

TableSpec periodTable()
{
    return {
        Section::Periods,
        {},
        Tr::tr("period"),
        Tr::tr("A period is a time at which some work runs. Pick a preset, or add one."),
        QList<Column>{
            {.title = Tr::tr("Workload"),
             .field = "shape",
             .sample = "888 GiB",
             .help =
                 Tr::tr("An entry of a hub's menu, a memory choice such as 8 GiB, or the name of a pod or a flavour."),
             .numeric = false},
            {.title = Tr::tr("Who"), .field = "name", .sample = "Participants", .numeric = false},
            {.title = Tr::tr("A day"),
             .field = "count",
             .sample = "8888",
             .help = Tr::tr("How many come, or are submitted, on each of the days.")}}
            << hoursColumns()
            << QList<Column>{
                   {.title = Tr::tr("Arrive"),
                    .field = "arrive",
                    .sample = "together",
                    .help = Tr::tr("together at the start, steadily all through, or in a rush towards the end."),
                    .numeric = false},
                   {.title = Tr::tr("Stay"),
                    .field = "stay",
                    .sample = "to the end",
                    .help = Tr::tr("On average. If empty, people stay to the end, and a job runs for its own time."),
                    .computed = always(QString("–"))},
                   {.title = Tr::tr("Arriving over"),
                    .field = "over",
                    .sample = "10m",
                    .help = Tr::tr("How long those take to come who come together."),
                    .set = ColumnSet::Extra},
                   {.title = Tr::tr("Pool"),
                    .field = "node",
                    .sample = "r5.xlarge",
                    .help = Tr::tr("The one pool that they run on."),
                    .computed = always(Tr::tr("any")),
                    .numeric = false,
                    .set = ColumnSet::Extra}}};
}

TableSpec warmUpTable()
{
    return {Section::WarmUp,
            {},
            Tr::tr("warm-up"),
            Tr::tr("A warm-up keeps some nodes running for some hours."),
            QList<Column>{{.title = Tr::tr("Pool"), .field = "node", .sample = "r5.xlarge", .numeric = false},
                          {.title = Tr::tr("Nodes"), .field = "nodes", .sample = "888"}}
                << hoursColumns()};
}

TableSpec costTable()
{
    return {Section::Costs,
            {},
            Tr::tr("cost"),
            Tr::tr("Add what else the bill has, such as shared storage or a load balancer."),
            {{.title = Tr::tr("Name"),
              .field = "name",
              .sample = "Home storage",
              .help = Tr::tr("A cost with the name of one of the budget's lines takes its place."),
              .numeric = false,
              .stretches = true},
             {.title = Tr::tr("A month"), .field = "per_month", .sample = "88888.88", .computed = always(QString("–"))},
             {.title = Tr::tr("Once"), .field = "once", .sample = "88888.88", .computed = always(QString("–"))}}};
}

TableSpec scenarioTable()
{
    return {Section::Scenarios,
            {},
            Tr::tr("scenario"),
            Tr::tr("A scenario is the plan with a few changes. Add one, choose Show, and edit any page."),
            {{.title = Tr::tr("Name"), .field = "name", .sample = "Oversubscribed nodes", .numeric = false},
             {.title = Tr::tr("Changes"),
              .field = "set",
              .sample = "oversubscribe: 1.5, headroom: 2%",
              .help = Tr::tr(
                  "Keys of the plan, such as oversubscribe: 1.5. Edits on any page come here while it is shown."),
              .computed = always(Tr::tr("none yet")),
              .numeric = false,
              .stretches = true}}};
}

} // namespace nodefit
