#pragma once

#include "core/remote/endpoint.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace keyloom::gui {

/// Where to connect, under the account, region and endpoint that this comes to. It connects to nothing.
class ConnectionForm : public QWidget {
    Q_OBJECT

public:
    /// Starts with the choice that was last remembered.
    ConnectionForm();

    EndpointChoice choice() const;
    /// Keeps the choice for the next form. Throws an Error if it can't be used.
    Endpoint accept();
    /// Empty if the endpoint did not say. It is shown until the choice changes.
    void showAccount(const QString& account);
    void setLocked(bool locked) { m_fields->setEnabled(!locked); }

Q_SIGNALS:
    void changed();

private:
    void showDestination();

    QLabel* m_shownAccount;
    QLabel* m_shownRegion;
    QLabel* m_shownEndpoint;
    QLabel* m_fault;
    QWidget* m_fields;
    QLineEdit* m_url;
    QComboBox* m_profile;
    QLineEdit* m_region;
};

} // namespace keyloom::gui
