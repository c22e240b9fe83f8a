#pragma once

#include "ui/tables/tablespec.h"

#include <QHeaderView>
#include <QPaintEvent>
#include <QSize>

namespace nodefit {

/// Column titles, with a second row above them if the columns have groups.
class GroupedHeader : public QHeaderView {
public:
    explicit GroupedHeader(QList<Column> columns);

    void setColumns(QList<Column> columns) { m_columns = std::move(columns); }
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int lineHeight() const { return fontMetrics().height() + 6; }

    QList<Column> m_columns;
};

} // namespace nodefit
