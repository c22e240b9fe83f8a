#pragma once

#include "ui/tables/snapshotmodel.h"

#include <QTableView>

namespace nodefit {

class FindingsModel : public SnapshotModel {
public:
    enum { MessageColumn, FixColumn };

    using SnapshotModel::SnapshotModel;

    void show(const Snapshot& snapshot);
    const Finding& at(int row) const { return m_snapshot->findings[row]; }

    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : 2; }

private:
    QVariant cell(const QModelIndex& index, int role) const override;
    Snapshot m_snapshot;
};

/// The plan's findings. A click or Enter on a message goes to its place, and on its fix applies that.
class FindingsView : public QTableView {
    Q_OBJECT

public:
    explicit FindingsView(Document& document);

    void showSnapshot(const Snapshot& snapshot);

signals:
    void placeChosen(const nodefit::Place& place);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void choose(const QModelIndex& index);
    void fitVisibleRows();

    Document& m_document;
    FindingsModel* m_model;
    bool m_ignoreClick = false;
};

} // namespace nodefit
