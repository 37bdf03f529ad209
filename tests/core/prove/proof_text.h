#pragma once

#include "core/dynamo/json.h"
#include "core/prove/proof.h"

#include <array>

namespace keyloom::testing {

/// "proved", "unknown", or the witness's fault.
inline std::string verdictOf(const Proof& proof) {
    static const std::array<std::string, 5> faults{"missing", "extra", "also read", "out of order",
                                                   "shared key"};
    if (proof.refuted())
        return faults.at(static_cast<std::size_t>(proof.witness->fault));
    return proof.proved() ? "proved" : "unknown";
}

/// The verdict, then the reason or the whole witness.
inline std::string textOf(const Proof& proof) {
    if (!proof.refuted())
        return verdictOf(proof) + (proof.reason.empty() ? "" : ": " + proof.reason);
    std::string text = verdictOf(proof) + ":";
    for (const WitnessRecord& each : proof.witness->records)
        text += " " + each.entity + toJson(each.record);
    return proof.witness->parameters.count() == 0 ? text : text + " for " + toJson(proof.witness->parameters);
}

} // namespace keyloom::testing
