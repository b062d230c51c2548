#pragma once

#include <string>
#include <vector>

namespace warplens::test {

struct SketchCase {
    std::string name;
    std::string text;
};

/// The cases in a file of tests/sketch/cases, each of which starts with a line `== name`.
std::vector<SketchCase> sketchCases(const std::string& file);

/// What the text does not do as its `//=` comments say; empty if all is well. Such a comment lists, between semicolons:
///
///     load s 32              the transactions of the accesses on this line, or their status unless it is exact
///     finding race           on this line; any other error is a fault
///     assumes n=1024         any other assumption is a fault
///     shared 4096            bytes
///     error 7 some words     the text is refused on this line, in this column unless it is 0, with these words
///     compiled some words    likewise, with the offer of compiled mode
///
/// `EXPECT(condition)` must hold in every thread, and be known.
std::string faultsOf(const std::string& text);

} // namespace warplens::test
