#pragma once

#include "core/ptx/Symbols.h"

namespace warplens::ptx {

/// Gives all copies of one access in the user's text the same site, and keeps their PTX with it.
class Sites {
public:
    Sites(const Module& module, const Symbols& symbols, Program& program);

    int siteOf(const Step& step, const Access& access);
    /// An address of unknown origin in shared memory may reach any array there, so each gets a site.
    void listNotModelled(const Step& step, const Access& access);

private:
    int siteIn(int buffer, const Step& step, const Access& access);
    void addCode(int site, const Statement& statement);

    const Module& m_module;
    const Symbols& m_symbols;
    Program& m_program;
    std::map<std::tuple<std::uint32_t, Space, Operation, int, int, std::string>, int> m_numbers;
    std::vector<std::vector<const Statement*>> m_shown; ///< For each site.
};

} // namespace warplens::ptx
