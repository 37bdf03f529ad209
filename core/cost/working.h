#pragma once

#include "core/model/problem.h"

#include <vector>

namespace keyloom::cost {

/// One line of a figure's arithmetic.
struct Step {
    std::string label;
    /// "20 items × 3,500 B = 70,000 B".
    std::string text;
    /// The part of the model, and its field as the file names it, that gives the input or could.
    Subject subject;
    std::string field;
    /// The model does not say, so a default stands in.
    bool assumed = false;
    bool operator==(const Step&) const = default;
};

/// How a figure was reached. Functions that estimate take a pointer to one, which may be null.
struct Working {
    /// Without it no text is made, and only `assumed` is kept.
    bool explains = false;
    bool assumed = false;
    /// Inputs come before what follows from them, and each step comes once.
    std::vector<Step> steps;

    void add(Step step, bool isAssumed);
};

/// `makeStep` is called only if the working explains.
template <class MakeStep>
void note(Working* working, const MakeStep& makeStep, bool isAssumed = false) {
    if (!working)
        return;
    working->assumed = working->assumed || isAssumed;
    if (working->explains)
        working->add(makeStep(), isAssumed);
}

template <class MakeStep>
void assume(Working* working, const MakeStep& makeStep) {
    note(working, makeStep, true);
}

/// "1,200,000", "12.5", "0.0417".
std::string figure(double number);
/// "1 item", "2.5 items".
std::string figure(double number, std::string_view thing);
/// "$1,234", "$5.63", "<$0.01".
std::string dollars(double usd);
/// A price, with all its digits: "$0.00013".
std::string exactDollars(double usd);
/// "3,500 B", "68.4 KB", "1.2 GB", in powers of 1,024.
std::string dataSize(double bytes);
/// "12.5%".
std::string percent(double share);
/// A share of a limit: "42%", "<0.1%".
std::string loadInWords(double share);

} // namespace keyloom::cost
