#include "core/ptx/Dominators.h"

namespace warplens::ptx {

Dominators::Dominators(const Structure& structure)
    : m_parent(structure.loopOf.size()), m_depth(m_parent.size()), m_leap(m_parent.size())
{
    for (int block = 1; block < std::ssize(m_parent); ++block) {
        const std::vector<int>& predecessors = structure.predecessors[block];
        int parent = predecessors.empty() ? 0 : predecessors.front();
        for (const int predecessor : predecessors)
            parent = commonAncestor(parent, predecessor);
        m_parent[block] = parent;
        m_depth[block] = m_depth[parent] + 1;
        const int leap = m_leap[parent];
        const bool leapsAreEqual = m_depth[parent] - m_depth[leap] == m_depth[leap] - m_depth[m_leap[leap]];
        m_leap[block] = leapsAreEqual ? m_leap[leap] : parent;
    }
}

int Dominators::ancestorAt(int block, int depth) const
{
    while (m_depth[block] > depth)
        block = m_depth[m_leap[block]] >= depth ? m_leap[block] : m_parent[block];
    return block;
}

int Dominators::commonAncestor(int first, int second) const
{
    first = ancestorAt(first, m_depth[second]);
    second = ancestorAt(second, m_depth[first]);
    while (first != second) {
        const std::vector<int>& up = m_leap[first] != m_leap[second] ? m_leap : m_parent;
        first = up[first];
        second = up[second];
    }
    return first;
}

} // namespace warplens::ptx
