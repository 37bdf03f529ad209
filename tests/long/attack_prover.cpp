#include "tests/core/prove/attack.h"

#include <fmt/core.h>

/// attack_prover [DESIGNS [FIRST_SEED [--unknown]]]
int main(int count, char** words) {
    const std::vector<std::string> arguments(words + 1, words + count);
    const auto number = [&](std::size_t position, std::uint32_t usual) {
        return position < arguments.size() ? static_cast<std::uint32_t>(std::stoul(arguments[position]))
                                           : usual;
    };
    const keyloom::testing::AttackReport report =
        keyloom::testing::attackProver(number(1, 1000), number(0, 10'000));
    const auto print = [](std::string_view kind, const std::vector<std::string>& cases) {
        for (const std::string& text : cases)
            fmt::print("{} {}\n", kind, text);
    };
    if (arguments.size() > 2) {
        print("UNDECIDED", report.undecided);
        print("NO WITNESS", report.missedWitnesses);
    }
    print("FAILURE", report.failures);
    fmt::print("{}\n", report.summary());
    return report.failures.empty() ? 0 : 1;
}
