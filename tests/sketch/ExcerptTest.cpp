// The quick ways to a first picture must agree with loading and running the whole text.

#include "core/load/Load.h"
#include "core/report/Reports.h"
#include "tests/sketch/Cases.h"
#include "tests/support/Files.h"

#include <QDir>
#include <QTest>

#include <ranges>
#include <set>

using namespace warplens;
using namespace warplens::test;

namespace {

constexpr std::int64_t kLongestRun = 20'000;

std::vector<SketchCase> allTexts()
{
    std::vector<SketchCase> texts{
        {"references from other lines", "__shared__ float s[1024];\nfloat f(const float& r) { return r; }\n"
                                        "f(*(s + tx));\nf(s[tx * 32]);\n"},
        {"a pointer from a table", "__shared__ float s[1024]; float* rows[2] = {s, s + 64};\n"
                                   "float f(const float* p) { return p[tx]; }\nf(s);\nf(rows[tx % 2]);\n"}};
    for (const char* folder : {"/resources/examples", "/tests/data/cases"})
        for (const QFileInfo& file : QDir(WARPLENS_SOURCE_DIR + QString(folder)).entryInfoList({"*.warp"}))
            texts.push_back({file.fileName().toStdString(), contentsOf(file.filePath()).toStdString()});
    for (const QString& file : QDir(WARPLENS_SOURCE_DIR "/tests/sketch/cases").entryList({"*.txt"}))
        texts.append_range(sketchCases(file.toStdString()));
    return texts;
}

/// The slider moves nothing but the text after it.
Source withSlider(const std::string& text, int value)
{
    return {"//@ set IDLE = " + std::to_string(value) + "\n" + text + "\n#if 0\nIDLE\n#endif\n"};
}

Analysis firstBlockOf(const Kernel& kernel, std::optional<LineRange> excerpt = {})
{
    Glimpse glimpse = glimpseOf(kernel, excerpt);
    glimpse.instructions = kLongestRun;
    return analyze(kernel, {.onlyBlock = Dim3{0, 0, 0}, .checksMemory = false, .glimpse = glimpse}).value();
}

std::vector<Span> spansOf(const Program& program)
{
    std::vector<Span> spans;
    const auto add = [&](const auto& owners) {
        for (const auto& owner : owners)
            spans.push_back(owner.span);
    };
    add(program.code);
    add(program.sites);
    add(program.buffers);
    add(program.conditions);
    add(program.assumptions);
    add(program.requirements);
    spans.append_range(program.sites | std::views::transform(&Site::formula));
    spans.append_range(program.buffers | std::views::transform(&Buffer::shapeSpans) | std::views::join);
    return spans;
}

/// Calls `visit(kernel, whole, line)` for each line with an access, in each text that a glimpse runs to its end.
template <typename Visit>
void forEachLine(const Visit& visit)
{
    for (const SketchCase& text : allTexts()) {
        const Expected<Kernel> kernel = loadKernel(withSlider(text.text, 1));
        const Analysis whole = kernel ? firstBlockOf(*kernel) : Analysis();
        if (!kernel || whole.isCutShort())
            continue;
        const auto lines =
            kernel->program.sites | std::views::transform([](const Site& site) { return site.span.line; });
        for (const int line : std::set(std::from_range, lines))
            visit(*kernel, whole, line);
        QVERIFY2(!QTest::currentTestFailed(), text.name.c_str());
    }
}

const Access* sameAccess(const Kernel& kernel, const Analysis& analysis, const Kernel& otherKernel, const Access& other)
{
    const Site& wanted = other.site(otherKernel.program);
    const auto found = std::ranges::find_if(analysis.accesses, [&](const Access& access) {
        const Site& site = access.site(kernel.program);
        return site.span == wanted.span && site.operation == wanted.operation && site.width == wanted.width &&
               access.arrayName(kernel.program) == other.arrayName(otherKernel.program);
    });
    return found == analysis.accesses.end() ? nullptr : &*found;
}

} // namespace

class ExcerptTest : public QObject {
    Q_OBJECT

private slots:
    void aVariantEqualsAFreshLoad()
    {
        int compared = 0;
        for (const SketchCase& text : allTexts()) {
            const Expected<Kernel> earlier = loadKernel(withSlider(text.text, 50));
            if (!earlier)
                continue;
            for (const int value : {7, -12345}) {
                Source source = withSlider(text.text, value);
                const Parameter& last = earlier->settings.parameters.back();
                if (last.name != "IDLE" && last.integer && !text.text.contains("#if"))
                    source.text = applyEdits(
                        source.text, {editParameter(source.text, last.name, std::to_string(*last.integer / 2 + 1))});
                const Expected<Kernel> fresh = loadKernel(source);
                const std::shared_ptr<const Kernel> variant = loadVariant(*earlier, source);
                QVERIFY2(fresh.has_value() == (variant != nullptr), text.name.c_str());
                if (!fresh)
                    continue;
                QVERIFY2(spansOf(variant->program) == spansOf(fresh->program), text.name.c_str());
                QCOMPARE(analysisJson(*variant, firstBlockOf(*variant)), analysisJson(*fresh, firstBlockOf(*fresh)));
                ++compared;
            }
        }
        QVERIFY(compared > 300);
    }

    void otherChangesAreNoVariant()
    {
        const std::string code = "\n__shared__ float s[99];\n#if MODE\ns[tx * N];\n#endif\n";
        const Kernel earlier = *loadKernel({"//@ set N = 1\n//@ set MODE = 1" + code});
        QVERIFY(loadVariant(earlier, {"//@ set N = 2\n//@ set MODE = 1" + code}));
        for (const char* settings : {"//@ set N = 1\n//@ set MODE = 0", "//@ set N = tx\n//@ set MODE = 1",
                                     "//@ set N = 2 \n//@ set MODE = 1", "//@ set MODE = 1\n//@ set N = 1"})
            QVERIFY2(!loadVariant(earlier, {settings + code}), settings);
        QVERIFY(!loadVariant(earlier, {.text = earlier.source.text, .overrides = {.gpu = "sm_13"}}));
    }

    void anExcerptOfThePlanCountsItsLinesInFull()
    {
        int compared = 0;
        forEachLine([&](const Kernel& kernel, const Analysis& whole, int line) {
            const Analysis part = firstBlockOf(kernel, LineRange{line, line});
            QVERIFY(part.isExcerpt() && !part.isComplete());
            for (const Access& access : whole.accesses) {
                const Access* same = sameAccess(kernel, part, kernel, access);
                if (access.site(kernel.program).span.line != line) {
                    QVERIFY(same == nullptr || same->counts.requests == 0);
                } else {
                    QVERIFY(same != nullptr && same->hasCounts() == access.hasCounts() &&
                            same->counts == access.counts);
                    ++compared;
                }
            }
        });
        QVERIFY(compared > 300);
    }

    void anExcerptOfTheTextCountsRightlyOrNotAtAll()
    {
        int compared = 0;
        forEachLine([&](const Kernel& kernel, const Analysis& whole, int line) {
            const std::shared_ptr<const Kernel> excerpt = loadVariant(kernel, kernel.source, LineRange{line, line});
            if (!excerpt)
                return;
            const Analysis part = firstBlockOf(*excerpt, LineRange{line, line});
            for (const Access& access : part.accesses) {
                if (access.site(excerpt->program).span.line != line || !part.countsAllOn(excerpt->program, line))
                    continue;
                const Access* same = sameAccess(kernel, whole, *excerpt, access);
                QVERIFY2(same != nullptr && same->counts == access.counts, std::to_string(line).c_str());
                ++compared;
            }
        });
        QVERIFY(compared > 200);
    }
};

QTEST_GUILESS_MAIN(ExcerptTest)
#include "ExcerptTest.moc"
