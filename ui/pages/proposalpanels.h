#pragma once

#include "ui/charts/chartpanel.h"
#include "ui/pages/documentpage.h"
#include "ui/tables/findingsview.h"
#include "ui/tables/resultview.h"
#include "ui/widgets/searchbox.h"

class QComboBox;
class QLabel;

// These are the tabs of the Buy page that look into the proposal.

namespace nodefit {

/// The drills as a grid of today against the proposal, above what blocks the current one.
class DrillsPanel : public DocumentPage {
    Q_OBJECT

public:
    explicit DrillsPanel(Document& document);

    ResultView& grid() const { return *m_grid; }
    FindingsView& blockers() const { return *m_blockers; }

protected:
    void refresh() override {}
    Result::Parts wantedParts() const override { return {Result::Part::Today, Result::Part::Rehearsal}; }
    void showResult() override;

private:
    void showBlockers();

    Card* m_card;
    ResultView* m_grid;
    QLabel* m_verdict;
    FindingsView* m_blockers;
    QList<QList<WordedFinding>> m_findings;
    QList<Drill> m_drills;
};

/// The savings, of which each can be taken alone.
class SavingsPanel : public DocumentPage {
    Q_OBJECT

public:
    explicit SavingsPanel(Document& document);

    ResultView& savings() const { return *m_table; }

protected:
    void refresh() override {}
    Result::Parts wantedParts() const override { return {Result::Part::Savings}; }
    void showResult() override;

private:
    void showCurrent();
    void take();

    QList<Saving> m_savings;
    Card* m_card;
    ResultView* m_table;
    QLabel* m_change;
    QAction* m_take;
};

/// The nodes with their pods, today and as proposed.
class NodesPanel : public DocumentPage {
    Q_OBJECT

public:
    explicit NodesPanel(Document& document);

protected:
    void refresh() override {}
    Result::Parts wantedParts() const override { return {Result::Part::Proposal, Result::Part::Alternative}; }
    void showResult() override;

private:
    QComboBox* m_namespace;
    ChartPanel* m_chart;
};

/// What each namespace and each workload costs.
class CostsPanel : public DocumentPage {
    Q_OBJECT

public:
    explicit CostsPanel(Document& document);

    ResultView& costs() const { return *m_table; }

protected:
    void refresh() override {}
    Result::Parts wantedParts() const override { return {Result::Part::Proposal, Result::Part::Alternative}; }
    void showResult() override;

private:
    Card* m_card;
    QComboBox* m_grouping;
    ResultView* m_table;
    SearchBox* m_search;
};

} // namespace nodefit
