#include "core/io/inputerror.h"
#include "tests/support/parsers.h"

using namespace nodefit;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name for it.
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size)
{
    static const ParserTrial trial = parserTrials().value(qEnvironmentVariable("NODEFIT_READER"));
    if (!trial)
        qFatal("NODEFIT_READER must be one of: %s", qPrintable(parserTrials().keys().join(u' ')));
    try {
        trial(QByteArray(data, qsizetype(size)));
    } catch (const InputError& error) {
        if (error.cause().isEmpty())
            qFatal("a refusal without a cause");
    }
    return 0;
}
