#include "ui/dialogs/importdialog.h"

#include "core/base/wording.h"
#include "core/import/importcommands.h"
#include "core/import/importpreview.h"
#include "core/import/inventoryreader.h"
#include "core/planfile/codecs.h"
#include "ui/dialogs/dialogframe.h"
#include "ui/document/backgroundjob.h"
#include "ui/tables/resultview.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/emptystate.h"
#include "ui/widgets/errorbubble.h"
#include "ui/widgets/layouts.h"

#include "core/present/importoutput.h"
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QGuiApplication>
#include <QItemSelectionModel>
#include <QKeySequence>
#include <QLayout>
#include <QPushButton>
#include <QSet>
#include <QStackedWidget>
#include <QTimer>

namespace nodefit {
namespace {

class ImportDialog : public QDialog {
public:
    ImportDialog(QWidget* parent, Document& document, bool hasMenu) : QDialog(parent), m_document(document)
    {
        m_stack->addWidget(emptyState());
        m_stack->addWidget(preview());
        m_import = frameDialog(*this, Tr::tr("Import"), m_stack, Tr::tr("Import"), {m_ladder, m_anew, m_language});
        m_language->setAccessibleName(Tr::tr("Language"));
        m_language->addItems(QStringList{Tr::tr("Which language is it in?")} + languageCodec().words);
        m_language->hide();
        connect(m_language, &QComboBox::activated, this, &ImportDialog::refresh);
        m_ladder->setChecked(!hasMenu);
        // An example that nobody has touched is not worth adding to.
        m_anew->setChecked(document.isUntouchedExample());
        m_import->setEnabled(false);
        setAcceptDrops(true);
        for (const QCheckBox* box : {m_anew, m_ladder})
            connect(box, &QCheckBox::toggled, this, &ImportDialog::refresh);
        connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ImportDialog::countSelected);
        addAction(Tr::tr("Paste"), QKeySequence::Paste, this, &ImportDialog::pasteClipboard);
    }

    /// False, after a message, if nothing came of it.
    bool read(const QStringList& paths, const QString& text)
    {
        Inventory inventory = m_inventory;
        const auto work = [&](Progress& progress) {
            inventory = takeInventory(paths, progress, inventory);
            try {
                if (TextSource source(text); paths.isEmpty())
                    addToInventory(source, inventory);
            } catch (const InputError& error) {
                throw error.inFile(Tr::tr("The pasted text"));
            }
        };
        bool isRead = false;
        attempt(isVisible() ? this : parentWidget(), Tr::tr("Nothing was imported, and the plan is as it was."),
                [&] { isRead = runWithProgress(isVisible() ? this : parentWidget(), Tr::tr("Reading…"), work); });
        if (!isRead)
            return false;
        const auto isForHub = [](const Pool& host) {
            return host.placement.labels.contains("hub.jupyter.org/node-purpose");
        };
        if (m_inventory.records == 0 && (!inventory.podGroups.isEmpty() || !inventory.workloads.isEmpty()))
            m_ladder->setChecked(m_ladder->isChecked() && std::ranges::any_of(inventory.hosts, isForHub));
        m_inventory = inventory;
        m_hasPastedText |= paths.isEmpty();
        if (m_inventory.hosts.isEmpty() && m_inventory.listed.isEmpty())
            m_anew->setChecked(false);
        m_stack->setCurrentIndex(1);
        refresh();
        return true;
    }

    void accept() override
    {
        ImportPreview chosen = m_preview;
        chosen.items.clear();
        for (const int row : m_table->selectedRows())
            chosen.items.append(m_preview.items[row]);
        const auto change = [&](Plan& plan) {
            plan = basePlan();
            chosen.applyTo(plan, m_ladder->isChecked());
            // So that node types can be ranked for it at once.
            if (!hasDemand(plan) && plan.spark.size() == 1 && !m_inventory.spark.isEmpty())
                plan.demand.append({plan.spark.first().name, {}, 1});
        };
        const std::optional<InputError> error =
            m_hasPastedText ? m_document.edit(Tr::tr("import"), change) : m_document.takeIn(Tr::tr("import"), change);
        if (error) {
            ErrorBubble::showAt(m_import, m_import->rect(), error->cause());
            return;
        }
        if (!m_inventory.hosts.isEmpty())
            m_document.attach(&Attachments::knownHosts, m_inventory.hosts);
        emit m_document.filled();
        // With a cluster and what runs on it, the answer is the proposal.
        const bool isWhole =
            !m_inventory.hosts.isEmpty() &&
            std::ranges::any_of(chosen.items, [](const ImportItem& item) { return item.demand > 0; }) &&
            !m_ladder->isChecked();
        emit m_document.placeWanted(isWhole ? Place{Section::Demand, 0} : chosen.placeIn(m_document.plan()));
        announce(this, Tr::tr("Imported %1.").arg(Tr::tr("%n row(s)", nullptr, int(chosen.items.size()))));
        QDialog::accept();
    }

protected:
    void dragEnterEvent(QDragEnterEvent* event) override
    {
        event->setAccepted(!localFiles(*event->mimeData()).isEmpty());
    }
    void dropEvent(QDropEvent* event) override
    {
        QTimer::singleShot(0, this, [this, paths = localFiles(*event->mimeData())] { read(paths, {}); });
    }

private:
    QWidget* emptyState()
    {
        auto* card = new EmptyState(
            Tr::tr("Start from the real cluster"),
            Tr::tr(
                "Run one of these, then choose, drop or paste its output. Only sizes, names, placement and prices are "
                "kept. Your own job files and pool definitions work too, and so does a CSV with the columns name, cpu, "
                "memory and price."));
        card->addCommands(importCommands(m_document.plan()));
        card->addChoice(Tr::tr("Choose &files…"), [this] { chooseFiles(); });
        card->addChoice(Tr::tr("&Paste"), [this] { pasteClipboard(); });
        card->setFocus();
        return card;
    }

    QWidget* preview()
    {
        m_card->addButton(m_card->addAction(Tr::tr("Add files…"), this, &ImportDialog::chooseFiles));
        m_card->addButton(m_card->addAction(Tr::tr("All"), m_table, &QTableView::selectAll));
        m_card->addButton(m_card->addAction(Tr::tr("None"), m_table, &QTableView::clearSelection));
        m_card->setBody(m_table);
        m_card->layout()->addWidget(m_notes);
        m_table->pickWithTicks();

        return m_card;
    }

    void chooseFiles()
    {
        if (const QStringList paths = askOpenPaths(
                this, Tr::tr("Import"),
                Tr::tr("Dumps and lists (*.json *.yaml *.yml *.txt *.conf *.hcl *.nomad *.csv *.tsv *.gz)"));
            !paths.isEmpty())
            read(paths, {});
    }
    void pasteClipboard() { read({}, QGuiApplication::clipboard()->text()); }

    Plan basePlan() const { return m_anew->isChecked() ? Plan() : m_document.plan(); }

    void refresh()
    {
        if (m_inventory.records == 0)
            return;
        m_language->setVisible(!m_inventory.sparkWithoutLanguage.isEmpty());
        m_inventory.assumeLanguage(SparkLanguage(std::max(0, m_language->currentIndex() - 1)));
        QSet<QString> unticked;
        for (const ImportItem& item : std::as_const(m_preview.items))
            unticked.insert(item.name());
        for (const int row : m_table->selectedRows())
            unticked.remove(m_preview.items[row].name());
        QString hint;
        try {
            ImportPreview preview;
            runWithProgress(this, Tr::tr("Matching with the plan…"), [&, plan = basePlan()](Progress&) {
                preview = previewImport(m_inventory, plan, m_document.attachments().knownHosts);
            });
            m_preview = preview;
        } catch (const InputError& error) {
            m_preview = {};
            hint = asSentence(error.cause());
        }

        m_table->showListing(importListing(m_preview, basePlan()), hint);
        m_ladder->setVisible(std::ranges::any_of(m_preview.items, [](const ImportItem& item) {
            const Pool* pool = std::get_if<Pool>(&item.record);
            return pool && item.replaces < 0 && pool->scheduler() == Scheduler::Kubernetes;
        }));
        m_notes->setText((m_preview.notes + QStringList{m_ladder->isChecked() ? m_preview.ladderNote() : QString()})
                             .join(u'\n')
                             .trimmed());
        QList<int> ticked;
        for (int row = 0; row < m_preview.items.size(); ++row) {
            if (!unticked.contains(m_preview.items[row].name()))
                ticked.append(row);
        }
        m_table->selectRows(ticked);
        m_table->setFocus();
        countSelected();
    }

    void countSelected()
    {
        const qsizetype count = m_table->selectedRows().size();
        const bool lacksLanguage = !m_inventory.sparkWithoutLanguage.isEmpty() && m_language->currentIndex() == 0;
        m_card->setTitle(lacksLanguage ? Tr::tr("Spark's settings do not say their language: pick it below")
                                       : Tr::tr("%1 of %2 ticked").arg(count).arg(m_preview.items.size()));
        m_import->setEnabled(count > 0 && !lacksLanguage);
    }

    Document& m_document;
    Inventory m_inventory;
    bool m_hasPastedText = false;
    ImportPreview m_preview;
    QStackedWidget* m_stack = new QStackedWidget;
    Card* m_card = new Card({});
    ResultView* m_table = new ResultView(Tr::tr("What will be imported"));
    QLabel* m_notes = noteLabel();
    QCheckBox* m_ladder = new QCheckBox(Tr::tr("Give new nodes a &ladder of memory choices"));
    QCheckBox* m_anew = new QCheckBox(Tr::tr("&Replace all that the plan has"));
    QComboBox* m_language = new QComboBox;
    QPushButton* m_import = nullptr;
};

} // namespace

void importInto(QWidget* parent, Document& document, const QStringList& paths, const QString& text, bool withHubValues)
{
    ImportDialog dialog(parent, document, withHubValues || !document.plan().hubs.isEmpty());
    if ((paths.isEmpty() && text.isEmpty()) || dialog.read(paths, text))
        dialog.exec();
}

} // namespace nodefit
