#include "app/cli/named_values.h"

#include "core/support/error.h"

namespace keyloom::cli {

std::map<std::string, std::string> namedValues(const std::vector<std::string>& pairs) {
    std::map<std::string, std::string> values;
    for (const std::string& pair : pairs) {
        const std::size_t sign = pair.find('=');
        if (sign == std::string::npos || !values.emplace(pair.substr(0, sign), pair.substr(sign + 1)).second)
            throw Error("--param " + pair, "Give each parameter once, as NAME=VALUE.");
    }
    return values;
}

} // namespace keyloom::cli
