#pragma once

#include "app/gui/widgets/form.h"

// Each page is built once, and is about whatever of its kind is selected.
namespace keyloom::gui {

void buildModelPage(Form& form);
void buildTablePage(Form& form);
void buildIndexPage(Form& form);
void buildEntityPage(Form& form);
void buildAttributePage(Form& form);
void buildKeyPage(Form& form);
void buildLinkPage(Form& form);
void buildItemPage(Form& form);

/// The selected subject's position in its list. Positions hold while a name is being typed.
std::size_t selectedPosition(const Document& document);
/// The selected entity's, or the selected link's child's.
const ChartEntry& selectedEntry(const Document& document);
LineField::Names selectedAttributeNames(const Document& document);

template <class Part>
Access<Part> selectedIn(const Document& document, std::vector<Part> Model::* list) {
    return {
        [&document, list]() -> const Part& { return (document.model().*list)[selectedPosition(document)]; },
        [&document, list](Model& model) -> Part& { return (model.*list)[selectedPosition(document)]; }};
}

/// The name field, which Rename puts the cursor in.
void addNameField(Form& form, const std::function<void(Model&, std::size_t, const std::string&)>& rename);
/// A link back to the selected entity's own page.
void addBackToEntity(Form& form);
/// Text for which a blank field means the default, and "" means no text.
Binding<std::string> orDefault(const Binding<std::optional<std::string>>& binding);

} // namespace keyloom::gui
