#include "core/source/PastLimits.h"

#include "core/base/Diagnostic.h"
#include "core/base/Limits.h"

#include <fmt/format.h>

namespace warplens {

void refuseDepth(Span span, std::string_view what)
{
    refuse(span, fmt::format("{} are nested more than {} deep here, which is the limit", what, kMaxNesting));
}

void refuseLength(Span span, std::string_view when)
{
    refuse(span, fmt::format("the text has more than {} million tokens {}, which is the limit", kMaxTokens / 1'000'000,
                             when));
}

} // namespace warplens
