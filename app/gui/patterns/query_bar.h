#pragma once

#include "app/gui/patterns/pattern_run.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace keyloom::gui {

class LineField;
class MarkedNote;
class RowList;
class SamplesPanel;

/// The strip above the items. It shows what the running pattern asked and got, and marks those rows. Typing
/// in it runs that text instead, on the table or index on show.
class QueryBar : public QFrame {
    Q_OBJECT

public:
    QueryBar(Document& document, PatternRun& run, SamplesPanel& samples);

    PatternRun& patternRun() const { return m_run; }
    /// Shows the items, and selects the text to be typed over.
    void startTyping();
    /// With no query to save, it asks for one.
    void saveAsPattern();

Q_SIGNALS:
    /// The new pattern is selected.
    void saved();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void layOut();
    /// And not a finding's example.
    bool showsSamples() const;
    bool canSave() const;
    void followPattern();
    void followItems();
    void runTyped(bool reveal);
    void dropTyped();
    /// Back from typed text to the pattern, or from the pattern to nothing.
    void dismiss();
    void present();
    void presentNote(const Preview* preview);
    void revealRows(const Preview& preview);
    const std::shared_ptr<const Preview>& shown() const {
        return m_isTyped ? m_typedResult : m_run.preview();
    }

    Document& m_document;
    PatternRun& m_run;
    SamplesPanel& m_samples;
    QLabel* m_pattern;
    LineField* m_field;
    QLabel* m_returned;
    QLabel* m_dropped;
    QLabel* m_units;
    QPushButton* m_dismiss;
    MarkedNote* m_note;
    QPushButton* m_save;
    RowList* m_strays;
    LatestJob m_job;
    bool m_isTyped = false;
    std::shared_ptr<const Preview> m_typedResult;
    /// The result that the items were last scrolled to.
    std::shared_ptr<const Preview> m_revealed;
};

} // namespace keyloom::gui
