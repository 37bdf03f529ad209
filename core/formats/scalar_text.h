#pragma once

#include "core/dynamo/value.h"

namespace keyloom {

/// For a value that should be text and need not be: a list or a map gives none, not its packed bytes.
inline std::string scalarText(ValueView value) {
    return isContainer(value.type()) ? std::string() : value.text();
}

} // namespace keyloom
