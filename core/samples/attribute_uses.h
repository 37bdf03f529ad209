#pragma once

#include "core/keys/chart.h"

#include <map>

namespace keyloom::samples {

/// What templates and conditions ask of an attribute, beyond its own declaration.
struct AttributeUse {
    /// It must be a whole number with at most this many digits; 0 if it need not.
    std::uint32_t digits = 0;
    bool isTime = false;
    bool isTimeToLive = false;
    /// Values that conditions compare it with, without which they would never hold.
    std::vector<Value> compared;
};

/// By attribute name, whatever the entity, as children and copies put each other's values in their keys.
using AttributeUses = std::map<std::string, AttributeUse, std::less<>>;
AttributeUses findAttributeUses(const Model& model, const Chart& chart);

} // namespace keyloom::samples
