#pragma once

#include "core/check/fix_preview.h"
#include "core/design/designer.h"

#include <QString>

namespace keyloom::gui {

/// A design, with all that the dialog shows of it. It is made on a worker.
struct DesignOffer {
    Design design;
    bool changesModel = false;
    /// From the open model, and from the first of the offers.
    std::vector<FieldChange> changes;
    std::vector<FieldChange> differences;
};

std::vector<DesignOffer> offersFor(const Model& model, const DesignOptions& options, Task& task);

struct DesignPage {
    QString title;
    QString html;
};

/// The pages that have something to say about one of the offers. There is always one.
std::vector<DesignPage> pagesOf(const std::vector<DesignOffer>& offers, std::size_t chosen);

} // namespace keyloom::gui
