#pragma once

#include "ui/document/document.h"

#include <QFileSystemWatcher>
#include <QTimer>
#include <QWidget>

namespace nodefit {

/// Follows the plan's file: reloads it when another program changes it, or asks if there are unsaved changes.
class FileWatch : public QObject {
    Q_OBJECT

public:
    FileWatch(Document& document, QWidget* window);

private:
    void watch();
    void look();

    Document& m_document;
    QWidget* m_window;
    QFileSystemWatcher m_watcher;
    QTimer m_pause;
};

} // namespace nodefit
