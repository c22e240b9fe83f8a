#pragma once

#include "core/base/progress.h"

#include <QObject>
#include <QString>
#include <QThreadPool>

#include "core/planfile/fields.h"
#include <functional>
#include <memory>

class QWidget;

namespace nodefit {

/// Runs `work` on another thread, and shows its progress if it takes long. The window repaints meanwhile, but takes
/// no input. False if the user cancelled; what `work` throws is thrown again here.
bool runWithProgress(QWidget* parent, const QString& label, const std::function<void(Progress&)>& work);

/// Work that follows an edit waits this many milliseconds, which leaves the processor to the page while a slider is
/// dragged.
inline constexpr int pauseAfterEdit = 120;

/// Work on another thread, of which only the latest is wanted.
class BackgroundJob : public QObject {
    Q_OBJECT

public:
    /// Has something run on the window's thread, unless the work is no longer wanted by then.
    using Post = std::function<void(std::function<void()>)>;

    BackgroundJob() { m_pool.setMaxThreadCount(1); }
    ~BackgroundJob() override;

    /// Cancels the work before it. `work` must touch nothing but its own copies.
    void start(const std::function<void(Progress&, const Post&)>& work);
    void cancel();
    double fraction() const { return m_progress ? m_progress->fraction() : 0; }
    bool isRunning() const { return m_progress != nullptr; }

signals:
    void runningChanged(bool running);
    /// The work threw.
    void failed(const QString& cause);

private:
    QThreadPool m_pool;
    std::shared_ptr<Progress> m_progress;
};

} // namespace nodefit
