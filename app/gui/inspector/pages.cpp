#include "app/gui/inspector/pages.h"

#include "app/gui/widgets/parts.h"
#include "core/edit/subjects.h"
#include "core/support/lists.h"

namespace keyloom::gui {

std::size_t selectedPosition(const Document& document) {
    return positionOf(document.model(), document.subject()).value();
}

const ChartEntry& selectedEntry(const Document& document) {
    return document.chart().entries[document.selectedEntity().value()];
}

LineField::Names selectedAttributeNames(const Document& document) {
    return [&document] {
        return document.selectedEntity() ? qs(namesOf(selectedEntry(document).attributes)) : QStringList();
    };
}

void addNameField(Form& form, const std::function<void(Model&, std::size_t, const std::string&)>& rename) {
    const Document& document = form.document();
    form.addText(Form::tr("Name"), {[&document] { return document.subject().name; },
                                    [&document, rename](Model& model, const std::string& name) {
                                        rename(model, selectedPosition(document), name);
                                    }});
}

void addBackToEntity(Form& form) {
    Document& document = form.document();
    QPushButton* back = makeButton(
        {}, [&document] { document.select(Subject::ofEntity(selectedEntry(document).name)); }, "link");
    back->setIcon(icon("back", &Theme::accent));
    back->setAccessibleName(Form::tr("Back to the entity"));
    form.addWidget(back, [back, &document] { back->setText(asCaption(qs(selectedEntry(document).name))); })
        .shownIf([&document] { return document.selectedEntity().has_value(); });
}

Binding<std::string> orDefault(const Binding<std::optional<std::string>>& binding) {
    return binding.spelled(
        [](const std::optional<std::string>& text) { return text ? text->empty() ? "\"\"" : *text : ""; },
        [](const std::string& text) {
            return text.empty() ? std::nullopt : std::optional(text == "\"\"" ? "" : text);
        });
}

} // namespace keyloom::gui
