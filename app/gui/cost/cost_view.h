#pragma once

#include "app/gui/document/jobs.h"
#include "core/cost/priced_model.h"

#include <QWidget>

namespace keyloom::gui {

/// One tab of the Cost page. Only the tab on show is kept up to date.
class CostView : public QWidget {
public:
    /// Runs on a worker, so it may read only what it has captured. Empty if there is nothing to show yet.
    using Prepare = std::function<Jobs::Finish(const cost::PricedModel&, const cost::Prices&, Task&)>;

    virtual Prepare preparation() = 0;
    /// Whether it shows any arithmetic.
    virtual cost::Detail detail() const { return cost::Detail::Figures; }
};

} // namespace keyloom::gui
