#pragma once

#include "app/gui/findings/findings_list.h"

namespace keyloom::gui {

class NoticeBar;
class SamplesPanel;

/// The list of findings, and what can be done with the current one.
class FindingsPanel : public QWidget {
    Q_OBJECT

public:
    using Request = FindingsList::Request;

    FindingsPanel(Document& document, Findings& findings, SamplesPanel& samples);

    FindingsList& list() const { return *m_list; }
    /// Takes the keyboard and chooses the next finding, or with -1, the previous.
    void step(int by);
    /// For the current finding. Asking for its example again hides that, and accepting it again takes that
    /// back.
    void serve(Request request);
    /// Adds the example on show, or else the current finding's, to the samples.
    void keepExample();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Null, with a notice that says so, if there is none.
    const Finding* current();
    void showExample(const Finding& finding);
    void hideExample();
    void offerFixes(std::size_t row);
    void toggleAcceptance(const Finding& finding);

    Document& m_document;
    Findings& m_findings;
    SamplesPanel& m_samples;
    FindingsList* m_list;
    NoticeBar* m_exampleBar;
    /// The finding whose example is on show.
    std::optional<Finding> m_shown;
    LatestJob m_job;
};

} // namespace keyloom::gui
