#pragma once

#include "core/model/model.h"

#include <map>

namespace CLI {
class App;
}

namespace keyloom::cli {

enum class Status { Fine = 0, Faults = 1, Unusable = 2 };

/// What a command takes. It keeps CLI11, which is slow to compile, in one source file.
class Arguments {
public:
    explicit Arguments(CLI::App& command) : m_command(command) {}

    /// A name without dashes is positional. The value is filled in before the command runs.
    void required(const std::string& name, std::string& value, const std::string& help);
    void option(const std::string& name, std::string& value, const std::string& help);
    void option(const std::string& name, std::uint64_t& value, const std::string& help);
    void repeated(const std::string& name, std::vector<std::string>& values, const std::string& help);
    void flag(const std::string& name, bool& value, const std::string& help);
    /// The first choice is the default.
    void choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
                const std::string& help);

private:
    CLI::App& m_command;
};

class Command {
public:
    virtual ~Command() = default;
    virtual void declare(Arguments& arguments) = 0;
    /// An Error that escapes is printed, and makes the status Unusable.
    virtual Status run() = 0;
};

struct CommandEntry {
    std::string summary;
    std::unique_ptr<Command> command;
};
std::map<std::string, CommandEntry>& commands();

/// A static one in a command's file adds it to the program.
template <class Kind>
struct Registration {
    Registration(const char* name, const char* summary) {
        commands()[name] = {summary, std::make_unique<Kind>()};
    }
};

} // namespace keyloom::cli
