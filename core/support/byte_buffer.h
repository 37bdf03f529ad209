#pragma once

#include <algorithm>
#include <cstring>
#include <string>
#include <string_view>

namespace keyloom {

/// A string for hot loops: std::string's append is a library call, and these are inlined.
class ByteBuffer {
public:
    std::size_t size() const { return m_size; }
    std::string_view view(std::size_t from = 0) const { return {m_storage.data() + from, m_size - from}; }
    std::string str() const { return std::string(view()); }
    void truncate(std::size_t size) { m_size = size; }
    char* at(std::size_t position) { return m_storage.data() + position; }

    /// Makes the buffer `count` bytes longer, and returns the new bytes to fill.
    char* extend(std::size_t count) {
        if (m_size + count > m_storage.size()) [[unlikely]]
            m_storage.resize(std::max(m_size + count, m_storage.size() * 2));
        m_size += count;
        return at(m_size - count);
    }

    void operator+=(char byte) { *extend(1) = byte; }
    void operator+=(std::string_view bytes) { copy(extend(bytes.size()), bytes.data(), bytes.size()); }

private:
    // Most pieces are a few bytes, where two overlapping moves beat a call to memcpy.
    template <std::size_t Width>
    static void copyEnds(char* to, const char* from, std::size_t count) {
        std::memcpy(to, from, Width);
        std::memcpy(to + count - Width, from + count - Width, Width);
    }

    static void copy(char* to, const char* from, std::size_t count) {
        if (count > 32)
            std::memcpy(to, from, count);
        else if (count >= 16)
            copyEnds<16>(to, from, count);
        else if (count >= 8)
            copyEnds<8>(to, from, count);
        else if (count >= 4)
            copyEnds<4>(to, from, count);
        else if (count >= 2)
            copyEnds<2>(to, from, count);
        else if (count == 1)
            *to = *from;
    }

    std::string m_storage;
    std::size_t m_size = 0;
};

} // namespace keyloom
