#pragma once

#include "core/base/Span.h"

#include <string>
#include <vector>

namespace warplens {

/// A `//@` comment, cut into its parts but not yet judged. Every view points into the text.
struct SettingLine {
    std::string_view comment;
    Span span;           ///< Of the whole comment.
    std::string keyword; ///< In lower case.
    std::string_view keywordText;
    std::string_view value; ///< What follows the keyword, less a separator and a trailing comment.

    Span spanOf(std::string_view part) const;
};

/// In the order in which they usually stand.
const std::vector<std::string>& settingKeywords();

std::vector<SettingLine> findSettingLines(std::string_view text);

/// The parts of `NAME[COUNT] = DEFINITION in RANGE`. One that is missing is empty, and lies where it would stand.
struct Definition {
    std::string_view name;
    std::string_view count;
    std::string_view value;
    std::string_view range;
};

Definition splitDefinition(std::string_view text);

} // namespace warplens
