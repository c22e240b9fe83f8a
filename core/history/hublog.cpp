#include "core/base/guard.h"
#include "core/base/wording.h"
#include "core/formats/plainnumber.h"
#include "core/formats/records.h"
#include "core/formats/timestamp.h"
#include "core/history/historyrecorder.h"

#include <QRegularExpression>
#include <QUrl>

namespace nodefit {

namespace {

/// A line is "[I 2026-03-02 09:00:47.459 JupyterHub base:1128] TEXT", which a cloud's export may wrap in JSON or CSV.
class HubLogReader {
public:
    explicit HubLogReader(HistoryRecorder& recorder) : m_recorder(recorder) {}

    void run(TextSource& source)
    {
        constexpr qsizetype timeLength = 23;
        for (QStringView line; source.readLine(line);) {
            const qsizetype name = line.indexOf(u" JupyterHub ");
            const qsizetype end = name < timeLength ? -1 : line.indexOf(u']', name);
            if (end < 0 || line[name - 4] != u'.')
                continue;
            const bool isFirst = m_time.isEmpty();
            m_time.setUnicode(line.data() + name - timeLength, timeLength);
            // A terminal's colour may end after the bracket.
            const qsizetype space = line.indexOf(u' ', end);
            onLine(source.line(), [&] {
                if (isFirst)
                    m_recorder.cover(time());
                take(line.mid(space < 0 ? line.size() : space + 1));
            });
        }
        if (!m_time.isEmpty())
            m_recorder.cover(time());
        m_recorder.log.facts.failedStarts = m_recorder.log.facts.failedStarts.value_or(0) + m_failed;
        m_recorder.note(Tr::tr(
            "A hub's log has no sizes, and misses a server that runs all through it. Its times are taken as UTC."));
    }

private:
    using Kind = ServerEvents::Kind;

    double time() const { return parseTimestamp(m_time); }

    void add(Kind kind, QStringView user, QStringView server, double wait = 0)
    {
        m_recorder.addPerson(user);
        m_recorder.events.add(kind, time(), user, server, wait);
    }

    /// `name` is "ana", or "ana:gpu" for a named server.
    void addNamed(Kind kind, QStringView name, double wait = 0)
    {
        const qsizetype colon = name.indexOf(u':');
        add(kind, name.left(colon < 0 ? name.size() : colon), colon < 0 ? QStringView() : name.mid(colon + 1), wait);
    }

    void take(QStringView text)
    {
        if (text.isEmpty() || text.front().isDigit()) // Most lines are of requests, and begin with a status.
            return;
        const auto before = [&](QStringView words) { return text.left(std::max<qsizetype>(0, text.indexOf(words))); };
        if (text.startsWith(u"User ") && text.contains(u" seconds to start")) {
            const qsizetype took = before(u" seconds to start").lastIndexOf(u" took ");
            const std::optional<double> wait =
                took < 5 ? std::nullopt : plainDouble(before(u" seconds to start").mid(took + 6));
            if (wait >= 0 && wait < double(secondsPerDay)) {
                m_recorder.addWait(*wait);
                addNamed(Kind::Start, text.mid(5, took - 5), *wait);
            }
        } else if (text.startsWith(u"Removing user ")) {
            // Only this line comes with every kind of end, and names the server.
            static const QRegularExpression form(R"(^Removing user (.+) from proxy \(.*?/user/[^/]+/([^/]*)/?\))");
            if (const QRegularExpressionMatch parts = form.match(text.toString()); parts.hasMatch())
                add(Kind::Stop, parts.capturedView(1), QUrl::fromPercentEncoding(parts.captured(2).toUtf8()));
        } else if (text.startsWith(u"Unhandled error starting ") || text.contains(u"'s server failed to start in ") ||
                   text.contains(u"'s server never showed up at ")) {
            ++m_failed;
        } else if (text.startsWith(u"Cleaning up single-user servers")) {
            m_recorder.events.add(Kind::StopAll, time());
        } else if (const QStringView gone = before(u" appears to have stopped while the Hub was down");
                   !gone.isEmpty()) {
            addNamed(Kind::Stop, gone);
        } else if (const QStringView kept = before(u" still running"); !kept.isEmpty() && !kept.contains(u' ')) {
            addNamed(Kind::StillRunning, kept);
        }
    }

    HistoryRecorder& m_recorder;
    QString m_time;
    qint64 m_failed = 0;
};

} // namespace

bool readHubLog(TextSource& source, HistoryRecorder& recorder)
{
    if (!anyLineStarts(source.peekLines(1000), R"(.*\[[A-Z] \d{4}-\d\d-\d\d [\d:.]{12} JupyterHub )"))
        return false;
    HubLogReader(recorder).run(source);
    return true;
}

bool readEventLog(TextSource& source, HistoryRecorder& recorder)
{
    const QStringList head = source.peekLines(20);
    if (anyLineStarts(head, R"(.*binderhub\.jupyter\.org/launch)"))
        throw InputError(
            Tr::tr("these are requests to launch, which have no end and no size, and so tell of no stays"));
    if (!anyLineStarts(head, ".*/server-action") || !skipToJson(source))
        return false;
    const auto take = [&](const YamlNode& event, bool) {
        const QString& action = event[u"action"].text;
        if (!event[u"__schema__"].text.endsWith(u"/server-action") || (action != u"start" && action != u"stop"))
            return;
        onLine(event.line, [&] {
            // JupyterHub 5 ends its times in both an offset and a Z.
            const double time = parseTimestamp(QString(event[u"__timestamp__"].text).replace("+00:00Z", "Z"));
            recorder.addPerson(event[u"username"].text);
            recorder.events.add(action == u"start" ? ServerEvents::Kind::Start : ServerEvents::Kind::Stop, time,
                                event[u"username"].text, event[u"servername"].text);
        });
    };
    readJsonRecords(source, {.take = take});
    recorder.note(
        Tr::tr("An event log has no sizes, no waits and no failed starts, and no end for a server that died."));
    return true;
}

} // namespace nodefit
