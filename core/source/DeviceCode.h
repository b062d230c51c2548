#pragma once

#include "core/source/Kernels.h"

#include <map>

namespace warplens {

/// The words, and the macros of these files, that make a declaration one of the kinds that `words` do.
std::set<std::string_view> spellingsOf(const std::vector<const Outline*>& files, std::set<std::string_view> words);

/// What one kernel needs of a file and its headers: device functions and variables, and the types and constants that
/// those name. NVRTC rejects most of the rest.
class DeviceCode {
public:
    /// `kernel` may be absent, if a macro makes it. `expression` names it, with any template arguments.
    DeviceCode(const std::vector<const Outline*>& files, const WrittenKernel* kernel, std::string_view expression);

    bool keeps(const OutlineItem& item) const { return m_kept.contains(&item); }
    bool mentions(std::string_view name) const { return m_mentioned.contains(name); }
    /// As std::name, or by a using-declaration of that.
    bool mentionsInStd(std::string_view name) const { return m_mentionedInStd.contains(name); }
    /// As a macro, a type or a constant.
    bool declares(std::string_view name) const { return m_macros.contains(name) || m_itemsByName.contains(name); }

    /// The file with spaces for its host code and comments, so that all the rest keeps its line and its offset.
    std::string blanked(const Outline& file) const;

private:
    bool isForDevice(Tokens head) const;
    bool isHostFunction(const OutlineItem& item) const;
    bool isChosenKernel(const OutlineItem& item) const;
    void sortItem(const OutlineItem& item);
    void keep(const OutlineItem& item);
    void mention(Tokens tokens);
    std::vector<Tokens> hostMembersOf(const OutlineItem& item) const;

    const WrittenKernel* m_kernel;
    std::set<std::string_view> m_deviceWords;
    std::set<std::string_view> m_kernelWords;
    std::set<std::string_view> m_namespaces;
    std::multimap<std::string_view, const OutlineItem*> m_itemsByName; ///< Kept only if they are mentioned.
    std::multimap<std::string_view, Tokens> m_macros;
    std::set<const OutlineItem*> m_kept;
    std::set<std::string, std::less<>> m_mentioned;
    std::set<std::string, std::less<>> m_mentionedInStd;
    std::vector<std::string> m_waiting;
};

/// Overwrites a piece of the text with spaces, but for its line ends.
void blankOut(std::string& text, Span span);

/// The name and the body of a #define; the name is absent for any other directive.
std::pair<const Token*, Tokens> definitionIn(Tokens directive);

} // namespace warplens
