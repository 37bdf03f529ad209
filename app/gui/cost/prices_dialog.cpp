#include "app/gui/cost/prices_dialog.h"

#include "app/gui/cost/cost_page.h"
#include "app/gui/cost/costs.h"
#include "app/gui/data/dialog_parts.h"
#include "app/gui/look/text.h"
#include "app/gui/window/files.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"
#include "core/edit/field_text.h"
#include "core/support/files.h"

#include <QFormLayout>
#include <QLineEdit>

namespace keyloom::gui {
namespace {

using cost::Prices;

class PricesDialog : public QDialog {
public:
    explicit PricesDialog(MainWindow& window)
        : QDialog(&window), m_window(window), m_error(makeLabel({}, "error")) {
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(tr("Prices"));
        auto* form = new QFormLayout;
        form->setSpacing(8);
        for (const cost::PriceField& field : cost::priceFields())
            m_prices.push_back(addField(*form, qs(field.label)));
        m_region = addField(*form, tr("Region"));
        m_date = addField(*form, tr("As of"));
        m_error->setWordWrap(true);
        m_error->setObjectName("priceError");

        QHBoxLayout* buttons = makeRow(nullptr, {}, 8);
        buttons->addWidget(makeButton(tr("Load…"), [this] { attempt([this] { load(); }); }));
        buttons->addWidget(makeButton(tr("Save as…"), [this] { attempt([this] { save(); }); }));
        buttons->addWidget(makeButton(tr("Reset"), [this] { attempt([this] { fill(Prices::bundled()); }); }));
        buttons->addStretch();
        addAnswers(*this, *buttons, tr("Use these prices"));
        QVBoxLayout* column = makeColumn(this, {16, 16, 16, 14}, 10);
        column->addWidget(makeLabel(tr("In US dollars, for every model on this computer."), "muted"));
        column->addLayout(form);
        column->addWidget(m_error);
        column->addLayout(buttons);
        fill(savedPrices());
    }

    void accept() override {
        attempt([this] {
            savePrices(entered());
            for (const Workspace* workspace : m_window.workspaces())
                CostPage::of(*workspace).costs().reloadPrices();
            QDialog::accept();
        });
    }

private:
    static QLineEdit* addField(QFormLayout& form, const QString& label) {
        auto* line = new QLineEdit;
        line->setAccessibleName(label);
        form.addRow(label, line);
        return line;
    }

    void attempt(const std::function<void()>& work) {
        try {
            m_error->clear();
            work();
        } catch (const Error& error) {
            m_error->setText(qs(error.what()));
        }
    }

    void fill(const Prices& prices) {
        for (std::size_t field = 0; field < m_prices.size(); ++field)
            m_prices[field]->setText(qs(amountToText(prices.*cost::priceFields()[field].price)).remove(','));
        m_region->setText(qs(prices.region));
        m_date->setText(qs(prices.asOf));
    }

    Prices entered() const {
        Prices prices{m_date->text().trimmed().toStdString(), m_region->text().trimmed().toStdString()};
        for (std::size_t position = 0; position < m_prices.size(); ++position) {
            const cost::PriceField& field = cost::priceFields()[position];
            prices.*field.price = at(std::string(field.label), [&] {
                return cost::priceFromText(m_prices[position]->text().toStdString());
            });
        }
        return prices;
    }

    void load() {
        if (const QString path = m_window.files().askWhatToRead(tr("Load prices"), tr("Prices (*.json)"));
            !path.isEmpty())
            fill(Prices::fromFile(path.toStdString()));
    }

    void save() {
        const std::string json = entered().toJson();
        if (const QString path =
                m_window.files().askWhereToWrite(*m_window.current(), tr("Save prices"), ".json", "prices");
            !path.isEmpty())
            writeFile(path.toStdString(), json);
    }

    MainWindow& m_window;
    /// By the price fields.
    std::vector<QLineEdit*> m_prices;
    QLineEdit* m_region = nullptr;
    QLineEdit* m_date = nullptr;
    QLabel* m_error;
};

} // namespace

void editPrices(MainWindow& window) {
    (new PricesDialog(window))->open();
}

} // namespace keyloom::gui
