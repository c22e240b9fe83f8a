#pragma once

#include "core/review/review.h"

namespace nodefit {

struct KeyFigure {
    QString value;
    QString meaning;
};

/// What a manager needs on the first page.
struct Brief {
    QList<KeyFigure> figures;
    QString proposal;
    /// At most three, the gravest first.
    QList<Finding> risks;
};

Brief briefOf(const Review& review);
} // namespace nodefit
