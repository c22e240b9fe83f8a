#pragma once

#include "ui/tables/planmodel.h"

namespace nodefit {

/// The cells as tab-separated text, with typed ones in their exact spelling.
QString copiedText(const PlanModel& model, const QModelIndexList& cells);

struct PasteTarget {
    /// Where the first pasted row goes. Rows past the end of the table are added.
    int row;
    /// The columns that the pasted ones go to, in order. Computed ones swallow their cell.
    QList<int> columns;
    /// The cells that a single pasted value fills.
    QModelIndexList selection;
};

/// Applies tab-separated text as one undo step. If its first row holds column titles, they say what goes where.
std::optional<InputError> paste(const PlanModel& model, const QString& text, const PasteTarget& target);

} // namespace nodefit
