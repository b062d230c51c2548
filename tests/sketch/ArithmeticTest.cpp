#include "tests/sketch/Cases.h"
#include "tests/support/Dice.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

using namespace warplens::test;

namespace {

constexpr int kExpressions = 600;
constexpr int kThreads = 8;

/// One variable of each type, from the int t.
constexpr const char* kVariables =
    "const bool a = t % 3; const signed char b = t * 37 - 128; const unsigned char c = t * 51; "
    "const short d = t * 9000 - 20000; const unsigned short e = 65535 - t * t; const int f = t - 3; "
    "const int g = t * 268435456 - 1000000007; const unsigned h = 0u - t; const unsigned i = t * 5; "
    "const long long j = (t - 4) * 3000000019ll; const unsigned long k = 0x9e3779b97f4a7c15ul * t; "
    "const float l = t * 1.3f - 2; const double m = 1e3 / (t + 0.7);";

/// Brackets are mostly left out, so that precedence is tested too.
class Generator {
public:
    QString whole(int depth)
    {
        if (depth == 0)
            return m_dice.oneIn(3) ? pick({"0", "1", "2", "5", "31", "33", "7u", "3l", "9ull", "0xffffffff",
                                           "2147483647", "2147483648", "017", "'a'", "true"})
                                   : QString(QChar('a' + m_dice.between(0, 10)));
        const QString first = whole(depth - 1);
        const QString second = whole(m_dice.between(0, depth - 1));
        switch (m_dice.between(0, 9)) {
        case 0: return pick({"- ", "~", "!", "+ "}) + first;
        case 1:
            return QString("(%1)(%2)")
                .arg(pick({"bool", "signed char", "unsigned char", "short", "unsigned short", "int", "unsigned", "long",
                           "unsigned long long"}),
                     first);
        case 2: return QString("(%1 ? %2 : %3)").arg(whole(depth - 1), first, second);
        case 3: return QString("(%1)(%2)").arg(pick({"int", "long long", "bool"}), real(depth - 1));
        case 4: return QString("(%1 %2 (%3))").arg(real(depth - 1), pick({"<", ">=", "=="}), second);
        default: break;
        }
        const QString symbol = pick({"+",  "-", "*",  "/",  "%",  "&",  "|",  "^", "<<", ">>", "<",
                                     "<=", ">", ">=", "==", "!=", "&&", "||", "+", "*",  "-",  "/"});
        return QString(m_dice.oneIn(2) ? "(%1 %2 %3)" : "%1 %2 %3").arg(first, symbol, asOperandOf(symbol, second));
    }

private:
    QString pick(std::initializer_list<const char*> choices) { return m_dice.among(choices); }

    QString real(int depth)
    {
        if (depth == 0)
            return pick({"l", "m", "0.1f", "2.5", "-l"});
        const QString first = real(depth - 1);
        const QString second = m_dice.oneIn(2) ? real(depth - 1) : whole(depth - 1);
        const QString symbol = pick({"+", "-", "*", "/"});
        return QString("(%1 %2 (%3))").arg(first, symbol, asOperandOf(symbol, second));
    }

    /// The compiler refuses a whole file that divides by a literal zero.
    QString asOperandOf(const QString& symbol, const QString& operand)
    {
        return symbol == "/" || symbol == "%" ? QString("(%1 + (%2))").arg(pick({"a", "c", "f", "i", "j"}), operand)
                                              : operand;
    }

    Dice m_dice{2};
};

/// Prints a line for each expression: its size, then for each t its value, or - where the compiler finds it undefined.
QString referenceProgram(const QStringList& expressions)
{
    QString text = R"(
extern "C" int printf(const char*, ...);
using Word = unsigned long long;
template <Word> struct Constant {};
template <auto f, int t = 0> void show() {
    if constexpr (t == 0) printf("%d", (int)sizeof(f(0)));
    if constexpr (requires { typename Constant<(Word)f(t)>; }) { constexpr Word value = f(t); printf(" %llu", value); }
    else printf(" -");
    if constexpr (t + 1 < THREADS) show<f, t + 1>(); else printf("\n");
})";
    QString calls;
    for (int number = 0; number < expressions.size(); ++number) {
        text += QString("\nconstexpr auto f%1(int t) { %2 return %3; }")
                    .arg(QString::number(number), kVariables, expressions[number]);
        calls += QString("show<f%1>();").arg(number);
    }
    return text.replace("THREADS", QString::number(kThreads)) + "\nint main() {" + calls + "}\n";
}

QByteArray outputOf(const QString& program, const QStringList& arguments, const QString& input = {})
{
    QProcess process;
    process.start(program, arguments);
    process.write(input.toUtf8());
    process.closeWriteChannel();
    if (!process.waitForFinished(-1) || process.exitCode() != 0)
        throw std::runtime_error(process.readAllStandardError().left(2000).toStdString());
    return process.readAllStandardOutput();
}

} // namespace

class ArithmeticTest : public QObject {
    Q_OBJECT

private slots:
    void equalsTheCompilers()
    {
        Generator generator;
        QStringList expressions;
        for (int number = 0; number < kExpressions; ++number)
            expressions += generator.whole(1 + number % 4);
        const QTemporaryDir folder;
        const QString reference = folder.filePath("reference");
        outputOf(WARPLENS_CXX_COMPILER, {"-std=c++20", "-w", "-fsigned-char", "-xc++", "-", "-o", reference},
                 referenceProgram(expressions));
        const QStringList lines = QString(outputOf(reference, {})).split('\n');

        int compared = 0;
        for (int number = 0; number < kExpressions; ++number) {
            const QStringList values = lines.at(number).split(' ');
            QString text = QString("//@ block %1\n#define SAME(value) EXPECT((size_t)(%2) == value)\nconst int t = tx; "
                                   "%3\nEXPECT(sizeof(%2) == %4);\n")
                               .arg(QString::number(kThreads), expressions[number], kVariables, values[0]);
            for (int t = 0; t < kThreads; ++t) {
                if (values.at(t + 1) == "-")
                    continue;
                // Once as the executor computes it, and once folded.
                text += QString("if (tx == %1) SAME(%2ull);\n{ const int t = %1; %3 SAME(%2ull); }\n")
                            .arg(QString::number(t), values[t + 1], kVariables);
                ++compared;
            }
            const std::string faults = faultsOf(text.toStdString());
            QVERIFY2(faults.empty(), qPrintable(expressions[number] + QString::fromStdString(faults)));
        }
        QVERIFY2(compared > kExpressions * kThreads / 2, "too few of the expressions are defined");
    }
};

QTEST_GUILESS_MAIN(ArithmeticTest)
#include "ArithmeticTest.moc"
