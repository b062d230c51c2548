#pragma once

#include "core/base/TextEdit.h"
#include "core/fixes/Code.h"

#include <set>
#include <tuple>

namespace warplens::fixes {

/// Changes to a text that can nest, as they do in a[b[i]], and that can be merged with others.
class Patch {
public:
    /// Of several wraps around the same tokens, the one of the higher `layer` is outside.
    void wrap(const Code& code, TokenRange range, std::string prefix, std::string suffix, int layer = 0);
    void replace(const Code& code, TokenRange range, std::string replacement);
    void add(TextEdit edit);
    void add(const Patch& other);
    /// Puts lines before the statement that starts at `token` and its comment, with its indentation and line endings.
    void insertLines(const Code& code, int token, std::string_view lines);

    /// Absent if two changes overlap.
    std::optional<std::vector<TextEdit>> edits() const;

private:
    struct Wrap {
        std::size_t begin = 0;
        std::size_t end = 0;
        int layer = 0;
        std::string prefix;
        std::string suffix;

        auto operator<=>(const Wrap&) const = default;
    };

    std::vector<Wrap> m_wraps;
    std::vector<TextEdit> m_edits;
    // A change that is asked for twice, as in a function that two arrays pass through, is made once.
    std::set<Wrap> m_knownWraps;
    std::set<std::tuple<std::size_t, std::size_t, std::string>> m_knownEdits;
};

} // namespace warplens::fixes
