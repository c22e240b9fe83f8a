#include "ui/pages/exportpanel.h"

#include "core/base/wording.h"
#include "core/planning/proposal.h"
#include "ui/dialogs/writebackdialog.h"
#include "ui/theme/theme.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/layouts.h"
#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QGuiApplication>
#include <QLabel>
#include <QLayout>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QToolButton>

namespace nodefit {

namespace {

bool mayReplaceIn(QWidget* parent, const QString& folder, const ExportFiles& files)
{
    const auto exists = [&](const ExportFile& file) { return QDir(folder).exists(file.name); };
    return std::ranges::none_of(files, exists) ||
           QMessageBox::question(parent, "nodefit",
                                 ExportPanel::tr("The folder has files of these names. Replace them?")) ==
               QMessageBox::Yes;
}

} // namespace

ExportPanel::ExportPanel(Document& document)
    : DocumentPage(document), m_card(new Card({})), m_part(new QComboBox), m_prefix(new QLineEdit), m_note(noteLabel()),
      m_preview(new QPlainTextEdit)
{
    m_part->setAccessibleName(tr("What to export"));
    m_part->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_part->setMinimumContentsLength(16);
    m_prefix->setAccessibleName(tr("Wrapper chart"));
    m_prefix->setPlaceholderText(tr("Wrapper chart"));
    m_prefix->setToolTip(tr("The keys that a wrapper chart puts above singleuser, such as jupyterhub"));
    m_prefix->setMaximumWidth(fontMetrics().horizontalAdvance("basehub.jupyterhub") + 16);
    m_preview->setAccessibleName(tr("Export preview"));
    m_preview->setReadOnly(true);
    m_preview->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_preview->setFrameShape(QFrame::NoFrame);
    m_preview->setAcceptDrops(false);
    m_preview->setFont(fixedFont(font()));
    m_preview->document()->setDocumentMargin(10);
    m_card->addControl(m_prefix);
    m_card->addControl(m_part);
    m_card->addButton(m_card->addAction(tr("Copy"), this, &ExportPanel::copy));
    m_card->addButton(m_card->addAction(tr("Save…"), this, &ExportPanel::save));
    m_into = m_card->addButton(m_card->addAction(tr("Write into…"), this, &ExportPanel::writeInto));
    m_card->layout()->addWidget(m_note);
    m_card->setBody(m_preview);
    fillWith(this, m_card);
    startAt(m_preview);
    connect(m_part, &QComboBox::activated, this, &ExportPanel::catchUp);
    connect(m_prefix, &QLineEdit::textChanged, this, &ExportPanel::catchUp);
    connect(&m_job, &BackgroundJob::failed, this, [this](const QString& cause) { showFiles({}, asSentence(cause)); });
}

void ExportPanel::showFormat(const ExportFormat& format)
{
    m_format = &format;
    m_preview->clear();
    catchUp();
}

void ExportPanel::offerParts()
{
    const Plan& plan = document().plan();
    const bool ofApps = m_format->options.contains("app");
    QStringList names{ofApps ? tr("All applications") : tr("All node types")};
    if (ofApps)
        std::ranges::transform(plan.spark, std::back_inserter(names), &SparkApp::name);
    else if (m_format->options.contains("node"))
        std::ranges::transform(plan.nodes, std::back_inserter(names), &Pool::name);
    const qsizetype current = names.indexOf(m_part->currentText());
    m_part->clear();
    m_part->addItems(names);
    m_part->setCurrentIndex(int(std::max<qsizetype>(0, current)));
    m_part->setVisible(names.size() > 2);
}

ExportOptions ExportPanel::options() const
{
    ExportOptions options{.prefix = m_prefix->text(), .proposal = document().result().proposal.value};
    if (m_part->currentIndex() > 0)
        (m_format->options.contains("app") ? options.app : options.node) = m_part->currentIndex() - 1;
    return options;
}

void ExportPanel::refresh()
{
    offerParts();
    m_card->setTitle(m_format->title);
    m_prefix->setVisible(m_format->options.contains("prefix"));
    m_into->setVisible(m_format->writesInto() && m_format->style != u"terraform");
    m_into->setToolTip(
        !m_format->isMenu()
            ? tr("Change only what differs in your own file")
            : tr("Replace the lines between \"# nodefit: begin\" and \"# nodefit: end\" in a file of yours"));
    for (QAction* action : m_card->actions())
        action->setEnabled(false);
    m_job.cancel();
    m_isStale = true;
}

Result::Parts ExportPanel::wantedParts() const
{
    return m_format->needsProposal() ? mainParts : Result::Parts();
}

void ExportPanel::showResult()
{
    if (DocumentPage::isBusy() || !std::exchange(m_isStale, false))
        return;
    const Result& result = document().result();
    if (m_format->needsProposal() && !result.proposal) {
        showFiles({}, result.proposal.error ? asSentence(result.proposal.error->message())
                                            : tr("The plan has no demand yet, and so no pools to export."));
        return;
    }
    m_job.start([this, evaluation = result.evaluation, format = m_format,
                 wanted = options()](Progress& /*progress*/, const BackgroundJob::Post& post) {
        post([this, files = format->write(*evaluation, wanted)] { showFiles(files, {}); });
    });
}

void ExportPanel::showFiles(const ExportFiles& files, const QString& note)
{
    constexpr qsizetype maxShownLetters = 60'000;
    m_files = files;
    const QString text = files.isEmpty() ? QString() : joined(files).text;
    const bool isCut = text.size() > maxShownLetters;
    m_note->setText(isCut ? tr("Only the beginning is shown. Copy and Save take it all.") : note);
    m_note->setVisible(!m_note->text().isEmpty());
    const int top = m_preview->verticalScrollBar()->value();
    m_preview->setPlainText(isCut ? text.first(text.lastIndexOf(u'\n', maxShownLetters) + 1) : text);
    m_preview->verticalScrollBar()->setValue(top);
    for (QAction* action : m_card->actions())
        action->setEnabled(!files.isEmpty());
}

void ExportPanel::copy()
{
    QGuiApplication::clipboard()->setText(joined(m_files).text);
    announce(this, tr("Copied: %1.").arg(m_format->title));
}

void ExportPanel::writeInto()
{
    attempt(this, tr("There is nothing to write."), [&] {
        if (!m_format->writesInto())
            throw InputError(Tr::tr("this export is a whole file; save it instead"));
        writeIntoFile(this, *m_format, *Snapshot(document().snapshot()), options());
    });
}

void ExportPanel::save()
{
    attempt(this, tr("The export was not saved."), [&] {
        const ExportFiles files = m_files;
        const QString name = files.first().name;
        const QString path =
            needFolder(files)
                ? askFolder(this, tr("Choose a folder for the export"))
                : askSavePath(this, tr("Export"), name, {m_format->title + " (*." + name.section(u'.', -1) + u')'});
        if (path.isEmpty() || (needFolder(files) && !mayReplaceIn(this, path, files)))
            return;
        saveExport(files, path, inputFilesOf(this));
        announce(this, tr("Saved %1.").arg(path));
    });
}

} // namespace nodefit
