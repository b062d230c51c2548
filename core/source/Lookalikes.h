#pragma once

#include <string_view>

namespace warplens {

/// What some bytes of a text stand for.
struct Letter {
    char meaning = 0;
    std::size_t bytes = 0;
};

/// Undoes what a web page made of a letter, such as &lt; or a curly quote. `rest` is not empty.
Letter firstLetterOf(std::string_view rest);

} // namespace warplens
