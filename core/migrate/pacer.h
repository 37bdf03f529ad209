#pragma once

#include <chrono>
#include <cstddef>

namespace keyloom::migrate {

/// Capacity units a second.
struct Rates {
    double readUnits = 0;
    double writeUnits = 0;
};

/// Half of what a new on-demand table serves.
constexpr Rates onDemandRates{6000, 2000};

/// Spreads capacity units over time, and slows down while DynamoDB throttles.
class Pacer {
public:
    using Clock = std::chrono::steady_clock;

    explicit Pacer(double unitsPerSecond) : m_limit(unitsPerSecond), m_rate(unitsPerSecond) {}

    /// Books the units, and returns how long to wait before using them.
    std::chrono::milliseconds book(double units, Clock::time_point now);
    /// Takes the share of a second's attempts that were throttled.
    void adapt(double throttledShare);
    double rate() const { return m_rate; }

private:
    double m_limit;
    double m_rate;
    /// When everything booked so far is paid for.
    Clock::time_point m_free;
};

} // namespace keyloom::migrate
