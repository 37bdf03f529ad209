#pragma once

#include "app/gui/widgets/form.h"

#include <QScrollArea>

namespace keyloom::gui {

/// Edits whatever is selected.
class Inspector : public QScrollArea {
public:
    explicit Inspector(Document& document);

    /// Pages added later are asked first whether they are about the selection. Each is built once.
    void addPage(std::function<bool()> isAboutSelection, std::function<void(Form&)> build);
    /// Shows the values of the page again, for pages that read more than the model.
    void refresh();
    void focusName();

private:
    struct Page {
        std::function<bool()> isAboutSelection;
        std::function<void(Form&)> build;
        Form* form = nullptr;
    };

    void build(Page& page);
    void buildAhead();
    void present(bool anew);

    Document& m_document;
    std::vector<Page> m_pages;
    Form* m_shown = nullptr;
};

} // namespace keyloom::gui
