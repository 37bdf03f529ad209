#include "app/cli/commands.h"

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

Status run(int argc, char** argv) {
    CLI::App app("Keyloom: DynamoDB single-table design, for scripts and CI.", "keyloom-cli");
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
} // namespace keyloom::cli

int main(int argc, char** argv) {
    try {
        return static_cast<int>(keyloom::cli::run(argc, argv));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return static_cast<int>(keyloom::cli::Status::Unusable);
    }
}
