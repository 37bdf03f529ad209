#include "app/gui/patterns/pattern_page.h"

#include "app/gui/inspector/pages.h"
#include "core/edit/naming.h"
#include "core/plan/written_plan.h"

namespace keyloom::gui {
namespace {

using Names = std::vector<std::string>;

void addOrder(Form& form) {
    const SelectedPattern pattern(form.document());
    const Document& document = form.document();
    form.addChoice(Form::tr("Order by"), pattern.bind<std::string>(&Pattern::orderBy, setOrder),
                   [&document, pattern] {
                       const Pattern shown = pattern.get();
                       Names names = attributeNamesOf(document.chart(), shown);
                       // It may be a key, or an attribute that only the samples have.
                       if (!shown.orderBy.empty())
                           addOnce(names, shown.orderBy);
                       return choicesOf(names, Form::tr("any order"));
                   });
    const auto isOrdered = pattern.is([](const Pattern& each) {
        return !each.orderBy.empty() || each.descending || each.range != Range::None;
    });
    form.addCheck(Form::tr("Descending"), pattern(&Pattern::descending)).shownIf(isOrdered);
    form.addChoice(Form::tr("Range"), pattern(&Pattern::range),
                   {Form::tr("All of them"), Form::tr("Between from and to"), Form::tr("From a value on"),
                    Form::tr("After a value"), Form::tr("Up to a value"), Form::tr("Before a value"),
                    Form::tr("With a prefix")})
        .shownIf(isOrdered)
        .help(Form::tr("Bounds the ordering attribute by further parameters."));
}

Form::Row addRecordCondition(Form& form, const QString& label, std::string Pattern::* member) {
    const SelectedPattern pattern(form.document());
    return form.addCondition(label, pattern(member), pattern.attributeNames());
}

void addCommonFields(Form& form) {
    const Document& document = form.document();
    const SelectedPattern pattern(form.document());
    const auto writes = pattern.is(&Pattern::isWrite);
    const auto isLink = [&document] {
        return findNamed(document.model().links, document.subject().name) != nullptr;
    };
    form.addHeading(Form::tr("Access pattern"));
    addNameField(form, renamePattern);
    form.addChoice(Form::tr("Kind"), pattern.bind<PatternKind>(kindOf, setKind),
                   {Form::tr("Read"), Form::tr("Put"), Form::tr("Update"), Form::tr("Delete")})
        .shownIf(std::not_fn(isLink));
    form.addNames(Form::tr("Returns"), pattern(&Pattern::returns),
                  [&document] { return qs(namesOf(document.chart().entries)); })
        .shownIf(std::not_fn(writes))
        .placeholder(Form::tr("one or more entities"));
    form.addChoice(Form::tr("Entity"), pattern.bind<std::string>(&Pattern::written, setWrittenEntity),
                   [&document] { return choicesOf(namesOf(document.model().entities)); })
        .shownIf(writes);
    form.addNames(Form::tr("Given"),
                  pattern.bind<Names>([](const Pattern& each) { return each.given.value_or(Names()); },
                                      [](Pattern& each, const Names& names) { each.given = names; }),
                  pattern.attributeNames())
        .placeholder(Form::tr("nothing"))
        .help(Form::tr("The attributes whose values the caller knows."));
    addRecordCondition(form, Form::tr("Where"), &Pattern::where)
        .shownIf(std::not_fn(writes))
        .placeholder(Form::tr("no further condition"));
    addGroup(form, std::not_fn(writes), addOrder);
    form.addNames(Form::tr("Sets"), pattern(&Pattern::sets), pattern.attributeNames())
        .shownIf(pattern.is([](const Pattern& each) { return !each.update.empty() || !each.sets.empty(); }))
        .placeholder(Form::tr("attributes that it changes"));
    form.addNames(Form::tr("Adds to"), pattern(&Pattern::adds), pattern.attributeNames())
        .shownIf(pattern.is([](const Pattern& each) { return !each.update.empty() || !each.adds.empty(); }))
        .placeholder(Form::tr("attributes that it increments"));
    form.addAmount(Form::tr("Calls a month"), pattern(&Pattern::perMonth));
}

void addFurtherReadFields(Form& form) {
    const Document& document = form.document();
    const SelectedPattern pattern(form.document());
    form.addHeading(Form::tr("More"));
    form.addCount(Form::tr("Limit"), pattern(&Pattern::limit)).placeholder(Form::tr("none"));
    form.addNames(Form::tr("Attributes needed"), pattern(&Pattern::select), pattern.attributeNames())
        .placeholder(Form::tr("all"));
    form.addChoice(Form::tr("With the parent"), pattern(&Pattern::with),
                   [&document] { return choicesOf(namesOf(document.model().entities), Form::tr("none")); })
        .help(Form::tr("The parent's one record comes first, in the same request."));
    form.addChoice(Form::tr("Then, for each result"), pattern(&Pattern::then), [&document] {
        return choicesOf(followersFor(document.model(), document.subject().name), Form::tr("nothing"));
    });
    addIndexChoice(form, Form::tr("Plan only on"), Form::tr("the table or any index"))
        .shownIf(std::not_fn(pattern.is(hasWrittenPlan)));
    form.addCheck(Form::tr("Strongly consistent"), pattern(&Pattern::consistent));
    form.addCheck(Form::tr("Accept a Scan"), pattern(&Pattern::scan));
    form.addAmount(Form::tr("Items a call"), pattern(&Pattern::results))
        .placeholder(Form::tr("from the counts"));
}

void addWriteSections(Form& form, const PatternStandings& standings) {
    const Document& document = form.document();
    const SelectedPattern pattern(form.document());
    form.addHeading(Form::tr("Impact"));
    addStanding(form, standings, Form::tr("Impact"));
    form.addHeading(Form::tr("More"));
    addRecordCondition(form, Form::tr("Condition"), &Pattern::condition).placeholder(Form::tr("none"));
    form.addAmount(Form::tr("Items a call"), pattern(&Pattern::times)).placeholder("1");
    form.addText(Form::tr("Transaction"), pattern(&Pattern::transaction), LineField::Syntax::Plain,
                 [&document] { return qs(transactionNames(document.model())); })
        .placeholder(Form::tr("none"))
        .help(Form::tr("Writes with the same name here go together."));
}

} // namespace

void addGroup(Form& form, const std::function<bool()>& shown, const std::function<void(Form&)>& build) {
    form.addRepeated([shown] { return shown() ? 1 : 0; },
                     [build](Form& group, std::size_t) { build(group); });
}

Form::Row addIndexChoice(Form& form, const QString& label, const QString& noIndex) {
    const Document& document = form.document();
    const SelectedPattern pattern(form.document());
    return form.addChoice(label, pattern(&Pattern::index), [&document, pattern, noIndex] {
        return choicesOf(namesOf(document.model().tables[tableOf(document.chart(), pattern.get())].indexes),
                         noIndex);
    });
}

void buildPatternPage(Form& form, const PatternStandings& standings, PatternRun& run) {
    const SelectedPattern pattern(form.document());
    const auto writes = pattern.is(&Pattern::isWrite);
    addCommonFields(form);
    addGroup(form, std::not_fn(writes), [&standings, &run](Form& group) {
        group.setContentsMargins(0, 10, 0, 0);
        addTrySection(group, run);
        addPlanSection(group, standings, run);
        addFurtherReadFields(group);
    });
    addGroup(form, writes, [&standings](Form& group) {
        group.setContentsMargins(0, 10, 0, 0);
        addWriteSections(group, standings);
    });
    form.addAmount(Form::tr("Calls a second at peak"), pattern(&Pattern::peakPerSecond));
    form.addText(Form::tr("Description"), pattern(&Pattern::description));
}

} // namespace keyloom::gui
