#include "core/migrate/pacer.h"

#include <algorithm>

namespace keyloom::migrate {
namespace {

/// Unused capacity is kept this long, so that a late timer loses none.
constexpr std::chrono::milliseconds burst{100};
constexpr double recovery = 1.15;
/// Below this share of the limit, each request's own backoff does the slowing.
constexpr double slowest = 0.1;

} // namespace

std::chrono::milliseconds Pacer::book(double units, Clock::time_point now) {
    const Clock::time_point start = std::max(m_free, now - burst);
    m_free =
        start + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(units / m_rate));
    return std::chrono::floor<std::chrono::milliseconds>(std::max(start, now) - now);
}

void Pacer::adapt(double throttledShare) {
    m_rate = std::clamp(m_rate * (1 - throttledShare) * recovery, m_limit * slowest, m_limit);
}

} // namespace keyloom::migrate
