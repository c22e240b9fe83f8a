#include "ui/widgets/completions.h"

#include <QCompleter>
#include <QHeaderView>
#include <QStandardItemModel>
#include <QTreeView>

namespace nodefit {

void offerCompletions(QLineEdit& line, const QStringList& suggestions, const std::function<void()>& finish)
{
    auto* model = new QStandardItemModel(&line);
    for (const QString& suggestion : suggestions) {
        auto* description = new QStandardItem(suggestion.section(u'\t', 1));
        description->setForeground(line.palette().placeholderText());
        model->appendRow({new QStandardItem(suggestion.section(u'\t', 0, 0)), description});
    }
    auto* list = new QTreeView;
    auto* completer = new QCompleter(model, &line);
    completer->setPopup(list);
    completer->setFilterMode(Qt::MatchContains);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    completer->setMaxVisibleItems(12);
    const int letter = line.fontMetrics().averageCharWidth();
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    list->setColumnWidth(0, 26 * letter);
    list->setMinimumWidth((suggestions.first().contains(u'\t') ? 70 : 30) * letter);
    line.setCompleter(completer);
    // The open list takes the keys, so the table would not hear of Enter.
    QObject::connect(&line, &QLineEdit::returnPressed, &line, [&line, list, finish] {
        if (list->isVisible() && !list->currentIndex().isValid())
            QMetaObject::invokeMethod(&line, finish, Qt::QueuedConnection);
    });
    QObject::connect(completer, qOverload<const QString&>(&QCompleter::activated), &line, finish, Qt::QueuedConnection);
}

} // namespace nodefit
