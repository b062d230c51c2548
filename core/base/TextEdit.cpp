#include "core/base/TextEdit.h"

#include <algorithm>
#include <utility>

namespace warplens {

std::string applyEdits(std::string_view text, std::vector<TextEdit> edits)
{
    std::ranges::stable_sort(edits, {}, [](const TextEdit& edit) { return std::pair(edit.begin, edit.end); });
    std::string result;
    std::size_t copied = 0;
    for (const TextEdit& edit : edits) {
        result.append(text.substr(copied, edit.begin - copied)).append(edit.replacement);
        copied = edit.end;
    }
    return result.append(text.substr(copied));
}

} // namespace warplens
