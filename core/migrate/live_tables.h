#pragma once

#include "core/migrate/migration.h"
#include "core/migrate/pacer.h"
#include "core/remote/client.h"

// The tables at the endpoint, as a migration sees and changes them.
namespace keyloom::migrate {

/// Throws an Error unless each table is as the old version has it, or on its way to the new. Returns
/// sentences about differences that do no harm.
std::vector<std::string> checkLiveTables(Client& client, const Versions& versions);

/// The definitionOf that index of a described table; empty if it has none.
std::string liveIndex(ValueView description, const std::string& index);
/// Half of the least capacity that the table or a global index has.
Rates safeRates(ValueView description);

// Each of these waits until the table is active, and does nothing that has been done.

/// A provisioned table starts with the capacity that the described one has, if one is given.
void createLiveTable(Client& client, const Table& table, ValueView like);
/// Turns expiry by the attribute on or off. Returns why it could not, as sentences, or else nothing.
std::string setLiveTtl(Client& client, const std::string& table, const std::string& attribute, bool isOn);
/// False if the endpoint takes the request and ignores it, as some stand-ins do.
bool addLiveIndex(Client& client, const Table& table, const std::string& index);
bool dropLiveIndex(Client& client, const std::string& table, const std::string& index);

} // namespace keyloom::migrate
