#pragma once

#include <string>
#include <string_view>

namespace warplens {

/// A forum post as a sketch: its prose becomes comments, its tags and fences go, and braces that it leaves open are
/// closed. A text that is all code comes back unchanged.
std::string postAsSketch(std::string_view post);

} // namespace warplens
