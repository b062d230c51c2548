#pragma once

#include "core/ptx/Ordering.h"

#include <span>

namespace warplens::ptx {

/// Which steps write and read each register. It is valid until the steps change.
class DataFlow {
public:
    explicit DataFlow(const Graph& graph);

    int writerCount(Register number) const { return m_writers.count(number); }

    /// Finds a fact about each register that holds wherever it is written. `factOf(step, facts)` gives the fact about a
    /// step's results, and `join` combines two; repeated joins must settle after a few changes.
    template <typename Fact, typename FactOf, typename Join>
    std::vector<Fact> solve(Fact unwritten, FactOf factOf, Join join) const
    {
        std::vector<Fact> facts(m_graph.registerCount(), unwritten);
        std::vector<bool> isWaiting(m_steps.size(), true);
        std::vector<int> again;
        const auto visit = [&](int step) {
            isWaiting[step] = false;
            const Fact fact = factOf(*m_steps[step], facts);
            for (const Register result : m_results.of(step)) {
                const Fact joined = join(facts[result], fact);
                if (joined == facts[result])
                    continue;
                facts[result] = joined;
                for (const int reader : m_readers.of(result))
                    if (!isWaiting[reader])
                        isWaiting[again.emplace_back(reader)] = true;
            }
        };
        for (int step = 0; step < std::ssize(m_steps); ++step)
            visit(step);
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
        for (std::size_t next = 0; next < again.size(); ++next)
            visit(again[next]);
        return facts;
    }

    /// The registers whose value reaches a store, a branch or anything else that has an effect.
    std::vector<bool> findUsed() const;
    /// The registers that ptxas cannot show to be the same in all lanes of a warp.
    std::vector<char> findVarying(const Structure& structure) const;

private:
    /// For each key, a list of numbers.
    class Lists {
    public:
        Lists() = default;
        Lists(int keyCount, const std::vector<std::pair<int, int>>& entries);
        std::span<const int> of(int key) const
        {
            return {m_values.data() + m_starts[key], static_cast<std::size_t>(count(key))};
        }
        int count(int key) const { return m_starts[key + 1] - m_starts[key]; }

    private:
        std::vector<int> m_starts;
        std::vector<int> m_values;
    };

    const Graph& m_graph;
    std::vector<const Step*> m_steps;
    Lists m_results;
    Lists m_readers;
    Lists m_writers;
};

} // namespace warplens::ptx
