#pragma once

#include "app/gui/patterns/pattern_run.h"
#include "app/gui/widgets/form.h"
#include "core/browse/pattern_outline.h"

namespace keyloom::gui {

/// The selected pattern, as the parts of its page read and change it. Copies are cheap.
class SelectedPattern {
public:
    explicit SelectedPattern(Document& document) : m_document(&document) {}

    Pattern get() const {
        return patternNamed(m_document->model(), m_document->chart(), m_document->subject().name);
    }
    void change(Model& model, const std::function<void(Pattern&)>& how) const {
        editPattern(model, m_document->chart(), m_document->subject().name, how);
    }
    /// One undo step.
    bool edit(const QString& title, const std::function<void(Pattern&)>& how) const {
        return m_document->edit(title, [&](Model& model) { change(model, how); });
    }

    /// `read` and `write` take the pattern.
    template <class Content, class Read, class Write>
    Binding<Content> bind(Read read, Write write) const {
        return {[*this, read] { return Content(std::invoke(read, get())); },
                [*this, write](Model& model, const Content& value) {
                    change(model, [&](Pattern& pattern) { write(pattern, value); });
                }};
    }
    template <class Content, class Owner>
    Binding<Content> operator()(Content Owner::* member) const {
        return bind<Content>(member,
                             [member](Pattern& pattern, const Content& value) { pattern.*member = value; });
    }

    /// A test for Form::Row::shownIf.
    std::function<bool()> is(const std::function<bool(const Pattern&)>& test) const {
        return [*this, test] { return test(get()); };
    }
    LineField::Names attributeNames() const {
        return [*this] { return qs(attributeNamesOf(m_document->chart(), get())); };
    }

private:
    Document* m_document;
};

void buildPatternPage(Form& form, const PatternStandings& standings, PatternRun& run);

/// Builds its rows on first need, and shows them while `shown` holds.
void addGroup(Form& form, const std::function<bool()>& shown, const std::function<void(Form&)>& build);
Form::Row addIndexChoice(Form& form, const QString& label, const QString& noIndex);
void addTrySection(Form& form, PatternRun& run);
void addPlanSection(Form& form, const PatternStandings& standings, PatternRun& run);
/// The plan's or the impact's lines in a box of that name, then the verdict and the findings.
void addStanding(Form& form, const PatternStandings& standings, const QString& name);

} // namespace keyloom::gui
