#include "core/load/Load.h"

#include <QTest>

using namespace warplens;

namespace {

QString nested(const QString& open, const QString& middle, const QString& close, int depth)
{
    return open.repeated(depth) + middle + close.repeated(depth);
}

/// A line for each level from 1 up, with %1 for the level and %2 for the one below.
QString levels(const QString& line, int count)
{
    QString text;
    for (int level = 1; level <= count; ++level)
        text += QString(line).replace("%1", QString::number(level)).replace("%2", QString::number(level - 1)) + '\n';
    return text;
}

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT

private slots:
    void refusesOnlyPastALimit_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("refusal");
        const auto accepts = [](const char* name, const QString& text) { QTest::newRow(name) << text << ""; };
        const auto tooDeep = [](const char* name, const QString& text) { QTest::newRow(name) << text << "256"; };
        const auto tooLong = [](const char* name, const QString& text) { QTest::newRow(name) << text << "4 million"; };

        accepts("256 brackets", nested("(", "tx", ")", 256));
        tooDeep("257 brackets", nested("(", "tx", ")", 257));
        accepts("256 blocks", nested("if (tx) {", "tx;", "}", 256));
        tooDeep("257 blocks", nested("{", "", "}", 257));
        accepts("255 macros", "#define M0 tx\n" + levels("#define M%1 M%2", 255) + "M255;");
        tooDeep("257 macros", "#define M0 tx\n" + levels("#define M%1 M%2", 257) + "M257;");
        accepts("256 calls", "int f0() { return tx; }\n" + levels("int f%1() { return f%2() + 1; }", 255) + "f255();");
        tooDeep("257 calls", "void f0() {}\n" + levels("void f%1() { f%2(); }", 256) + "f256();");
        tooDeep("calls times brackets", "int f(int x) { return " + nested("1 + (", "f(x)", ")", 200) + "; }\nf(tx);");
        tooDeep("macro arguments", "#define F(x) x\n" + nested("F(", "1", ")", 1000));
        tooDeep("subscripts in brackets", nested("(", "a", QString("[0]").repeated(250) + ")", 250));
        tooDeep("conditionals", nested("#if 1\n", "", "#endif\n", 300));
        tooDeep("types", "struct S0 {};\n" + levels("struct S%1 { S%2 s; };", 300));
        for (const char* piece : {"(", "{", "- ", "*", "a[", "a = ", "(int)", "if (1) ", "a ? 1 : ", "sizeof ",
                                  "struct a {", "namespace a {", "f(", "a.", "do "})
            tooDeep(piece, QString(piece).repeated(20'000) + "a;");

        accepts("a long sum", "int x = tx" + QString(" + tx").repeated(20'000) + ';');
        accepts("a long conjunction", "bool x = tx" + QString(" && tx").repeated(20'000) + ';');
        accepts("a long list", "tx" + QString(", tx").repeated(20'000) + ';');
        accepts("a long #if", "#if 1" + QString(" + 1").repeated(20'000) + "\n#endif");
        accepts("a long else if", "int x = 0;\n" + levels("if (tx == %1) x = 1; else", 5'000) + "x = 2;");
        accepts("many settings", levels("//@ set a%1 = 1", 20'000) + levels("a%1;", 20'000));
        accepts("many data", levels("//@ data a%1[4] = i", 5'000) + levels("int* a%1;", 5'000));
        accepts("many members", "struct S {" + levels("char a%1;", 20'000) + "} *p;" + levels("p->a%1;", 20'000));
        accepts("a sum of 4,096 undeclared names", "int* g; g[0" + levels("+ a%1", 4'096) + "];");

        const auto refuses = [](const char* name, const QString& text, const char* refusal) {
            QTest::newRow(name) << text << refusal;
        };
        refuses("16,385 undeclared names", levels("a%1 + 1;", 16'385), "16,384 names");
        accepts("a long name", "int " + QString(1'024, 'a') + ';');
        refuses("a longer name", "int " + QString(1'025, 'a') + ';', "1,024 characters");
        refuses("many namespaces", levels("namespace n%1 {} using namespace n%1;", 257) + "tx;", "256 namespaces");
        accepts("16 MiB", QString(16 << 20, ' '));
        refuses("past 16 MiB", QString((16 << 20) + 1, ' '), "16 MiB");
        accepts("the most data", "//@ data a[255000000] = i\n//@ data b[1000000] = i\nfloat4 *a, *b;");
        refuses("more data", "//@ data a[255000000] = i\n//@ data b[1000001] = i\nint *a, *b;", "256 million");
        accepts("the largest launch", "//@ block 16 1 64\n//@ grid 2147483647 65535 65535\ntx;");
        refuses("a larger block", "//@ block 32 33\ntx;", "limit of 1,024");
        refuses("a deeper block", "//@ block 1 1 65\ntx;", "from 1 to 64");
        refuses("a larger grid", "//@ grid 1 65536\ntx;", "from 1 to 65,535");
        accepts("the most static shared memory", "__shared__ char s[48 << 10];");
        refuses("more static shared memory", "__shared__ char s[48 << 10], t;", "48 KiB");
        accepts("the most dynamic shared memory", "//@ gpu sm_90\n//@ shared 227 KiB\nextern __shared__ char s[];");
        refuses("more dynamic shared memory", "//@ gpu sm_90\n//@ shared 227 KiB\n__shared__ char t;", "227 KiB");

        tooLong("a long text", QString(4'000'001, ';'));
        tooLong("a macro bomb", "#define M0 1 + 1 + 1 + 1 +\n" + levels("#define M%1 M%2 M%2", 60) + "M60 1;");
        refuses("a bomb of long names", "#define J(x) x##x\n#define F(x) J(x)\n" + nested("F(", "a", ")", 60),
                "1,024 characters");
        tooLong("a call bomb", "void f0() {" + QString(";").repeated(500) + "}\n" +
                                   levels("void f%1() { f%2(); f%2(); }", 60) + "f60();");
    }

    void refusesOnlyPastALimit()
    {
        QFETCH(QString, text);
        QFETCH(QString, refusal);
        const Expected<Kernel> kernel = loadKernel({.text = text.toStdString()});
        const QString message = kernel ? "" : QString::fromStdString(kernel.error().message);
        QVERIFY2(refusal.isEmpty() ? kernel.has_value() : message.contains(refusal), qPrintable(message));
        QVERIFY(kernel || kernel.error().span.isValid());
    }
};

QTEST_GUILESS_MAIN(LimitsTest)
#include "LimitsTest.moc"
