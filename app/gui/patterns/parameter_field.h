#pragma once

#include "app/gui/patterns/pattern_run.h"
#include "app/gui/widgets/line_field.h"

class QLabel;

namespace keyloom::gui {

/// The value to try for the running pattern's parameter at one position. It offers the samples' values.
class ParameterField : public LineField {
public:
    ParameterField(Document& document, PatternRun& run, std::size_t position);

    /// To be placed under the field.
    QLabel* refusalLabel() const { return m_refusal; }
    /// Shows the value in use, unless another is being typed.
    void follow();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void offer(const QString& typed);

    Document& m_document;
    PatternRun& m_run;
    std::size_t m_position;
    /// Whose value the field holds.
    std::string m_pattern;
    std::string m_parameter;
    QLabel* m_refusal;
    QCompleter* m_values;
    LatestJob m_job;
};

} // namespace keyloom::gui
