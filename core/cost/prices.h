#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace keyloom::cost {

constexpr double hoursPerMonth = 730;
constexpr double secondsPerMonth = hoursPerMonth * 3600;

/// In US dollars.
struct Prices {
    std::string asOf;
    std::string region;
    double millionReadUnits = 0;
    double millionWriteUnits = 0;
    double readCapacityHour = 0;
    double writeCapacityHour = 0;
    double storageGbMonth = 0;

    static const Prices& bundled();
    /// What the JSON leaves out keeps its bundled price. Throws an Error that names the field.
    static Prices fromJson(std::string_view text);
    /// As fromJson; the Error names the file too.
    static Prices fromFile(const std::string& path);
    std::string toJson() const;
    /// "us-east-1 prices of 2026-09-11".
    std::string description() const;
    bool operator==(const Prices&) const = default;
};

struct PriceField {
    /// In the file, and for people.
    std::string_view name;
    std::string_view label;
    double Prices::* price;
};
const std::vector<PriceField>& priceFields();
/// Throws an Error unless the text is a number of dollars.
double priceFromText(std::string_view text);

} // namespace keyloom::cost
