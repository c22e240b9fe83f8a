#pragma once

#include "core/fit/fit.h"

#include <variant>
#include <vector>

namespace nodefit {

struct MessageArgument;

/// Something to tell the user, as data. The table in core/present/sentences.cpp has the words for each key.
/// Arguments that those words do not use follow them, as sentences of their own. An empty message says nothing.
struct Message {
    Message() = default;
    template <class... Arguments>
    explicit Message(const char* key, Arguments... values);

    QString key;
    std::vector<MessageArgument> arguments;
    /// The names that stand before the sentence, such as a pool and a workload.
    QStringList subject;

    Message about(QStringList names) &&;
    bool isEmpty() const { return key.isEmpty(); }
    bool operator==(const Message& other) const;
};

struct Amount {
    Resource resource;
    qint64 value;

    bool operator==(const Amount&) const = default;
};

/// A list of which only the first few names are given.
struct SomeOf {
    QStringList names;

    bool operator==(const SomeOf&) const = default;
};

struct MessageArgument {
    std::variant<QString, qint64, Bytes, Amount, Message, QStringList, SomeOf, QList<Amount>, QList<Resource>,
                 QList<Obstacle>, QList<Message>>
        value;

    bool operator==(const MessageArgument&) const = default;
};

template <class... Arguments>
Message::Message(const char* key, Arguments... values) : key(QString::fromLatin1(key))
{
    arguments.reserve(sizeof...(values));
    (arguments.push_back({std::move(values)}), ...);
}

/// It passes on a text that has its words already.
Message plainMessage(const QString& text);

/// What one more copy of the workload would lack.
QList<Amount> shortfallOf(const Fit& fit);
/// The obstacles of a fit of none, or else its shortfall. It reads on from the workload's name.
Message whyNoneFits(const Fit& fit);

} // namespace nodefit
