#include "app/cli/commands.h"
#include "app/cli/usage.h"

#include <CLI/CLI.hpp>

namespace keyloom::cli {

std::map<std::string, CommandEntry>& commands() {
    static std::map<std::string, CommandEntry> all;
    return all;
}

void Arguments::required(const std::string& name, std::string& value, const std::string& help) {
    m_command.add_option(name, value, help)->required();
}

void Arguments::option(const std::string& name, std::string& value, const std::string& help) {
    m_command.add_option(name, value, help);
}

void Arguments::option(const std::string& name, std::uint64_t& value, const std::string& help) {
    m_command.add_option(name, value, help)->check(CLI::NonNegativeNumber)->capture_default_str();
}

void Arguments::repeated(const std::string& name, std::vector<std::string>& values, const std::string& help) {
    m_command.add_option(name, values, help)->allow_extra_args(false);
}

void Arguments::flag(const std::string& name, bool& value, const std::string& help) {
    m_command.add_flag(name, value, help);
}

void Arguments::choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
                       const std::string& help) {
    value = choices.front();
    m_command.add_option(name, value, help)->check(CLI::IsMember(choices))->capture_default_str();
}

namespace {

CLI::App& program() {
    static CLI::App app("Keyloom: DynamoDB single-table design, for scripts and CI.", "keyloom-cli");
    return app;
}

OptionUsage usageOf(const CLI::Option& option) {
    OptionUsage usage{
        CLI::detail::split(option.get_name(option.get_positional(), !option.get_positional()), ','),
        option.get_description(), option.get_items_expected_max() > 0};
    // As in "TEXT:{json,sarif}".
    if (const std::string type = option.get_type_name(); type.ends_with('}')) {
        const std::size_t first = type.find('{') + 1;
        usage.choices = CLI::detail::split(type.substr(first, type.size() - first - 1), ',');
    }
    return usage;
}

Status run(int argc, char** argv) {
    CLI::App& app = program();
    app.set_version_flag("--version", "keyloom-cli " KEYLOOM_VERSION);
    app.require_subcommand(1);
    for (const auto& [name, entry] : commands()) {
        Arguments arguments(*app.add_subcommand(name, entry.summary));
        entry.command->declare(arguments);
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Status::Fine : Status::Unusable;
    }
    return commands().at(app.get_subcommands().front()->get_name()).command->run();
}

} // namespace

std::vector<CommandUsage> usageOfCommands() {
    std::vector<CommandUsage> usages;
    for (const auto& [name, entry] : commands()) {
        CommandUsage& usage = usages.emplace_back(CommandUsage{name, entry.summary});
        const CLI::App& command = *program().get_subcommand(name);
        for (const CLI::Option* option : command.get_options())
            if (option != command.get_help_ptr())
                usage.options.push_back(usageOf(*option));
    }
    return usages;
}

} // namespace keyloom::cli

int main(int argc, char** argv) {
    try {
        return static_cast<int>(keyloom::cli::run(argc, argv));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return static_cast<int>(keyloom::cli::Status::Unusable);
    }
}
