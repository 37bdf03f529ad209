#include "core/query/path_projection.h"

#include <map>

namespace keyloom {
namespace {

using Paths = std::vector<const Path*>;

/// What `paths`, which agree on their first `depth` steps and lead to `value`, keep of it.
Value kept(ValueView value, const Paths& paths, std::size_t depth) {
    if (paths.front()->steps.size() == depth)
        return Value(value);
    std::map<std::variant<std::string, std::size_t>, Paths> branches;
    for (const Path* path : paths)
        branches[path->steps[depth]].push_back(path);
    Value result(value.type(), {});
    for (const auto& [step, below] : branches) {
        if (const auto* name = std::get_if<std::string>(&step))
            result.add(*name, kept(value[*name], below, depth + 1));
        else if (const Value element = kept(value.element(std::get<std::size_t>(step)), below, depth + 1);
                 element && value.is(Type::List))
            result.add(element);
    }
    return result.bytes().empty() ? Value() : result;
}

} // namespace

Value projectPaths(const std::vector<Path>& paths, const AttributeLookup& item) {
    Value result = Value::map();
    for (const Path& path : paths) {
        if (path.steps.empty()) {
            result.add(path.attribute, item(path.attribute));
        } else if (!result[path.attribute]) {
            Paths alike;
            for (const Path& other : paths)
                if (other.attribute == path.attribute)
                    alike.push_back(&other);
            result.add(path.attribute, kept(item(path.attribute), alike, 0));
        }
    }
    return result;
}

} // namespace keyloom
