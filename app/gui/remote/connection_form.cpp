#include "app/gui/remote/connection_form.h"

#include "app/gui/data/dialog_parts.h"
#include "app/gui/look/text.h"
#include "core/remote/profiles.h"
#include "core/support/error.h"

#include <QLineEdit>
#include <QSettings>

namespace keyloom::gui {
namespace {

/// The list of credentials starts with these, and goes on with the profiles.
enum Source { Usual, None };

QStringList readableProfiles() {
    try {
        return qs(profileNames());
    } catch (const Error&) {
        return {}; // Resolving the endpoint meets the same fault, and shows it.
    }
}

QLabel* addFact(QBoxLayout& row, const QString& name, int stretch) {
    QLabel* value = makeLabel();
    value->setFont(keyFont());
    value->setTextInteractionFlags(Qt::TextSelectableByMouse);
    value->setMinimumWidth(1);
    QWidget* fact = labelled(name, value);
    fact->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    row.addWidget(fact, stretch);
    return value;
}

} // namespace

ConnectionForm::ConnectionForm()
    : m_fault(makeLabel({}, "error")), m_fields(new QWidget), m_url(new QLineEdit),
      m_profile(makeComboBox(tr("Credentials"))), m_region(new QLineEdit) {
    QVBoxLayout* column = makeColumn(this, {}, 10);
    QHBoxLayout* facts = makeRow(nullptr, {}, 10);
    column->addLayout(facts);
    m_shownAccount = addFact(*facts, tr("Account"), 3);
    m_shownRegion = addFact(*facts, tr("Region"), 2);
    m_shownEndpoint = addFact(*facts, tr("Endpoint"), 6);
    column->addWidget(m_fields);
    QHBoxLayout* fields = makeRow(m_fields, {}, 10);
    const auto addField = [fields](const QString& caption, QWidget* control, int stretch) {
        QWidget* field = labelled(caption, control);
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        fields->addWidget(field, stretch);
    };
    addField(tr("&Credentials"), m_profile, 3);
    addField(tr("Other re&gion"), m_region, 2);
    addField(tr("Other endpoint &URL"), m_url, 6);
    m_fault->setWordWrap(true);
    m_fault->setAccessibleName(tr("Connection fault"));
    column->addWidget(m_fault);

    setFocusProxy(m_url);
    m_url->setPlaceholderText(tr("such as http://127.0.0.1:8000"));
    m_region->setPlaceholderText(tr("such as eu-west-1"));
    m_profile->addItem(tr("Environment or default"), QString());
    m_profile->addItem(tr("None, for a local server"), QString());
    for (const QString& name : readableProfiles())
        m_profile->addItem(tr("Profile %1").arg(name), name);

    const QSettings settings;
    m_url->setText(settings.value("endpoint/url").toString());
    m_region->setText(settings.value("endpoint/region").toString());
    // A profile that has gone stays chosen, so that another account is never used in its place.
    const QString profile = settings.value("endpoint/profile").toString();
    if (m_profile->findData(profile) < 0)
        m_profile->addItem(tr("Profile %1").arg(profile), profile);
    m_profile->setCurrentIndex(settings.value("endpoint/local").toBool() ? None
                                                                         : m_profile->findData(profile));

    connect(m_url, &QLineEdit::textChanged, this, &ConnectionForm::changed);
    connect(m_region, &QLineEdit::textChanged, this, &ConnectionForm::changed);
    connect(m_profile, &QComboBox::currentIndexChanged, this, &ConnectionForm::changed);
    connect(this, &ConnectionForm::changed, this, &ConnectionForm::showDestination);
    showDestination();
}

EndpointChoice ConnectionForm::choice() const {
    return {m_url->text().trimmed().toStdString(), m_profile->currentData().toString().toStdString(),
            m_region->text().trimmed().toStdString(), m_profile->currentIndex() == None};
}

Endpoint ConnectionForm::accept() {
    // First, because a URL with a password in it must not reach the settings.
    Endpoint endpoint = resolveEndpoint(choice());
    QSettings settings;
    settings.setValue("endpoint/url", qs(endpoint.choice.url));
    settings.setValue("endpoint/region", qs(endpoint.choice.region));
    settings.setValue("endpoint/profile", qs(endpoint.choice.profile));
    settings.setValue("endpoint/local", endpoint.choice.withoutCredentials);
    showDestination();
    return endpoint;
}

void ConnectionForm::showAccount(const QString& account) {
    m_shownAccount->setText(account.isEmpty() ? tr("unknown") : account);
}

void ConnectionForm::showDestination() {
    Endpoint endpoint{{}, "–", "–"};
    m_fault->clear();
    try {
        endpoint = resolveEndpoint(choice());
    } catch (const Error& error) {
        m_fault->setText(qs(error.what()));
    }
    m_fault->setVisible(!m_fault->text().isEmpty());
    m_shownAccount->setText(tr("not connected"));
    m_shownRegion->setText(qs(endpoint.region));
    m_shownEndpoint->setText(qs(endpoint.url));
    m_shownEndpoint->setToolTip(asToolTip(qs(endpoint.url)));
}

} // namespace keyloom::gui
