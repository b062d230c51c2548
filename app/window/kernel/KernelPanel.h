#pragma once

#include "app/window/model/Session.h"
#include "app/window/widgets/Section.h"

class QComboBox;

namespace warplens::ui {

class ArgumentForm;

/// Which kernel of the text is analysed, in which mode, and with what arguments. It hides while the text is a fragment.
class KernelPanel : public Section {
    Q_OBJECT

public:
    explicit KernelPanel(Session& session, QWidget* parent = nullptr);

    const QStringList& kernels() const { return m_kernels; }
    void chooseMode(Mode mode);
    void showKernelList();

signals:
    void kernelsChanged();

private:
    void findKernels();
    void chooseKernel();
    void showState();

    Session& m_session;
    QPushButton* m_written;
    QPushButton* m_compiled;
    QPushButton* m_fold;
    QComboBox* m_list;
    ArgumentForm* m_form;
    QStringList m_kernels;
    std::optional<bool> m_showsForm; ///< Undecided until the user chooses, or an argument is missing.
    QTimer m_slowness;
    QTimer m_searchDelay;
    Job m_search;
};

} // namespace warplens::ui
