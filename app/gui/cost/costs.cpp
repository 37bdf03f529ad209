#include "app/gui/cost/costs.h"

#include "app/gui/look/text.h"
#include "core/cost/bill_text.h"

#include <QSettings>

namespace keyloom::gui {

cost::Prices savedPrices() {
    const QString saved = QSettings().value("prices").toString();
    try {
        return saved.isEmpty() ? cost::Prices::bundled() : cost::Prices::fromJson(saved.toStdString());
    } catch (const Error&) {
        // The Cost tab names the prices in use, so damaged settings do not pass unseen.
        return cost::Prices::bundled();
    }
}

void savePrices(const cost::Prices& prices) {
    // Whoever keeps the bundled prices gets the next version's too.
    if (prices == cost::Prices::bundled())
        QSettings().remove("prices");
    else
        QSettings().setValue("prices", qs(prices.toJson()));
}

Costs::Costs(Document& document, const Findings& findings, QObject* parent)
    : QObject(parent), m_job(document.jobs(), this), m_prices(savedPrices()) {
    connect(&findings, &Findings::changed, this, [this, &document, &findings] {
        auto earlier = std::exchange(m_report, findings.report());
        // A check is redone when its samples are ready, which changes no plan.
        if (!earlier || earlier->model != m_report->model)
            update();
        document.jobs().discard(std::move(earlier));
    });
}

void Costs::reloadPrices() {
    m_prices = savedPrices();
    if (m_report)
        update();
}

void Costs::update() {
    m_job.start({}, [this, report = m_report, prices = m_prices](const Task& task) -> Jobs::Finish {
        const cost::Bill bill = cost::billOf(cost::Estimates(*report->model, *report->chart), report->plans,
                                             prices, cost::Detail::Totals, task);
        return [this, summary = qs(cost::monthlyInWords(bill))] {
            m_summary = summary;
            Q_EMIT summaryChanged();
        };
    });
    Q_EMIT inputsChanged();
}

} // namespace keyloom::gui
