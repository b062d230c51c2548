#pragma once

#include "app/window/fixes/Variant.h"
#include "app/window/widgets/Section.h"

class QGridLayout;

namespace warplens::ui {

class Measuring;

/// The figures of a pinned text beside those of the text as it stands, predicted and measured.
class BaselinePanel : public Section {
    Q_OBJECT

public:
    struct Row {
        QString name;
        QString pinned;
        QString now;
        bool isHeading = false;

        bool operator==(const Row&) const = default;
    };

    BaselinePanel(Session& session, Measuring& measuring);

    /// Makes the text as it stands the baseline.
    void pin();
    void unpin();
    bool isPinned() const { return m_source.has_value(); }
    const Source& pinnedSource() const { return m_source.value(); }
    const std::vector<Row>& rows() const { return m_rows; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Side {
        std::shared_ptr<const Kernel> kernel;
        Variant variant;
    };

    void analyse(Job& job, std::optional<Side>& side);
    void follow();
    void showRows();
    std::vector<Row> predictedRows() const;
    std::vector<Row> measuredRows() const;

    Session& m_session;
    Measuring& m_measuring;
    std::optional<Source> m_source;
    std::optional<Side> m_pinned;
    std::optional<Side> m_now;
    std::vector<Row> m_rows;
    QWidget* m_content;
    QGridLayout* m_table;
    QPushButton* m_unpin;
    QPushButton* m_peek;
    QTimer m_delay;
    Job m_pinnedJob;
    Job m_nowJob;
};

} // namespace warplens::ui
