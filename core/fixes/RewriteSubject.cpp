#include "core/fixes/RewriteSubject.h"

#include "core/fixes/Resizing.h"

#include <algorithm>

namespace warplens::fixes {

RewriteSubject::RewriteSubject(const Layout& layout, const std::vector<ArrayInText>& arrays, const Code& code,
                               const Settings& settings)
    : m_layout(layout),
      m_arrays(arrays),
      m_first(arrays.front()),
      m_code(code),
      m_settings(settings),
      m_function(code.freeName(m_first.buffer.name + "_at"))
{
    for (const ArrayInText& array : arrays)
        m_uses.append_range(array.uses.uses);
}

void RewriteSubject::define(Patch& patch, const std::string& function) const
{
    int first = m_code.main().end;
    for (const ArrayInText& array : m_arrays)
        first = std::min(first, std::max(array.uses.declaration, 0));
    for (const ArrayUse& use : m_uses)
        first = std::min(first, use.name);
    while (m_code.parent(first) >= 0)
        first = m_code.parent(first);
    patch.insertLines(m_code, m_code.statementStart(first), function);
}

Patch RewriteSubject::withRoom() const
{
    Patch patch;
    for (const ArrayInText& array : m_arrays)
        makeRoom(patch, m_code, m_settings, array, m_layout);
    return patch;
}

bool RewriteSubject::areDeclared() const
{
    return std::ranges::all_of(m_arrays, [&](const ArrayInText& array) {
        return array.uses.declaration >= 0 && (rank() == 1 || array.uses.dimensions.size() == rank());
    });
}

} // namespace warplens::fixes
