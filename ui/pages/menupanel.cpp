#include "ui/pages/menupanel.h"

#include "core/export/menutaking.h"
#include "core/present/menuoutput.h"
#include "ui/charts/menucharts.h"
#include "ui/dialogs/movedialog.h"
#include "ui/document/backgroundjob.h"
#include "ui/pages/settings.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/errorbubble.h"
#include "ui/widgets/layouts.h"

#include <QLayout>
#include <QSplitter>

#include <QMessageBox>

namespace nodefit {
namespace {

/// The advice is judged on the days that the search has not seen.
bool missesTarget(const MenuStudy& study, int row)
{
    const MenuSetting& setting = study.settings[row];
    return !study.meetsTarget(row == study.recommended ? setting.later : setting.whole);
}

} // namespace

MenuPanel::MenuPanel(Document& document, const QList<QAction*>& fileActions)
    : m_document(document), m_progress(new SearchProgress(document.resultJob(), {Result::Part::Menu})),
      m_figures(new FiguresView), m_remarks(new FindingsView),
      m_settings(new ResultView(tr("Settings that were tried"))), m_chart(new ChartPanel)
{
    auto* advice = new Card(tr("Guarantee and limit"));
    advice->addControl(m_progress);
    connect(m_progress, &SearchProgress::toggled, this, &MenuPanel::showResult);
    for (QAction* action : fileActions)
        advice->addButton(action);
    advice->layout()->addWidget(m_figures);
    advice->setBody(m_remarks);
    auto* tried = new Card(tr("Settings, over the whole record"));
    QWidget* target = settingEditor(document, harmSetting());
    target->setFixedWidth(fontMetrics().horizontalAdvance("0.888%") + 24);
    tried->addControl(mutedLabel(harmSetting().label, target));
    tried->addControl(target);
    tried->addGap();
    m_take = tried->addAction(tr("Take this setting"), this, &MenuPanel::take);
    tried->addButton(m_take);
    tried->setBody(m_settings);
    m_chart->addTabs({{tr("Cost and harm"), tr("Each setting that was tried. A click picks one")},
                      {tr("Fullest node"), tr("What its users want over time, under the picked setting")},
                      {tr("Peaks"), tr("How many stays peak at each size")}});

    QSplitter* above = splitter(Qt::Horizontal, {advice, m_chart});
    above->setSizes({5800, 4200});
    QSplitter* rows = splitter(Qt::Vertical, {above, tried});
    rows->setSizes({6200, 3800});
    fillWith(this, rows);
    connect(m_settings, &ResultView::currentRowChanged, this, &MenuPanel::showPicked);
    connect(m_settings, &ResultView::rowActivated, this, &MenuPanel::take);
    connect(m_chart, &ChartPanel::tabChanged, this, &MenuPanel::showPicked);
    connect(&m_chart->view(), &ChartView::rowChosen, m_settings, &ResultView::goTo);
}

void MenuPanel::showResult()
{
    m_progress->refresh();
    const ResultPart<MenuStudy>& part = m_document.result().menu;
    const bool isNew = std::exchange(m_study, part.value) != part.value;
    if (m_study && !isNew)
        return;
    m_settings->showListing(m_study ? settingListing(*m_study) : Listing(),
                            part.error ? QString() : tr("Replaying the use…"));
    if (m_study)
        m_settings->goTo(m_study->recommended.value_or(0));
    showPicked();
}

void MenuPanel::showPicked()
{
    const int row = m_study && m_settings->currentRow() < m_study->settings.size() ? m_settings->currentRow() : -1;
    m_take->setEnabled(row > 0);
    QList<WordedFinding> remarks;
    if (const std::optional<InputError>& error = m_document.result().menu.error)
        remarks.append({Severity::Error, {}, {}, asSentence(error->message())});
    else if (!m_study)
        remarks.append({Severity::Info, {}, {}, tr("Each setting is being tried on the measured use.")});
    for (const QString& text : row < 0 ? QStringList() : menuRemarks(*m_study, row)) {
        const bool misses = remarks.size() == 1 && m_study->recommended && missesTarget(*m_study, row);
        remarks.append({misses ? Severity::Warning : Severity::Info, {}, {}, text});
    }
    for (const QString& note : row < 0 || !m_document.result().usage ? QStringList() : m_document.result().usage->notes)
        remarks.append({Severity::Info, {}, {}, note});
    m_remarks->showFindings(remarks);
    m_figures->showFigures(row < 0 ? QList<KeyFigure>() : menuFigures(*m_study, row));
    const std::array charts{harmChart, fullestNodeChart, peakHistogram};
    m_chart->showChart({}, row < 0 ? std::nullopt : charts[m_chart->currentTab()](*m_study, row),
                       m_study ? tr("This needs a price for the pool.") : QString());
}

void MenuPanel::take()
{
    if (!m_take->isEnabled())
        return;
    const std::shared_ptr<const MenuStudy> study = m_study;
    const int row = m_settings->currentRow();
    const MenuSetting setting = study->settings[row];
    if (missesTarget(*study, row) &&
        QMessageBox::warning(this, tr("This setting misses the target"),
                             tr("In the record it harms more stays than the target allows. Take it all the same?"),
                             QMessageBox::Yes | QMessageBox::Cancel, QMessageBox::Cancel) != QMessageBox::Yes)
        return;
    const QString label = tr("take a setting from measured use");
    if (!study->record.workload.hub) {
        if (const auto error = m_document.edit(label, [&](Plan& plan) { takeIntoPlan(plan, setting); })) {
            ErrorBubble::showAt(m_settings, m_settings->rect(), error->cause());
            return;
        }
        announce(this, tr("%1. The plan's other choices stay as they are.").arg(describeSetting(setting)));
        emit taken({Section::Choices, 0, 0});
        return;
    }
    const auto takeWith = [&](const MoveConsent& consent) {
        const std::shared_ptr<const Repository> before = m_document.hubs().repository();
        Repository files = *before;
        Plan after = m_document.plan();
        const auto write = [&](Progress& progress) {
            after = takeIntoHub(files, after, *study, setting, consent, progress);
        };
        if (!runWithProgress(this, tr("Working…"), write) || before != m_document.hubs().repository())
            return;
        m_document.hubs().commit(label, files);
        std::ignore = m_document.edit(tr("add the new pool"), [&](Plan& plan) { plan.nodes = after.nodes; });
        announce(this, tr("%1. No file changes until you review and save.").arg(describeSetting(setting)));
        emit taken({Section::Hubs, 0});
    };
    attempt(this, tr("The setting cannot be written into the hub's files."), [&] { moveOrAsk(this, takeWith); });
}

} // namespace nodefit
