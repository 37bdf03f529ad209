#include "app/gui/inspector/pages.h"

namespace keyloom::gui {

void buildModelPage(Form& form) {
    const Document& document = form.document();
    const Access<Model> model{[&document]() -> const Model& { return document.model(); },
                              [](Model& each) -> Model& { return each; }};
    const Access<KeyStyle> style{[&document]() -> const KeyStyle& { return document.model().keyStyle; },
                                 [](Model& each) -> KeyStyle& { return each.keyStyle; }};
    form.addHeading(Form::tr("Model"));
    form.addText(Form::tr("Name"), model(&Model::name)).placeholder(Form::tr("Untitled"));
    form.addText(Form::tr("Description"), model(&Model::description));
    form.addHeading(Form::tr("Derived keys"));
    form.addText(Form::tr("Delimiter"), style(&KeyStyle::delimiter));
    form.addCheck(Form::tr("Put entity prefixes in keys"), style(&KeyStyle::prefixes));
    form.addNote([] { return Form::tr("Select a table, an index or an entity to edit it here."); });
}

} // namespace keyloom::gui
