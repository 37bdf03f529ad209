#pragma once

#include "core/formats/stacks/expansion.h"

#include <map>

namespace keyloom {

/// The Serverless Framework's variables, as they stand with no options and no environment. One that can't be
/// worked out stays as it is written, and so does CloudFormation's own `${Name}`.
class ServerlessVariables {
public:
    /// `${file(…)}` reads JSON and YAML in or under the folder of `path`.
    ServerlessVariables(ValueView root, std::string path, std::vector<std::string>& warnings)
        : m_root(root), m_path(std::move(path)), m_warnings(warnings) {}

    Value expand(ValueView value);

private:
    Value expandText(std::string_view text);
    /// Each of these is absent if unknown.
    Value firstKnown(std::string_view alternatives);
    Value lookUp(const std::string& reference);
    Value fromSource(std::string_view source, const std::string& address);
    Value follow(ValueView start, std::string_view path);
    Value fromFile(const std::string& relative);
    Value setting(std::string_view name, std::string_view usual);

    ValueView m_root;
    std::string m_path;
    std::vector<std::string>& m_warnings;
    Expansion m_expansion;
    std::vector<std::string> m_openReferences;
    std::map<std::string, Value> m_files;
};

} // namespace keyloom
