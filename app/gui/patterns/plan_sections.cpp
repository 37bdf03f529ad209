#include "app/gui/patterns/marked_note.h"
#include "app/gui/patterns/parameter_field.h"
#include "app/gui/patterns/pattern_page.h"
#include "app/gui/patterns/plan_box.h"
#include "app/gui/widgets/parts.h"
#include "core/dynamo/json.h"
#include "core/plan/written_plan.h"
#include "core/support/lists.h"

#include <QApplication>
#include <QClipboard>
#include <QTimer>

namespace keyloom::gui {
namespace {

QPushButton* makeLink(const QString& title, const std::function<void()>& clicked) {
    QPushButton* link = makeButton(title, clicked, "link");
    link->setFont(smallFont());
    return link;
}

void addParameterField(Form& form, PatternRun& run, std::size_t position) {
    QLabel* title = makeLabel({}, "muted");
    title->setFont(smallFont());
    auto* field = new ParameterField(form.document(), run, position);
    auto* box = new QWidget;
    QVBoxLayout* column = makeColumn(box, {}, 3);
    for (QWidget* part : std::initializer_list<QWidget*>{title, field, field->refusalLabel()})
        column->addWidget(part);
    form.addWidget(box, [title, field] {
        field->follow();
        title->setText(field->accessibleName());
    });
}

void addExampleLinks(Form& form, PatternRun& run, const std::function<bool()>& shown) {
    const SelectedPattern pattern(form.document());
    QPushButton* keep = makeLink(Form::tr("Keep as the example"), [pattern, &run] {
        const Value values = run.preview()->values;
        if (pattern.edit(Form::tr("Keep example"), [&](Pattern& each) { each.example = values; }))
            run.forgetValues();
    });
    keep->setToolTip(Form::tr("Saves these values with the pattern, for it to start from."));
    QPushButton* reset = makeLink(Form::tr("Reset"), [&run] { run.forgetValues(); });
    reset->setToolTip(Form::tr("Goes back to the example, or to a sample's values."));
    auto* links = new QWidget;
    QHBoxLayout* row = makeRow(links);
    row->addWidget(keep);
    row->addStretch();
    row->addWidget(reset);
    form.addWidget(links,
                   [keep, reset, pattern, &run] {
                       const auto& preview = run.preview();
                       keep->setEnabled(preview && preview->trial &&
                                        preview->values != pattern.get().example);
                       reset->setVisible(!run.typed().empty());
                   })
        .shownIf(shown);
}

void addWrittenPlanFields(Form& form) {
    const Document& document = form.document();
    const SelectedPattern pattern(form.document());
    const auto names = [&document, pattern] {
        return qs(
            attributeNamesOf(document.model(), document.chart(), tableOf(document.chart(), pattern.get())));
    };
    addIndexChoice(form, Form::tr("Index"), Form::tr("The table"));
    form.addCondition(Form::tr("Key condition"), pattern(&Pattern::keyCondition), names)
        .placeholder(Form::tr("none: a Scan"));
    form.addCondition(Form::tr("Filter"), pattern(&Pattern::filter), names).placeholder(Form::tr("none"));
}

void switchPlanning(Form& form, const PatternStandings& standings) {
    const SelectedPattern pattern(form.document());
    if (hasWrittenPlan(pattern.get())) {
        pattern.edit(Form::tr("Derive the plan"), leavePlanToPlanner);
        return;
    }
    const PlannedPattern* planned = standings.of(form.document().subject().name).planned;
    if (!planned || !pattern.edit(Form::tr("Write the plan by hand"), [&](Pattern& each) {
            writePlanByHand(each, *standings.report()->chart, *planned);
        }))
        return;
    for (QLineEdit* line : form.findChildren<QLineEdit*>())
        if (line->accessibleName() == Form::tr("Key condition"))
            line->setFocus();
}

void addCopyButton(Form& form, const PatternRun& run) {
    const QString title = Form::tr("Copy the request");
    auto* copy = new QPushButton(title);
    copy->setAccessibleName(title);
    copy->setToolTip(Form::tr("The DynamoDB API request with these values, as JSON."));
    QObject::connect(copy, &QPushButton::clicked, copy, [copy, title, &run] {
        QApplication::clipboard()->setText(qs(toPrettyJson(run.preview()->request)));
        copy->setText(Form::tr("Copied"));
        QTimer::singleShot(1200, copy, [copy, title] { copy->setText(title); });
    });
    form.addWidget(copy, [copy, &run] { copy->setEnabled(run.preview() && run.preview()->trial); })
        .shownIf([&run] { return run.planned() && run.planned()->canRun(); });
    copy->parentWidget()->layout()->setAlignment(copy, Qt::AlignLeft);
}

} // namespace

void addTrySection(Form& form, PatternRun& run) {
    const auto count = [&run]() -> std::size_t {
        return run.planned() && run.planned()->meaning ? run.planned()->meaning->parameters.size() : 0;
    };
    const auto hasParameters = [count] { return count() > 0; };
    form.addHeading(Form::tr("Try it")).shownIf(hasParameters);
    form.addRepeated(count,
                     [&run](Form& group, std::size_t position) { addParameterField(group, run, position); });
    form.addNote(
        [&run] { return run.preview() && run.preview()->valuesClash ? qs(run.preview()->fault) : QString(); },
        "error");
    addExampleLinks(form, run, hasParameters);
}

void addPlanSection(Form& form, const PatternStandings& standings, PatternRun& run) {
    const SelectedPattern pattern(form.document());
    QPushButton* link = makeLink({}, [&form, &standings] { switchPlanning(form, standings); });
    form.addHeading(Form::tr("Plan"), link);
    const auto fields = std::make_shared<const Form*>();
    const auto isWritten = [pattern, link, fields] {
        const bool written = hasWrittenPlan(pattern.get());
        link->setText(written ? Form::tr("Derive it") : Form::tr("Write by hand"));
        // The fields stay while one of them is emptied to be typed anew.
        return written || (*fields && (*fields)->isAncestorOf(QApplication::focusWidget()));
    };
    addGroup(form, isWritten, [fields](Form& group) {
        *fields = &group;
        addWrittenPlanFields(group);
    });
    addStanding(form, standings, Form::tr("Plan"));
    addCopyButton(form, run);
}

void addStanding(Form& form, const PatternStandings& standings, const QString& name) {
    const Document& document = form.document();
    const auto standing = [&document, &standings]() -> const Standing& {
        return standings.of(document.subject().name);
    };
    auto* box = new PlanBox(name);
    form.addWidget(box, [box, standing] { box->setLines(standing().lines); }).shownIf([standing] {
        return !standing().lines.isEmpty();
    });
    form.addRepeated([standing] { return standing().notes.size(); },
                     [standing](Form& group, std::size_t position) {
                         auto* note = new MarkedNote(position == 0 ? Form::tr("Verdict")
                                                                   : Form::tr("Finding %1").arg(position));
                         group.addWidget(note, [note, standing, position] {
                             note->setNote(standing().notes[position].mark, standing().notes[position].text);
                         });
                     });
}

} // namespace keyloom::gui
