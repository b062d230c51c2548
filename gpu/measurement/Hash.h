#pragma once

#include <cstdint>
#include <string_view>

namespace warplens::measuring {

/// Gives the same value on every platform and in every run, which `std::hash` does not promise.
class Hash {
public:
    template <typename... Numbers>
    void add(Numbers... numbers)
    {
        (mix(static_cast<std::uint64_t>(numbers)), ...);
    }

    void addBytes(std::string_view bytes)
    {
        add(bytes.size());
        for (const char byte : bytes)
            add(static_cast<unsigned char>(byte));
    }

    std::uint64_t value() const { return m_value; }

private:
    void mix(std::uint64_t number)
    {
        m_value = (m_value ^ number) * 0x9E3779B97F4A7C15;
        m_value ^= m_value >> 29;
    }

    std::uint64_t m_value = 1;
};

} // namespace warplens::measuring
