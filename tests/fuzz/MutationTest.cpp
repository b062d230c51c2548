#include "core/base/Diagnostic.h"
#include "tests/fuzz/Targets.h"
#include "tests/support/Dice.h"

#include <QDir>
#include <QTest>

#include <fstream>

using namespace warplens;
using namespace warplens::test;

namespace {

/// Changes, drops or repeats a few short runs of bytes.
std::string mutated(std::string text, Dice& dice)
{
    for (int count = dice.between(1, 3); count > 0 && !text.empty(); --count) {
        const auto anywhere = [&] {
            return static_cast<std::size_t>(dice.between(0, static_cast<int>(text.size()) - 1));
        };
        const std::size_t at = anywhere();
        const std::string other = text.substr(anywhere(), dice.between(1, 12));
        text.replace(at, dice.between(0, 4),
                     dice.among<std::string>({"", other, other, "0", "-1", "4294967296", "(", "}", "\n", "\xFF"}));
    }
    return text;
}

} // namespace

class MutationTest : public QObject {
    Q_OBJECT

private slots:
    void everyPrefixOfEveryExampleGivesAResultOrAMessage()
    {
        const QFileInfoList examples = QDir(WARPLENS_SOURCE_DIR "/resources/examples").entryInfoList({"*.warp"});
        QVERIFY(examples.size() >= 20);
        for (const QFileInfo& example : examples) {
            QFile file(example.filePath());
            QVERIFY(file.open(QIODevice::ReadOnly));
            const std::string text = file.readAll().toStdString();
            for (std::size_t length = 0; length < text.size(); ++length)
                QVERIFY_THROWS_NO_EXCEPTION(feed("sketch", text.substr(0, length)));
            const std::string refusal = feed("sketch", text);
            QVERIFY2(refusal.empty() || refusal == cancelled().error().message, qPrintable(example.fileName()));
        }
    }
    void survivesDamagedInput_data()
    {
        QTest::addColumn<QString>("reader");
        QTest::addColumn<QStringList>("files");
        std::ifstream list(WARPLENS_SOURCE_DIR "/tests/fuzz/seeds.txt");
        for (std::string reader, folder, pattern; list >> reader >> folder >> pattern;) {
            QStringList files;
            for (const QFileInfo& file :
                 QDir(WARPLENS_SOURCE_DIR "/" + QString::fromStdString(folder)).entryInfoList({pattern.c_str()}))
                files += file.filePath();
            QTest::addRow("%s %s", reader.c_str(), folder.c_str()) << reader.c_str() << files;
        }
    }

    void survivesDamagedInput()
    {
        QFETCH(QString, reader);
        QFETCH(QStringList, files);
        QVERIFY(!files.isEmpty());
        const int rounds = reader == "lesson" ? 60 : 300;
        int refused = 0;
        for (int seed = 0; seed < rounds; ++seed) {
            QFile file(files[seed % files.size()]);
            QVERIFY(file.open(QIODevice::ReadOnly));
            Dice dice(seed);
            refused += feed(reader.toStdString(), mutated(file.readAll().toStdString(), dice)).empty() ? 0 : 1;
        }
        QVERIFY2(refused > 0 && refused < rounds, "some inputs must be refused, and some must get through");
    }
};

QTEST_APPLESS_MAIN(MutationTest)
#include "MutationTest.moc"
