#include "app/command.h"
#include "app/huboptions.h"
#include "app/output.h"
#include "app/terminalprogress.h"
#include "core/base/wording.h"
#include "core/export/hubmove.h"
#include "core/present/auditoutput.h"
#include "core/present/comparisonoutput.h"
#include "core/present/hubreview.h"
#include "core/present/messages.h"
#include <QJsonDocument>

namespace nodefit {
namespace {

QList<Move> movesIn(const QCommandLineParser& parser)
{
    QList<Move> moves;
    for (const QString& text : parser.values("move")) {
        const Move move{text.section(u'=', 0, 0).trimmed(), text.section(u'=', 1).trimmed()};
        if (move.from.isEmpty() || move.to.isEmpty())
            throw InputError(
                Tr::tr("--move: %1 is not two instance types such as r5.xlarge=r7i.xlarge").arg(cited(text)));
        if (std::ranges::count(moves, move.from, &Move::from) > 0)
            throw InputError(Tr::tr("--move: %1 is moved twice").arg(cited(move.from)));
        moves.append(move);
    }
    return moves;
}

ExitStatus runResize(const QCommandLineParser& parser)
{
    if (!parser.isSet("plan"))
        throw InputError(Tr::tr("resize needs --plan PLAN, with the pools that the sizes are cut from"));
    const Plan plan = optionalPlan(parser);
    const bool writes = !parser.isSet("dry-run") && !parser.isSet("check");
    Repository repository = openRepository(parser, plan, writes);
    ResizeRequest request{.moves = movesIn(parser), .fallbackNode = parser.value("node")};
    for (const Move& move : request.moves) {
        // A type that no file names may be one that was moved before, but then somebody knows it.
        if (std::ranges::none_of(repository.files, [&](const TextFile& file) { return file.text.contains(move.from); }))
            poolsNamed(plan, move.from);
    }

    Progress& progress = commandProgress();
    Moved resized;
    withMoveConsent(parser, [&](const MoveConsent& consent) {
        request.isForced = consent.isForced;
        resized = moveHubs(repository, plan, request, consent.poolsPath, progress);
    });
    const QStringList notes = repository.notes + resizeNotes(resized);
    const QString diff = repository.diff();
    const Comparison comparison = reviewOfEdits(repository, resized.plan, progress, request.fallbackNode);
    const QStringList saved = writes ? saveRepository(repository) : QStringList();
    const QStringList remarks = comparison.other + numberedSteps(comparison.steps);

    if (parser.isSet(jsonOption())) {
        QJsonObject json = comparisonJson(comparison);
        json[u"diff"] = diff;
        json[u"steps"] = QJsonArray::fromStringList(comparison.steps);
        json[u"cost"] = comparison.cost
                            ? QJsonObject{{"before", comparison.cost->first}, {"after", comparison.cost->second}}
                            : QJsonValue();
        json[u"notes"] = QJsonArray::fromStringList(notes);
        print(QJsonDocument(json).toJson());
    } else if (writes && !diff.isEmpty()) {
        print((tableText(comparison.listing().table()) + u'\n' + (saved + remarks).join(u'\n') + u'\n').toUtf8());
    } else {
        print(diff.toUtf8());
        std::ranges::for_each(remarks, printError);
    }
    for (const QString& note : notes)
        printError(note);
    if (diff.isEmpty())
        printError(resized.passedOver == 0 ? Tr::tr("The sizes are up to date.")
                                           : Tr::tr("Nothing changes, but %n selection(s) could not be resized.",
                                                    nullptr, int(resized.passedOver)));
    return parser.isSet("check") && !diff.isEmpty() ? FoundError : Done;
}

} // namespace

Command resizeCommand()
{
    return {
        "resize",
        {"[VALUES…]"},
        Tr::tr("Cut the sizes in hubs' own files anew from the plan's pools, or move them to another type."),
        hubOptions() +
            QList<QCommandLineOption>{
                {"plan", Tr::tr("The pools. Without VALUES, resize its hubs."), "PLAN"},
                {"move", Tr::tr("Take all that is on one instance type to another. May be repeated."), "OLD=NEW"},
                {"pools", Tr::tr("Add the new types' pools to this file of eksctl or Karpenter, as copies of the old."),
                 "FILE"},
                {"dry-run", Tr::tr("Print the diff, and change nothing.")},
                {"check", Tr::tr("The same, and exit with 1 if there is one.")},
                {"force", Tr::tr("Go on even if fewer users would fit a node, or the new type has no pool, is Arm or "
                                 "is of another cloud.")},
                jsonOption()},
        runResize};
}

} // namespace nodefit
