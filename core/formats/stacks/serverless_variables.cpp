#include "core/formats/stacks/serverless_variables.h"

#include "core/dynamo/json.h"
#include "core/dynamo/number.h"
#include "core/formats/scalar_text.h"
#include "core/formats/stacks/yaml.h"
#include "core/support/files.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QDir>
#include <fmt/core.h>

namespace keyloom {
namespace {

constexpr auto npos = std::string_view::npos;

/// Split at the commas that are outside quotes and inner variables.
std::vector<std::string_view> alternativesIn(std::string_view text) {
    std::vector<std::string_view> parts;
    std::size_t start = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == ',') {
            parts.push_back(trimmed(text.substr(start, at - start)));
            start = at + 1;
        } else if (text[at] == '{') {
            at = std::min(endOfVariable(text, at), text.size());
        } else if (text[at] == '\'' || text[at] == '"') {
            at = std::min(text.find(text[at], at + 1), text.size());
        }
    }
    parts.push_back(trimmed(text.substr(start)));
    return parts;
}

bool isKnown(ValueView value) {
    return value && !value.is(Type::Null);
}

/// Whether a variable of the framework's is left in it.
bool isUnresolved(ValueView value) {
    const std::string_view text = value.bytes();
    return value.is(Type::String) && text.starts_with("${") && endOfVariable(text, 0) + 1 == text.size();
}

} // namespace

Value ServerlessVariables::expand(ValueView value) {
    return m_expansion.step([&] {
        if (isContainer(value.type()))
            return withEachMember(value, [&](ValueView member) { return expand(member); });
        return value.is(Type::String) ? expandText(value.bytes()) : Value(value);
    });
}

Value ServerlessVariables::expandText(std::string_view text) {
    std::string result;
    for (std::size_t at = 0;;) {
        const std::size_t start = text.find("${", at);
        const std::size_t end = start == npos ? npos : endOfVariable(text, start);
        if (end == npos)
            return Value::string(result.append(text.substr(at)));
        Value value = m_expansion.step([&] { return firstKnown(text.substr(start + 2, end - start - 2)); });
        if (value && start == 0 && end + 1 == text.size())
            return value;
        result += text.substr(at, start - at);
        // Inside Fn::Sub, a variable may stand for a reference to a parameter.
        if (value["Ref"].is(Type::String))
            result += "${" + value["Ref"].text() + '}';
        else
            result +=
                value && !isContainer(value.type()) ? value.bytes() : text.substr(start, end + 1 - start);
        at = end + 1;
    }
}

Value ServerlessVariables::firstKnown(std::string_view alternatives) {
    const std::vector<std::string_view> parts = alternativesIn(alternatives);
    Value unresolved;
    for (const std::string_view part : parts) {
        if (part.size() >= 2 && (part[0] == '\'' || part[0] == '"'))
            return expandText(part.substr(1, part.size() - 2));
        if (parts.size() > 1 && (part == "true" || part == "false" || Number::parse(part)))
            return Value::string(part);
        Value value = expandText(part);
        if (!isUnresolved(ValueView::string(part)))
            value = lookUp(scalarText(value));
        if (isUnresolved(value))
            unresolved = std::move(value);
        else if (isKnown(value))
            return value;
    }
    // Deploying would need these options, and the provider's settings say what they usually are.
    if (contains(parts, "opt:stage"))
        return lookUp("sls:stage");
    return contains(parts, "opt:region") ? lookUp("aws:region") : unresolved;
}

Value ServerlessVariables::lookUp(const std::string& reference) {
    const bool isFile = reference.starts_with("file(");
    const std::size_t colon = reference.find(':', isFile ? reference.find(')') : 0);
    if ((colon == npos && !isFile) || contains(m_openReferences, reference))
        return {};
    m_openReferences.push_back(reference);
    Value value = fromSource(std::string_view(reference).substr(0, colon),
                             colon == npos ? "" : std::string(trimmed(reference.substr(colon + 1))));
    m_openReferences.pop_back();
    return value;
}

Value ServerlessVariables::setting(std::string_view name, std::string_view usual) {
    Value declared = lookUp(fmt::format("self:provider.{}", name));
    return isKnown(declared) && !isUnresolved(declared) ? declared : Value::string(usual);
}

Value ServerlessVariables::fromSource(std::string_view source, const std::string& address) {
    if (source.starts_with("file(") && source.ends_with(')'))
        return follow(fromFile(std::string(trimmed(source.substr(5, source.size() - 6)))), address);
    if (source == "sls" && address == "stage")
        return setting("stage", "dev");
    if (source == "aws" && address == "region")
        return setting("region", "us-east-1");
    if (source == "param") {
        const std::string stage = scalarText(lookUp("sls:stage"));
        return firstKnown(
            fmt::format("self:params.{0}.{1}, self:stages.{0}.params.{1}, self:params.default.{1}, "
                        "self:stages.default.params.{1}",
                        stage, address));
    }
    if (source != "self")
        return {};
    if (address == "service" || address == "service.name")
        return expand(m_root["service"]["name"] ? m_root["service"]["name"] : m_root["service"]);
    Value value = follow(m_root, address);
    if (isKnown(value) || !m_root["provider"])
        return value;
    return address == "provider.stage"    ? Value::string("dev")
           : address == "provider.region" ? Value::string("us-east-1")
                                          : value;
}

Value ServerlessVariables::follow(ValueView start, std::string_view path) {
    m_expansion.spend(start.count() * sizeof(Field));
    if (path.empty())
        return expand(start);
    if (start.is(Type::String)) {
        const Value expanded = expand(start);
        return expanded.is(Type::String) ? Value() : follow(expanded, path);
    }
    const std::string_view name = path.substr(0, path.find('.'));
    const ValueView next = start.is(Type::List) && isPlainInteger(name) && !name.starts_with('-')
                               ? start.element(static_cast<std::size_t>(std::min(toDouble(name), 1e9)))
                               : start[name];
    return next ? follow(next, path.substr(std::min(name.size() + 1, path.size()))) : Value();
}

Value ServerlessVariables::fromFile(const std::string& relative) {
    const auto [cached, isNew] = m_files.try_emplace(relative);
    if (!isNew)
        return cached->second;
    const QDir folder(QFileInfo(QString::fromStdString(m_path)).absoluteDir().canonicalPath());
    const QFileInfo file(
        QFileInfo(folder, QString::fromStdString(relative).remove(u'\'').remove(u'"')).canonicalFilePath());
    const std::string suffix = file.suffix().toLower().toStdString();
    std::string_view obstacle;
    if (m_path == "-" || !file.isFile())
        obstacle = "is not beside this file";
    else if (folder.relativeFilePath(file.filePath()).startsWith(u"../"))
        obstacle = "is outside this file's folder";
    else if (suffix != "yml" && suffix != "yaml" && suffix != "json")
        obstacle = "is neither YAML nor JSON";
    if (!obstacle.empty()) {
        m_warnings.push_back(fmt::format("{} {}, and was not read.", relative, obstacle));
        return {};
    }
    const std::string text = readTextFile(file.filePath().toStdString());
    std::vector<std::string> warnings;
    cached->second =
        at(relative, [&] { return suffix == "json" ? parseJson(text) : parseYaml(text, warnings); });
    for (const std::string& warning : warnings)
        m_warnings.push_back(relative + ": " + warning);
    return cached->second;
}

} // namespace keyloom
