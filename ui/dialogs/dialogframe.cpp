#include "ui/dialogs/dialogframe.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QHBoxLayout>
#include <QObject>
#include <QPushButton>
#include <QSize>
#include <QVBoxLayout>
#include <QWidget>

namespace nodefit {

QPushButton* frameDialog(QDialog& dialog, const QString& title, QWidget* body, const QString& acceptText,
                         const QList<QWidget*>& options)
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* accept = buttons->addButton(acceptText, QDialogButtonBox::AcceptRole);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(&dialog);
    auto* row = new QHBoxLayout;
    column->addWidget(body, 1);
    column->addLayout(row);
    row->setSpacing(16);
    for (QWidget* option : options)
        row->addWidget(option);
    row->addWidget(buttons, 1);
    accept->setDefault(true);
    dialog.setWindowTitle(title);
    dialog.resize(QSize(1160, 620).boundedTo(dialog.parentWidget()->window()->size() * 0.92));
    return accept;
}

} // namespace nodefit
