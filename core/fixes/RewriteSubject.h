#pragma once

#include "core/fixes/Rewrite.h"

namespace warplens::fixes {

/// What every way of writing a layout starts from. It owns none of what it is given.
class RewriteSubject {
public:
    RewriteSubject(const Layout& layout, const std::vector<ArrayInText>& arrays, const Code& code,
                   const Settings& settings);

protected:
    using Role = ArrayUse::Role;
    using Reach = Rewrite::Reach;
    using Attempt = std::optional<Rewrite>;

    /// Puts a function before the first thing that needs it.
    void define(Patch& patch, const std::string& function) const;
    /// A patch that gives the arrays the room that the layout needs.
    Patch withRoom() const;
    bool areDeclared() const;
    bool isInMacro(TokenRange range) const { return !m_code.main().contains(range.begin); }
    std::size_t rank() const { return std::max<std::size_t>(m_first.buffer.shape.size(), 1); }

    const Layout& m_layout;
    const std::vector<ArrayInText>& m_arrays;
    const ArrayInText& m_first;
    const Code& m_code;
    const Settings& m_settings;
    std::string m_function; ///< A free name for the function that finds an element.
    std::vector<ArrayUse> m_uses;
};

} // namespace warplens::fixes
