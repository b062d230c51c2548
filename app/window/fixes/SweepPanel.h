#pragma once

#include "app/window/fixes/Variant.h"
#include "app/window/widgets/Section.h"
#include "core/analysis/Sweep.h"

class QComboBox;

namespace warplens::ui {

class Measuring;
class CostChart;

/// Charts the cost over a parameter's values or over block shapes, for the space of the selected access.
class SweepPanel : public Section {
    Q_OBJECT

public:
    SweepPanel(Session& session, Measuring& measuring);

    /// Sweeps a parameter, or "block". Returns whether the text has it.
    bool choose(const QString& name);
    /// Null while there is none for the text as it stands.
    CostChart* currentChart() const;
    /// These need that chart.
    const Sweep& shownSweep() const { return m_outcome->sweep; }
    QString caption() const;

    void offerChoices();

private:
    /// What decides the chart. Taking another of its own values leaves it the same.
    struct Subject {
        std::string text;
        SweepAxis axis;
        bool looksUpTimings = false;
        bool knowsRegisters = false; ///< ptxas counts them a moment after the first result, and occupancy needs them.

        bool operator==(const Subject&) const = default;
    };

    struct Outcome {
        Sweep sweep;
        std::vector<Variant> variants; ///< For each point, if there are timings to look up.
    };

    void follow();
    void listChoices();
    std::optional<SweepAxis> chosenAxis() const;
    void start();
    void showOutcome();
    void markCurrent();
    void take(int point);
    void measure();

    Session& m_session;
    Measuring& m_measuring;
    QComboBox* m_choice;
    QPushButton* m_measure;
    QLabel* m_caption;
    CostChart* m_chart = nullptr; ///< Made when first needed, as it takes a while.
    QStringList m_names;          ///< Those of the choices.
    Space m_space = Space::Shared;
    std::optional<Subject> m_subject;
    std::shared_ptr<const Outcome> m_outcome;
    QTimer m_delay;
    Job m_job;
};

} // namespace warplens::ui
