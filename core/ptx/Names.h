#pragma once

#include <string>
#include <string_view>

namespace warplens::ptx {

/// The name that the user gave a kernel or a variable, without its scopes and types. C++ mangles those into it.
std::string readableName(std::string_view symbol);

} // namespace warplens::ptx
