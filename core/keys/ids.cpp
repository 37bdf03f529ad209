#include "core/keys/ids.h"

#include "core/keys/timestamps.h"

#include <QRandomGenerator>
#include <fmt/core.h>

#include <array>

namespace keyloom {
namespace {

constexpr std::string_view ulidDigits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr std::string_view ksuidDigits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
constexpr std::string_view largestKsuid = "aWgEPTl1tmebfsQzFP4bxwgy80V";
constexpr std::int64_t ksuidEpochSeconds = 1'400'000'000;

/// Writes a 160-bit number, given most significant word first.
std::string inBase(std::string_view digits, std::size_t length, std::uint64_t top, RandomBits rest) {
    constexpr std::uint64_t word = 0xFFFF'FFFF;
    std::array words{top & word, rest.high >> 32U, rest.high & word, rest.low >> 32U, rest.low & word};
    std::string text(length, '0');
    while (length-- > 0) {
        std::uint64_t remainder = 0;
        for (std::uint64_t& each : words) {
            const std::uint64_t dividend = (remainder << 32U) | each;
            each = dividend / digits.size();
            remainder = dividend % digits.size();
        }
        text[length] = digits[remainder];
    }
    return text;
}

} // namespace

std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31U);
}

std::string makeUuid(RandomBits bits) {
    return fmt::format("{:08x}-{:04x}-4{:03x}-{:04x}-{:012x}", bits.high >> 32U, (bits.high >> 16U) & 0xFFFFU,
                       bits.high & 0xFFFU, (bits.low >> 50U) | 0x8000U, bits.low & 0xFFFF'FFFF'FFFFU);
}

std::string makeUlid(std::int64_t millis, RandomBits bits) {
    return inBase(ulidDigits, 26, 0,
                  {(static_cast<std::uint64_t>(millis) << 16U) | (bits.high & 0xFFFFU), bits.low});
}

std::string makeKsuid(std::int64_t millis, RandomBits bits) {
    return inBase(ksuidDigits, 27, static_cast<std::uint64_t>(millis / 1000 - ksuidEpochSeconds), bits);
}

bool isUuid(std::string_view text) {
    // Counted, as a branch on whether each digit is a letter is mispredicted half the time.
    int hexDigits = 0;
    for (const char byte : text)
        hexDigits += static_cast<int>(static_cast<unsigned char>(byte - '0') < 10) +
                     static_cast<int>(static_cast<unsigned char>((byte | 0x20) - 'a') < 6);
    return text.size() == 36 && hexDigits == 32 && text[8] == '-' && text[13] == '-' && text[18] == '-' &&
           text[23] == '-';
}

bool isUlid(std::string_view text) {
    return text.size() == 26 && text[0] <= '7' &&
           text.find_first_not_of(ulidDigits) == std::string_view::npos;
}

bool isKsuid(std::string_view text) {
    return text.size() == 27 && text <= largestKsuid &&
           text.find_first_not_of(ksuidDigits) == std::string_view::npos;
}

ValueSource ValueSource::fresh() {
    ValueSource source;
    source.m_millis = currentMillis();
    source.m_seed = {QRandomGenerator::system()->generate64(), QRandomGenerator::system()->generate64()};
    return source;
}

ValueSource ValueSource::preview() {
    static const std::int64_t started = currentMillis();
    ValueSource source;
    source.m_millis = started;
    source.m_seed = {1, 2ULL << 60U};
    return source;
}

Value ValueSource::generate(Generator generator, std::uint64_t draw) const {
    const RandomBits bits{scrambled(m_seed.high + draw), scrambled(m_seed.low + draw)};
    switch (generator) {
    case Generator::Now:
        return Value::string(formatTimestamp(m_millis));
    case Generator::NowSeconds:
        return Value::integer(m_millis / 1000);
    case Generator::NowMillis:
        return Value::integer(m_millis);
    case Generator::Uuid:
        return Value::string(makeUuid(bits));
    case Generator::Ulid:
        return Value::string(makeUlid(m_millis, bits));
    case Generator::Ksuid:
        return Value::string(makeKsuid(m_millis, bits));
    default:
        return {};
    }
}

} // namespace keyloom
