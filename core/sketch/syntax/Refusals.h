#pragma once

#include "core/base/Diagnostic.h"

#include <fmt/format.h>

namespace warplens::sketch {

/// `construct` completes "a sketch cannot express …".
[[noreturn]] inline void refuseConstruct(Span span, std::string_view construct)
{
    refuse(
        span,
        fmt::format("a sketch cannot express {}; add '//@ mode compiled' to analyse the kernel as compiled", construct),
        Diagnostic::Kind::NeedsCompiledMode);
}

} // namespace warplens::sketch
