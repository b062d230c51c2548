#pragma once

#include "core/base/Span.h"

namespace warplens {

// Every front end words these refusals alike.

/// `what` is a plural, such as "brackets".
[[noreturn]] void refuseDepth(Span span, std::string_view what);

/// `when` completes "the text has too many tokens …".
[[noreturn]] void refuseLength(Span span, std::string_view when = "up to here");

} // namespace warplens
