#pragma once

#include "app/gui/findings/findings.h"
#include "core/cost/prices.h"

namespace keyloom::gui {

/// The user's prices, which hold for every model; the bundled ones until they are changed.
cost::Prices savedPrices();
void savePrices(const cost::Prices& prices);

/// A document's monthly figure, redone on a worker from the plans of each check.
class Costs : public QObject {
    Q_OBJECT

public:
    Costs(Document& document, const Findings& findings, QObject* parent);

    /// The check that is priced. Null at first.
    const std::shared_ptr<const Report>& report() const { return m_report; }
    const cost::Prices& prices() const { return m_prices; }
    /// Takes up the saved prices.
    void reloadPrices();
    /// "about $38 a month"; empty while the model has no workload.
    const QString& summary() const { return m_summary; }

Q_SIGNALS:
    /// The report or the prices are others now.
    void inputsChanged();
    void summaryChanged();

private:
    void update();

    LatestJob m_job;
    std::shared_ptr<const Report> m_report;
    cost::Prices m_prices;
    QString m_summary;
};

} // namespace keyloom::gui
