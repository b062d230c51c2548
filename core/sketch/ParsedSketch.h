#pragma once

#include "core/sketch/syntax/Unit.h"

namespace warplens {

/// A text as written, parsed. It also serves the texts that a slider makes of it, and never changes, so threads can
/// share it. Errors are thrown with `refuse`.
class ParsedSketch {
public:
    ParsedSketch(Source source, Settings settings, const Target& target);
    ParsedSketch(const ParsedSketch&) = delete;
    ParsedSketch& operator=(const ParsedSketch&) = delete;

    /// Whether that text differs only in whole numbers that parameters are set to, and that no #if reads.
    bool serves(const Source& source, const Settings& settings) const;
    /// For the settings of a text that it serves. Every value that the text leaves open becomes an `Assume`;
    /// `settleAssumptions` then drops those that do not matter, and adds those about the block and the grid.
    ///
    /// An `excerpt` is quicker: it leaves out the accesses on other lines, and all that is loaded is unknown.
    Program lower(const Settings& settings, std::optional<LineRange> excerpt = {}) const;

private:
    Program lowerInPasses(const Settings& settings, std::optional<LineRange> excerpt) const;

    Source m_source;
    Settings m_settings;
    Target m_target;
    sketch::Unit m_unit;
};

} // namespace warplens
