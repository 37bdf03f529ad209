#pragma once

#include "core/remote/client.h"
#include "tests/core/migrate/desk_models.h"
#include "tests/support/mock_server.h"
#include "tests/support/test_server.h"

#include <QTemporaryDir>

namespace keyloom::testing {

/// By primary key.
using Items = std::map<std::string, Value>;

/// A server of the test's own, and the ways to fill it, migrate it and read it back.
class LiveDesk {
public:
    explicit LiveDesk(TestServer::Kind kind);

    std::string endpoint() const { return m_server.endpoint(); }
    Client& client() { return m_client; }
    std::string scratch(const std::string& name) const;

    void create(const Desk& desk);
    void put(const std::string& table, const Items& items);
    void remove(const std::string& table, std::string_view partition, std::string_view sort);
    Items read(const std::string& table);
    /// The names of the table's global indexes.
    std::string indexesOf(const std::string& table);

    /// Those of `keyloom-cli migrate`, with a checkpoint in the scratch folder. `through` is a proxy.
    std::vector<std::string> arguments(const Desk& from, const Desk& to,
                                       const std::vector<std::string>& flags,
                                       const MockServer* through = nullptr) const;
    ProgramResult migrate(const Desk& from, const Desk& to, const std::vector<std::string>& flags,
                          const MockServer* through = nullptr) const;

private:
    ScopedEnvironment m_environment;
    QTemporaryDir m_folder;
    TestServer m_server;
    Client m_client;
};

std::vector<Value> ticketRecords(std::size_t count);
/// The design's items for those records, and for one organisation.
Items itemsOf(const Desk& desk, const std::vector<Value>& tickets);
Items justThe(std::string_view json);
std::string keyOf(ValueView item);
/// The first item that differs, or empty.
std::string differenceBetween(const Items& found, const Items& expected);

} // namespace keyloom::testing
