#include "core/fit/message.h"

namespace nodefit {

Message Message::about(QStringList names) &&
{
    subject = std::move(names);
    return std::move(*this);
}

bool Message::operator==(const Message& other) const = default;

Message plainMessage(const QString& text)
{
    return Message("part.verbatim", text);
}

QList<Amount> shortfallOf(const Fit& fit)
{
    QList<Amount> amounts;
    for (const Resource resource : fit.limitedBy())
        amounts.append({resource, fit.shortfall[resource]});
    return amounts;
}

Message whyNoneFits(const Fit& fit)
{
    return fit.filtered.admits() ? Message("part.is-short", shortfallOf(fit))
                                 : Message("part.verbatim", fit.filtered.obstacles);
}

} // namespace nodefit
