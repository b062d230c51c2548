#pragma once

#include "core/base/Span.h"

#include <string>

namespace warplens::ui {

/// The line of an access, after the few lines that declare the names in it.
struct Excerpt {
    std::string text;
    std::size_t begin = 0; ///< Of the access, in `text`.
    std::size_t end = 0;
};

Excerpt excerptAround(std::string_view text, const Span& access);

} // namespace warplens::ui
