#include "tests/ui/user.h"

#include "core/formats/saving.h"
#include "ui/widgets/errorbubble.h"

#include <QAbstractButton>
#include <QAbstractItemModel>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QCoreApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QListView>
#include <QMimeData>
#include <QPointer>
#include <QSettings>
#include <QTest>
#include <QTimer>
#include <QUrl>

namespace nodefit {

User::User(const QString& planText)
{
    QSettings().clear();
    qApp->installEventFilter(this);
    if (!planText.isEmpty())
        saveFile(pathOf("plan.yaml"), planText.toUtf8());
    m_window = std::make_unique<MainWindow>();
    m_window->resize(1440, 900);
    m_window->start(planText.isEmpty() ? QStringList() : QStringList{pathOf("plan.yaml")});
    if (planText.isEmpty() && !document().isModified())
        document().openUntitled(loadPlan(TEST_DATA "plans/gke-research-hub.yaml"));
    settle();
}

void User::settle()
{
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    if (m_window->isVisible() && !QApplication::activeModalWidget() && !m_window->isActiveWindow()) {
        m_window->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
    }
}

void User::press(QKeyCombination keys)
{
    QTest::keyClick(m_window->windowHandle(), keys.key(), keys.keyboardModifiers());
    settle();
}

void User::type(const QString& text)
{
    for (const QChar letter : text)
        QTest::keyClicks(QApplication::focusWidget(), letter);
    settle();
}

void User::enter(QTableView& view, int row, const QString& column, const QString& text)
{
    click(view, cellAt(view, row, column));
    type(text);
    press(Qt::Key_Return);
}

void User::click(QTableView& view, const QModelIndex& index)
{
    view.scrollTo(index);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(index).center());
    settle();
}

void User::clickButton(const QWidget& parent, const QString& text)
{
    for (QAbstractButton* button : parent.findChildren<QAbstractButton*>()) {
        if (button->isVisible() && button->text().remove(u'&') == text) {
            QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
            settle();
            return;
        }
    }
    QFAIL(qPrintable("no button is called " + text));
}

void User::drop(const QStringList& paths)
{
    QMimeData data;
    QList<QUrl> urls;
    for (const QString& path : paths)
        urls.append(QUrl::fromLocalFile(path));
    data.setUrls(urls);
    QDragEnterEvent enter(QPoint(5, 5), Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(m_window.get(), &enter);
    QCoreApplication::sendEvent(m_window.get(), &drop);
    settle();
}

void User::trigger(const QString& text)
{
    for (QAction* action : m_window->findChildren<QAction*>()) {
        if (action->text().remove(u'&') == text) {
            action->trigger();
            settle();
            return;
        }
    }
    QFAIL(qPrintable("no action is called " + text));
}

void User::onDialog(const std::function<void(QDialog&)>& answer)
{
    m_answers.append(answer);
}

void User::onMessage(QMessageBox::StandardButton button)
{
    onDialog([this, button](QDialog& dialog) {
        const auto& box = dynamic_cast<QMessageBox&>(dialog);
        m_message = box.text();
        box.button(button)->click();
    });
}

void User::onFileDialog(const QString& path)
{
    onDialog([path](QDialog& dialog) {
        dialog.findChild<QListView*>("listView")->clearSelection();
        dynamic_cast<QFileDialog&>(dialog).findChild<QLineEdit*>("fileNameEdit")->setText(path);
        dialog.accept();
    });
}

QString User::complaint() const
{
    const auto* bubble = m_window->findChild<ErrorBubble*>();
    return bubble && bubble->isVisible() ? bubble->text() : QString();
}

bool User::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::Show)
        return false;
    if (const auto* view = qobject_cast<QTableView*>(watched);
        view && !view->model()->findChild<QAbstractItemModelTester*>())
        new QAbstractItemModelTester(view->model(), view->model());
    if (auto* dialog = qobject_cast<QDialog*>(watched);
        dialog && dialog->isWindow() && !dialog->inherits("QProgressDialog")) {
        if (m_answers.isEmpty())
            qFatal("a %s opened that the test did not expect", dialog->metaObject()->className());
        QTimer::singleShot(0, dialog, [dialog, answer = m_answers.takeFirst()] {
            const QPointer open(dialog);
            answer(*dialog);
            if (open && QTest::currentTestFailed())
                open->reject();
        });
    }
    return false;
}

QModelIndex cellAt(const QTableView& view, int row, const QString& column)
{
    const QAbstractItemModel& model = *view.model();
    for (int index = 0; index < model.columnCount(); ++index) {
        if (model.headerData(index, Qt::Horizontal).toString() == column)
            return model.index(row, index);
    }
    qFatal("no column is called %s", qPrintable(column));
}

QString textAt(const QTableView& view, int row, const QString& column)
{
    return cellAt(view, row, column).data().toString();
}

QStringList textsUnder(const QTableView& view, const QString& column)
{
    QStringList texts;
    for (int row = 0; row < view.model()->rowCount(); ++row)
        texts.append(textAt(view, row, column));
    return texts;
}

ExportPanel& User::exports()
{
    ExportPanel& panel = m_window->pages().showExports();
    if (!QTest::qWaitFor([&] { return !panel.isBusy(); }, 30'000))
        qFatal("the export does not end");
    return panel;
}

} // namespace nodefit
