#include "tests/fixes/Reviewed.h"
#include "tests/support/Dice.h"

#include <QTest>
#include <fmt/format.h>

using namespace warplens;
using namespace warplens::fixes;
using namespace warplens::test;

namespace {

/// A tile that is filled with its elements' numbers and read in random patterns. What is read becomes global addresses.
class RandomTile {
public:
    explicit RandomTile(unsigned seed) : m_dice(seed)
    {
        const int type = m_dice.among({0, 0, 0, 1, 2});
        elementBytes = std::array{4, 2, 8}[type];
        m_rows = m_dice.among({8, 16, 16, 32, 32, 24});
        columns = m_dice.among({8, 16, 32, 32, 64, 24, 48, 20});
        m_isFlat = m_dice.oneIn(3);
        const char* gpu = m_dice.among(
            {"sm_90", "sm_90", "sm_90", "sm_13", "sm_20", "sm_35", "sm_35_8byte", "gfx942", "gfx950", "gfx1100"});
        text = fmt::format("//@ gpu {}\n//@ block 64\nchar* out;\n__shared__ __align__(16) {} {};\n", gpu,
                           std::array{"int", "short", "long long"}[type],
                           m_isFlat ? fmt::format("t[{}]", count()) : fmt::format("t[{}][{}]", m_rows, columns));
        const bool fillsColumns = m_dice.oneIn(3);
        text += fmt::format("for (int n = tx; n < {}; n += 64) {} = n;\n__syncthreads();\n", count(),
                            fillsColumns ? element(fmt::format("n % {}", m_rows), fmt::format("n / {}", m_rows))
                                         : element(fmt::format("n / {}", columns), fmt::format("n % {}", columns)));
        for (int loads = m_dice.among({1, 1, 2, 3}); loads > 0; --loads)
            addLoad();
    }

    int count() const { return m_rows * columns; }

    std::string text;
    int elementBytes = 4;
    int columns = 0;

private:
    std::string element(const std::string& row, const std::string& column) const
    {
        return m_isFlat ? fmt::format("t[({}) * {} + {}]", row, columns, column)
                        : fmt::format("t[{}][{}]", row, column);
    }

    void addLoad()
    {
        const int vector = elementBytes == 4 ? m_dice.among({1, 1, 1, 2, 4}) : 1;
        const int run = m_dice.among({2, 4, 8, 16, 32, 32});
        const int stride = m_dice.among({1, 1, 1, 2});
        std::string row = fmt::format("tx % {} * {}", run, stride);
        std::string column = fmt::format("tx / {} + k", run);
        if (m_dice.oneIn(4))
            std::swap(row, column);
        const std::string place = element(fmt::format("({}) % {}", row, m_rows),
                                          fmt::format("({}) % {} * {}", column, columns / vector, vector));
        text += "for (int k = 0; k < 3; ++k) ";
        text += vector == 1 ? fmt::format("out[{}] = 0;\n", place)
                            : fmt::format("{{ int{0} v = *(int{0}*)&{1}; out[v.x] = out[v.y] = 0; }}\n", vector, place);
    }

    Dice m_dice;
    int m_rows = 0;
    bool m_isFlat = false;
};

/// Whether moving each element by `place` keeps every access whole and leaves no conflict.
template <typename Place>
bool isPerfect(const std::vector<Request>& requests, const Gpu& gpu, int elementBytes, Place place)
{
    return std::ranges::all_of(requests, [&](const Request& original) {
        Request request = original;
        bool isWhole = true;
        forEachLane(request.active, [&](int lane) {
            const std::int64_t index = request.address[lane] / elementBytes;
            request.address[lane] = place(index) * elementBytes;
            isWhole &= request.address[lane] % request.width == 0;
            for (int next = 1; next < request.width / elementBytes; ++next)
                isWhole &= place(index + next) == place(index) + next;
        });
        return isWhole && costOf(request, gpu).conflicts == 0;
    });
}

/// Tries every padding of up to a row, and every CuTe swizzle.
bool bruteForceSucceeds(const RandomTile& tile, const Reviewed& before)
{
    std::vector<Request> requests = before.requests(Space::Shared);
    std::ranges::reverse(requests);
    const auto works = [&](auto place) {
        return isPerfect(requests, *before.kernel.launch.gpu, tile.elementBytes, place);
    };
    for (const int run : {tile.columns, 8, 16, 32, 64, 128, 256}) {
        for (int padding = 1; padding <= std::min(run, 64); ++padding) {
            if (works([&](std::int64_t i) { return i + i / run * padding; }))
                return true;
        }
    }
    for (int bits = 1; bits <= 6; ++bits) {
        for (int base = 0; base <= 6; ++base) {
            for (int shift = bits; shift <= 10; ++shift) {
                if (works([&](std::int64_t i) { return i ^ (i >> shift & ((1 << bits) - 1) << base); }))
                    return true;
            }
        }
    }
    return false;
}

} // namespace

class RandomTilesTest : public QObject {
    Q_OBJECT

private slots:
    void fixesAreRightAndNoneIsMissed()
    {
        const int tiles = std::max(qEnvironmentVariableIntValue("WARPLENS_RANDOM_TILES"), 150);
        int fixesChecked = 0;
        int solvable = 0;
        int solved = 0;
        for (int seed = 0; seed < tiles; ++seed) {
            const RandomTile tile(seed);
            const Reviewed before(tile.text);
            const FixReport report = orRefuse(findFixes(before.original()));
            for (const Fix& fix : report.fixes) {
                const std::string fault = faultOf(before, fix);
                QVERIFY2(fault.empty(), (fault + "\n" + fix.revision.kernel->source.text).c_str());
                ++fixesChecked;
            }
            if (report.before.conflicts == 0)
                continue;
            const bool isSolved = !report.fixes.empty() && report.fixes.front().after.conflicts == 0;
            const bool isSolvable = bruteForceSucceeds(tile, before);
            QVERIFY2(isSolved || !isSolvable, tile.text.c_str());
            QVERIFY2(report.suggestions.empty() && (isSolved || !report.obstacles.empty()), tile.text.c_str());
            solved += isSolved ? 1 : 0;
            solvable += isSolvable ? 1 : 0;
        }
        qInfo("%d fixes checked; brute force clears %d tiles, the search %d", fixesChecked, solvable, solved);
        QVERIFY(solvable > tiles / 5);
    }
};

QTEST_APPLESS_MAIN(RandomTilesTest)
#include "RandomTilesTest.moc"
