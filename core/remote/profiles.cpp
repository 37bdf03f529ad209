#include "core/remote/profiles.h"

#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QDir>
#include <QRegularExpression>

#include <fmt/core.h>

namespace keyloom {
namespace {

using Sections = std::map<std::string, ProfileSection>;
constexpr std::string_view profilePrefix = "profile ";

std::string pathOf(const char* variable, const char* usualName) {
    const std::string home = QDir::homePath().toStdString();
    const std::string path = environmentValue(variable);
    if (path.empty())
        return home + "/.aws/" + usualName;
    return path.starts_with("~/") ? home + path.substr(1) : path;
}

std::string configPath() {
    return pathOf("AWS_CONFIG_FILE", "config");
}

std::string credentialsPath() {
    return pathOf("AWS_SHARED_CREDENTIALS_FILE", "credentials");
}

// QSettings would split values at commas and drop their quotes. No message quotes a line: it may be a key.
Sections readSections(const std::string& path) {
    static const QRegularExpression lineEnd("\r\n?|\n");
    static const QRegularExpression heading(R"(^\s*\[([^\]]+)\])");
    static const QRegularExpression setting(R"(^(\s*)([^=:]+?)\s*[=:](.*)$)");
    Sections sections;
    if (!QFile::exists(QString::fromStdString(path)))
        return sections;
    ProfileSection* section = nullptr;
    std::string outer;
    qsizetype outerIndent = 0;
    int number = 0;
    for (const QString& line : QString::fromStdString(readTextFile(path)).split(lineEnd)) {
        ++number;
        if (const QString bare = line.trimmed(); bare.isEmpty() || bare[0] == '#' || bare[0] == ';')
            continue;
        if (const QRegularExpressionMatch match = heading.match(line); match.hasMatch()) {
            section = &sections[match.captured(1).remove('"').remove('\'').simplified().toStdString()];
            outer.clear();
            continue;
        }
        const QRegularExpressionMatch match = setting.match(line);
        if (!match.hasMatch() || !section)
            throw Error(fmt::format("{}, line {}", path, number),
                        "expected a [profile] heading, or name = value below one.");
        std::string name = match.captured(2).toLower().toStdString();
        const std::string value = match.captured(3).trimmed().toStdString();
        if (!outer.empty() && match.capturedLength(1) > outerIndent) {
            name = outer + '.' + name;
        } else {
            outer = value.empty() ? name : "";
            outerIndent = match.capturedLength(1);
        }
        section->settings[name] = value;
    }
    return sections;
}

std::vector<std::string> namesIn(const Sections& config, const Sections& credentials) {
    std::vector<std::string> names;
    for (const auto& [heading, section] : config)
        if (heading == "default" || heading.starts_with(profilePrefix))
            addOnce(names, heading == "default" ? heading : heading.substr(profilePrefix.size()));
    for (const auto& [heading, section] : credentials)
        addOnce(names, heading);
    std::ranges::sort(names);
    return names;
}

} // namespace

std::string environmentValue(const char* name) {
    return qEnvironmentVariable(name).trimmed().toStdString();
}

std::string ProfileSection::operator[](const std::string& name) const {
    const auto found = settings.find(name);
    return found == settings.end() ? std::string() : found->second;
}

std::string Profile::operator[](const std::string& setting) const {
    return credentials[setting].empty() ? config[setting] : credentials[setting];
}

std::vector<std::string> profileNames() {
    return namesIn(readSections(configPath()), readSections(credentialsPath()));
}

Profile loadProfile(std::string name) {
    for (const char* variable : {"AWS_PROFILE", "AWS_DEFAULT_PROFILE"})
        if (name.empty())
            name = environmentValue(variable);
    if (name.empty())
        name = "default";
    Sections config = readSections(configPath());
    Sections credentials = readSections(credentialsPath());
    if (const std::vector<std::string> known = namesIn(config, credentials);
        name != "default" && !contains(known, name))
        throw Error(fmt::format("There is no profile \"{}\" in {} or {}.{}", name, configPath(),
                                credentialsPath(), didYouMean(name, known)));
    const std::string heading = std::string(profilePrefix) + name;
    Profile profile{name, config[name == "default" && !config.contains(heading) ? name : heading],
                    credentials[name]};
    profile.services = config["services " + profile["services"]];
    return profile;
}

} // namespace keyloom
