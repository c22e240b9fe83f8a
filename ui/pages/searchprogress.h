#pragma once

#include "ui/document/resultjob.h"

#include <QWidget>

class QProgressBar;
class QToolButton;

namespace nodefit {

/// Shows how far the search for some parts of the result has come, and lets the user stop it and start it again.
class SearchProgress : public QWidget {
    Q_OBJECT

public:
    SearchProgress(ResultJob& job, Result::Parts parts);

    /// It then keeps itself up to date for as long as the search runs.
    void refresh();

signals:
    /// The user has stopped the search, or started it again.
    void toggled();

private:
    ResultJob& m_job;
    Result::Parts m_parts;
    QProgressBar* m_bar;
    QToolButton* m_button;
    QTimer m_poll;
};

} // namespace nodefit
