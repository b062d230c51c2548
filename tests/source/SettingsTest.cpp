#include "core/source/Settings.h"
#include "core/source/Lexer.h"

#include <fmt/format.h>

#include <QTest>

using namespace warplens;

namespace {

QString summaryOf(const Settings& settings)
{
    std::vector<std::string> parts;
    const auto add = [&](const char* name, const auto& setting, auto show) {
        if (setting)
            parts.push_back(fmt::format("{} {}", name, show(setting->value)));
    };
    const auto shape = [](Dim3 size) { return fmt::format("{},{},{}", size.x, size.y, size.z); };
    add("gpu", settings.gpu, std::identity());
    add("block", settings.block, shape);
    add("grid", settings.grid, shape);
    add("shared", settings.sharedBytes, std::identity());
    add("kernel", settings.kernel, std::identity());
    add("mode", settings.mode, [](Mode mode) { return mode == Mode::Written ? "written" : "compiled"; });
    for (const Parameter& each : settings.parameters)
        parts.push_back(each.name + '=' + each.value +
                        (each.range ? fmt::format(" {}:{}", each.range->low, each.range->high) : ""));
    for (const DataSetting& each : settings.data)
        parts.push_back(fmt::format("{}[{}]={}", each.name, each.count, each.definition));
    return QString::fromStdString(fmt::format("{}", fmt::join(parts, "|")));
}

QString resultOf(const Source& source)
{
    const Expected<Settings> settings = readSettings(source);
    if (settings)
        return summaryOf(*settings);
    const Diagnostic& error = settings.error();
    return QString::fromStdString(fmt::format("{}:{}: {}", error.span.line, error.span.column, error.message));
}

} // namespace

class SettingsTest : public QObject {
    Q_OBJECT

private slots:
    void reads_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("result");
        const auto row = [](const char* text, const char* result) { QTest::newRow(text) << text << result; };
        for (const char* text :
             {"//@ block 32 8", "//@block 32,8", "//@\tBLOCK\t32X8\t", "//@ Block = 32 × 8;",
              "//@ block: dim3(32, 8) // wide", "\uFEFF//@ block 32\u00A08\r\n", "int a; // @ block 32x8",
              "//@ block 32 8\n//@ block 32,8,1", "//@ block 32*8 /* a */"})
            row(text, "block 32,8,1");
        row("//@ gpu \"RTX 4090\"  # mine\r//@ grid 2 3 4", "gpu RTX 4090|grid 2,3,4");
        row("//@ shared 48 KiB\n//@ mode Compiled\n//@ kernel t<float, 32>",
            "shared 49152|kernel t<float, 32>|mode compiled");
        row("//@ set PAD=1 IN 0 .. 16\n//@ set dt 0.5\n//@ set a.b = -tx in [-4, 4]", "PAD=1 0:16|dt=0.5|a.b=-tx -4:4");
        row("//@ data bins [2 * n] = i == 0 // x\n//@ data f = file(\"a//b.csv\")",
            "bins[2 * n]=i == 0|f[]=file(\"a//b.csv\")");
        row("/* //@ block 1 */ \"//@ grid 2\"\n// @param x\n// @data the input\n//@{", "");

        row("\n  //@ blok 32", "2:7: there is no setting 'blok'; did you mean 'block'?");
        row("//@ grid", "1:5: 'grid' needs a value after it");
        row("//@ block 1,024",
            "1:11: '1,024' is not a shape; write one to three whole numbers above 0, such as 256 or 32 8");
        row("//@ block 4\n//@ block 8", "2:11: 'block' is already set on line 1; keep one");
        row("//@ set é = 1\n//@ set é = 2", "2:9: 'é' is already given on line 1; keep one");
        row("//@ set é = 1 in 9..2",
            "1:18: write the range as two whole numbers with the lower first, such as 'in 0..16'");
        row("//@ set a[4] = i", "1:5: 'set' gives one value; write 'data' to fill an array");
    }

    void reads()
    {
        QFETCH(QString, text);
        QTEST(resultOf({.text = text.toStdString()}), "result");
    }

    void overridesWin()
    {
        QCOMPARE(resultOf({.text = "//@ gpu sm_13\n//@ block 8\n//@ set a = 1 in 0..4",
                           .overrides = {.gpu = "H100", .values = {{"a", "3"}, {"b", "tx"}}}}),
                 "gpu H100|block 8,1,1|a=3 0:4|b=tx");
    }

    void editsKeepTheRest()
    {
        std::string text = "\uFEFFs[tx;\r\n";
        const auto edit = [&](const TextEdit& change) { text = applyEdits(text, {change}); };
        edit(editParameter(text, "PAD", "1", Parameter::Range{0, 8}));
        edit(editData(text, "bins", 4, "i"));
        edit(editSetting(text, "block", "32"));
        QCOMPARE(text, "\uFEFF//@ block 32\r\n//@ set PAD = 1 in 0..8\r\n//@ data bins[4] = i\r\ns[tx;\r\n");

        text = "//@ BLOCK: 4  // small\n//@ set a=1 in 0..4 // pad\n//@ grid\n//@ data d[1] = 0";
        edit(editSetting(text, "block", "16 16"));
        edit(editSetting(text, "grid", "2"));
        edit(editParameter(text, "a", "3"));
        edit(editData(text, "d", 8, "random(0, 1)"));
        QCOMPARE(text,
                 "//@ BLOCK: 16 16  // small\n//@ set a=3 in 0..4 // pad\n//@ grid 2\n//@ data d[8] = random(0, 1)");
    }

    void tokensKeepTheirPlaces()
    {
        const std::string text = "é\u00A0&lt;&lt;= 1'0.5e+3f…\r\n\t/* a\n*/ “x\\\"” \\\n isn't m&lt;";
        QStringList found;
        for (const Token& token : tokenize(text))
            found += QString::fromStdString(
                fmt::format("{}{}@{}:{}", token.startsLine ? "^" : "", token.text, token.span.line, token.span.column));
        QCOMPARE(found.join(' '),
                 "^é@1:1 <<=@1:3 1'0.5e+3f@1:13 ...@1:22 ^“x\\\"”@3:4 isn@4:2 '@4:5 t@4:6 m@4:8 &@4:9 lt@4:10 ;@4:12");
    }
};

QTEST_GUILESS_MAIN(SettingsTest)
#include "SettingsTest.moc"
