#include "tests/support/Dice.h"
#include "tests/support/Sketches.h"

#include <QTest>
#include <fmt/format.h>

#include <set>

using namespace warplens;
using namespace warplens::test;

namespace {

constexpr int kThreads = 48;
constexpr int kFirstLine = 5;

using LinePairs = std::set<std::pair<int, int>>;

struct Statement {
    enum class Kind { Read, Write, Atomic, Barrier, WarpBarrier };

    Kind kind = Kind::Read;
    std::uint64_t threads = 0; ///< For a warp barrier, the lanes.
    int width = 4;
    int scale = 1;
    int shift = 0;
    int modulus = 64;
    std::optional<int> value; ///< The one byte value that all threads write; otherwise each writes something unknown.

    bool isAccess() const { return kind <= Kind::Atomic; }
    int firstByte(int thread, int round) const { return (thread * scale + shift * round) % modulus * width; }

    std::string text() const
    {
        const std::string place = fmt::format("(({}*)s)[(tx * {} + {} * round) % {}]",
                                              width == 1   ? "char"
                                              : width == 4 ? "int"
                                                           : "long",
                                              scale, shift, modulus);
        const std::string guard = fmt::format("if ({}ull >> tx & 1) ", threads);
        switch (kind) {
        case Kind::Read: return guard + place + ";";
        case Kind::Write:
            return guard + place + (value ? fmt::format(" = {} * 0x0101010101010101;", *value) : " = anything;");
        case Kind::Atomic: return guard + "atomicAdd(&" + place + ", 2);";
        case Kind::Barrier: return "__syncthreads();";
        case Kind::WarpBarrier: break;
        }
        return fmt::format("if ({0}u >> lane & 1) __syncwarp({0}u);", threads);
    }
};

Statement randomStatement(Dice& dice)
{
    using enum Statement::Kind;
    Statement statement{.kind =
                            dice.among({Read, Read, Write, Write, Write, Atomic, Barrier, WarpBarrier, WarpBarrier})};
    statement.threads = statement.kind == WarpBarrier
                            ? dice.among<std::uint64_t>({0xFFFFFFFF, 0xFFFFFFFF, 0xFFFF, 0x00FFFF00, 0x3})
                            : dice.among<std::uint64_t>({~0ULL, 0xFFFFFFFF, 0xFFFF, 0x3, 0x100, 1ULL << 40});
    statement.width = statement.kind == Atomic ? 4 : dice.among({1, 4, 4, 4, 8});
    statement.scale = dice.among({0, 1, 1, 1, 3, 63});
    statement.shift = dice.among({0, 0, 1, 16});
    statement.modulus = dice.among({64, 64, 64, 32, 7});
    if (statement.kind == Write && dice.oneIn(2))
        statement.value = dice.between(1, 2);
    return statement;
}

/// Compares every access with every earlier one, following what each thread knows to be finished.
LinePairs referenceRaces(const std::vector<Statement>& statements, int rounds, bool isLockstep)
{
    struct Event {
        const Statement* statement;
        int line, thread, time, begin;
    };
    std::vector<Event> events;
    std::array<std::array<int, kThreads>, kThreads> finishedBefore{};
    int time = 0;
    const auto meet = [&](std::uint64_t threads) {
        std::array<int, kThreads> shared{};
        threads &= firstLanes(kThreads);
        forEachLane(threads, [&](int thread) {
            finishedBefore[thread][thread] = time + 1;
            std::ranges::transform(shared, finishedBefore[thread], shared.begin(),
                                   [](int a, int b) { return std::max(a, b); });
        });
        forEachLane(threads, [&](int thread) { finishedBefore[thread] = shared; });
    };

    LinePairs races;
    for (int round = 0; round < rounds; ++round) {
        for (int line = kFirstLine; const Statement& statement : statements) {
            forEachLane(statement.isAccess() ? statement.threads & firstLanes(kThreads) : 0, [&](int thread) {
                const Event event{&statement, line, thread, time, statement.firstByte(thread, round)};
                for (const Event& other : events) {
                    const bool overlaps = other.begin < event.begin + statement.width &&
                                          event.begin < other.begin + other.statement->width;
                    const bool commutes = other.statement->kind == statement.kind &&
                                          (statement.kind != Statement::Kind::Write ||
                                           (statement.value && statement.value == other.statement->value));
                    if (overlaps && !commutes && other.thread != thread &&
                        other.time >= finishedBefore[thread][other.thread])
                        races.insert(std::minmax(line, other.line));
                }
                events.push_back(event);
            });
            if (statement.kind == Statement::Kind::Barrier)
                meet(~0ULL);
            if (isLockstep || statement.kind == Statement::Kind::WarpBarrier)
                for (const int first : {0, 32})
                    meet((isLockstep ? 0xFFFFFFFF : statement.threads) << first);
            ++time;
            ++line;
        }
    }
    return races;
}

} // namespace

class RaceTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithComparingEveryPair()
    {
        constexpr int kSeeds = 1500;
        int clean = 0;
        for (int seed = 0; seed < kSeeds; ++seed) {
            Dice dice(seed);
            const bool isLockstep = dice.oneIn(4);
            const int rounds = dice.between(1, 3);
            std::vector<Statement> statements(dice.between(1, 5));
            std::string text = fmt::format(
                "//@ gpu {}\n//@ block {}\n__shared__ long s[64]; {}\nfor (int round = 0; round < {}; ++round) {{\n",
                isLockstep ? "sm_61" : "sm_90", kThreads,
                dice.oneIn(4) ? "" : "if (tx < 32) s[tx] = s[tx + 32] = 0; __syncthreads();", rounds);
            for (Statement& statement : statements)
                text += (statement = randomStatement(dice)).text() + "\n";

            LinePairs found;
            for (const Finding& finding : analysed(text + "}").analysis.findings)
                if (finding.kind == Finding::Kind::Race)
                    QVERIFY(found.insert(std::minmax(finding.span.line, finding.otherSpan.line)).second);
            if (found != referenceRaces(statements, rounds, isLockstep))
                QFAIL(fmt::format("seed {}:\n{}", seed, text).c_str());
            clean += found.empty() ? 1 : 0;
        }
        QVERIFY(clean > kSeeds / 5 && clean < kSeeds * 4 / 5);
    }

    void namesBothThreadsAndLines()
    {
        const Analysis analysis = analysed("//@ block 64\n__shared__ int s[64];\ns[tx] = tx;\ns[63 - tx];").analysis;
        QCOMPARE(analysis.findings.size(), 1U);
        QCOMPARE(analysis.findings[0].message,
                 "Thread 32 writes s[32] on line 3, and thread 31 reads it on line 4, with no barrier "
                 "between them. They are in different warps, which only __syncthreads() puts in order.");
        QCOMPARE(analysis.findings[0].threads, (std::vector{32, 31}));
    }

    void namesEveryRacingLineButNotEveryPair()
    {
        constexpr int kStores = 200;
        std::string text = "//@ block 32\n__shared__ int s[64];\n";
        for (int store = 0; store < kStores; ++store)
            text += fmt::format("if (tx == {}) s[0] = {};\n", store % 32, store);
        const std::vector<Finding> findings = analysed(text).analysis.findings;
        std::set<int> lines;
        for (const Finding& finding : findings)
            lines.insert({finding.span.line, finding.otherSpan.line});
        QCOMPARE(std::ssize(lines), kStores);
        QVERIFY(std::ssize(findings) <= 16L * kStores);
    }
};

QTEST_APPLESS_MAIN(RaceTest)
#include "RaceTest.moc"
