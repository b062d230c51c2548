#pragma once

#include <string>
#include <string_view>

namespace warplens::test {

/// Gives any bytes to one reader, and takes what it accepts through to the analysis and its reports. The readers are
/// listed in seeds.txt. Returns the message if the input is refused. It throws if a
/// refusal has no message, or points outside the input.
std::string feed(std::string_view reader, std::string input);

} // namespace warplens::test
