#pragma once

#include <QByteArray>
#include <QMap>
#include <QString>

namespace nodefit {

/// Hands any bytes to one reader, and what that gives to all that would follow. A refusal is an InputError;
/// any other exception, such as for a result that cannot be read again, is a fault.
using ParserTrial = void (*)(const QByteArray&);

/// By the names of their folders in tests/fuzz/inputs.
const QMap<QString, ParserTrial>& parserTrials();

} // namespace nodefit
