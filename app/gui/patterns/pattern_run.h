#pragma once

#include "app/gui/patterns/pattern_standings.h"
#include "core/browse/preview.h"

namespace keyloom::gui {

/// Runs the pattern that was last selected, again after every edit. It goes on while other things are
/// selected, so that a key or a record can be changed with the answer in view.
class PatternRun : public QObject {
    Q_OBJECT

public:
    PatternRun(Document& document, const PatternStandings& standings);

    /// Empty for none.
    const std::string& name() const { return m_name; }
    bool isSelected() const { return m_document.subject() == Subject::ofPattern(m_name); }
    /// Null for a write, or until it is planned. Like the preview, it may be an edit behind.
    const PlannedPattern* planned() const { return m_standings.of(m_name).planned; }
    const std::shared_ptr<const Preview>& preview() const { return m_preview; }
    /// The store that the plan can be run on. Null while one of them is behind the other.
    std::shared_ptr<const ItemStore> store() const;

    /// Selects the pattern, and runs it even if it was selected already.
    void choose(const std::string& name);
    void stop();

    /// Each pattern keeps what was typed for it while the model is open.
    const TypedParameters& typed() const;
    void setValue(const std::string& parameter, const std::string& text);
    void forgetValues();

Q_SIGNALS:
    /// The user chose a pattern or a value, and so wants to see the answer.
    void asked();
    void changed();

private:
    void followSelection();
    void followModel();
    void followItems();
    void ask();
    void run();
    void deliver(std::shared_ptr<const Preview> preview);

    Document& m_document;
    const PatternStandings& m_standings;
    LatestJob m_job;
    std::string m_name;
    /// The model in which the pattern has that name.
    Document::Snapshot m_model;
    std::map<std::string, TypedParameters> m_typed;
    std::weak_ptr<const ItemStore> m_ranOn;
    std::shared_ptr<const Preview> m_preview;
};

/// What stands in for a run that the user cancelled.
std::shared_ptr<const Preview> cancelledPreview();

} // namespace keyloom::gui
