#pragma once

#include "core/base/TextEdit.h"
#include "core/program/Program.h"

namespace warplens {

// Edits that settle an assumption by adding a declaration above the code. An assumed value is settled with
// `editParameter`, and an assumed block or grid with `editSetting`.

/// For an assumption of the kind `Type`.
TextEdit declareType(std::string_view text, std::string_view name, std::string_view type);

/// For the buffer behind an assumption of the kind `Array`; absent for a member such as `a.data`. A shared array gets
/// room for the `reachedBytes` of its extent. The length of its rows stays an assumed value, since nothing states it.
std::optional<TextEdit> declareArray(std::string_view text, const Buffer& buffer, Space space, std::string_view type,
                                     std::int64_t reachedBytes);

} // namespace warplens
