#include "tests/support/Files.h"
#include "app/window/editor/Editor.h"
#include "app/window/frame/FileCommands.h"
#include "tests/window/WindowDriver.h"

#include <QMenu>
#include <QMimeData>
#include <QSplitter>
#include <QTemporaryDir>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#include <unistd.h>
#endif

using namespace warplens;
using test::contentsOf;
using test::WindowDriver;

class FilesTest : public QObject {
    Q_OBJECT

    QString fileWith(const QByteArray& bytes)
    {
        const QString path = m_folder.filePath(QString("file%1.warp").arg(++m_files));
        test::writeTo(path, bytes);
        return path;
    }

    QTemporaryDir m_folder;
    int m_files = 0;

private slots:
    void savesAndReopens()
    {
        const QString path = m_folder.filePath("new.warp");
        WindowDriver driver;
        driver.type("__shared__ float s[128];\ns[4 * tx];");
        QVERIFY(driver.window().isWindowModified());
        driver.nameNextFile(m_folder.filePath("new"));
        driver.press("Ctrl+S");
        QCOMPARE(contentsOf(path), "__shared__ float s[128];\ns[4 * tx];");
        QVERIFY(!driver.window().isWindowModified());

        driver.press("Ctrl+N");
        QCOMPARE(driver.label("Verdict"), "No memory access yet");
        driver.nameNextFile(path);
        driver.press("Ctrl+O");
        QCOMPARE(driver.badge(), "4-way");

        driver.press("Ctrl+N");
        for (QMenu* menu : driver.window().findChildren<QMenu*>())
            emit menu->aboutToShow();
        driver.choose(QDir::toNativeSeparators(path));
        QCOMPARE(driver.badge(), "4-way");
    }

    void keepsAFileAsItWasSaved_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const QByteArray text = "// größe\u00a0𝄞\n//@ block 32\n\t__shared__ float s[128];\ns[2 * tx];\n";
        QTest::newRow("plain") << text;
        QTest::newRow("no last line feed") << text.chopped(1);
        QTest::newRow("CRLF") << QByteArray(text).replace("\n", "\r\n");
        QTest::newRow("CR") << QByteArray(text).replace("\n", "\r");
        QTest::newRow("BOM and CRLF") << "\xEF\xBB\xBF" + QByteArray(text).replace("\n", "\r\n");
    }

    void keepsAFileAsItWasSaved()
    {
        QFETCH(QByteArray, bytes);
        const QString path = fileWith(bytes);
        WindowDriver driver;
        QVERIFY(driver.window().files().open(path));
        driver.enter("Block x", "64");
        QCOMPARE(driver.badgeOn(4), "2-way");
        driver.press("Ctrl+S");
        QCOMPARE(contentsOf(path), bytes.replace("block 32", "block 64"));
    }

    void refusesWhatItCannotRead_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("cause");
        QTest::newRow("Latin-1") << fileWith("// gr\xF6\xDF"
                                             "e\n")
                                 << "not UTF-8";
        QTest::newRow("cut short") << fileWith("// \xC3") << "not UTF-8";
        QTest::newRow("UTF-16") << fileWith(QByteArray("s\0[\0", 4)) << "not UTF-8";
        QTest::newRow("too large") << fileWith(QByteArray((16 << 20) + 1, ' ')) << "16 MiB";
        QTest::newRow("folder") << m_folder.path() << "not a file";
        QTest::newRow("missing") << m_folder.filePath("<b>missing") << "<b>missing";
    }

    void refusesWhatItCannotRead()
    {
        QFETCH(QString, path);
        QFETCH(QString, cause);
        WindowDriver driver("// mine");
        driver.answerNext(QMessageBox::Ok);
        QVERIFY(!driver.window().files().open(path));
        QVERIFY2(driver.lastQuestion().contains(cause), qPrintable(driver.lastQuestion()));
        QCOMPARE(driver.text(), "// mine");
    }

    void asksBeforeLosingWork()
    {
        const QString path = fileWith("// one");
        WindowDriver driver;
        driver.window().files().open(path);
        driver.type("// two");
        driver.answerNext(QMessageBox::Cancel);
        QVERIFY(!driver.window().close());
        driver.answerNext(QMessageBox::Cancel);
        driver.choose("Strides");
        QCOMPARE(driver.text(), "// two// one");

        driver.answerNext(QMessageBox::Save);
        driver.choose("Strides");
        QCOMPARE(contentsOf(path), "// two// one");
        QCOMPARE(driver.badge(), "2-way");
        driver.type(" ");
        driver.answerNext(QMessageBox::Discard);
        QVERIFY(driver.window().close());
    }

    void aFailedSaveLosesNothing_data()
    {
        QTest::addColumn<bool>("diskIsFull");
        QTest::newRow("read-only folder") << false;
        QTest::newRow("full disk") << true;
    }

    void aFailedSaveLosesNothing()
    {
#ifdef Q_OS_UNIX
        QFETCH(bool, diskIsFull);
        const QString path = fileWith("// one");
        WindowDriver driver;
        driver.window().files().open(path);
        driver.type("// two");

        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const QFile::Permissions permissions = QFile::permissions(m_folder.path());
        const uid_t user = geteuid();
        const auto restore = [&] {
            std::ignore = seteuid(user);
            setrlimit(RLIMIT_FSIZE, &usual);
            QFile::setPermissions(m_folder.path(), permissions);
        };
        const auto guard = qScopeGuard(restore);
        if (diskIsFull) {
            std::signal(SIGXFSZ, SIG_IGN);
            const rlimit tiny{8, usual.rlim_max};
            setrlimit(RLIMIT_FSIZE, &tiny);
        } else {
            QFile::setPermissions(m_folder.path(), QFile::ReadOwner | QFile::ExeOwner | QFile::ExeOther);
            constexpr uid_t kNobody = 65534;
            if (user == 0 && seteuid(kNobody) != 0)
                QSKIP("no folder is read-only to root");
        }
        driver.answerNext(QMessageBox::Save);
        driver.answerNext(QMessageBox::Ok);
        QVERIFY(!driver.window().close());
        restore();
        QVERIFY(driver.lastQuestion().startsWith("Cannot save"));
        QCOMPARE(driver.text(), "// two// one");
        QVERIFY(driver.window().isWindowModified());
        QCOMPARE(contentsOf(path), "// one");
#else
        QSKIP("it needs POSIX permissions and limits");
#endif
    }

    void opensADroppedFile()
    {
        WindowDriver driver;
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(fileWith("__shared__ float s[256];\ns[8 * tx];"))});
        const QPoint place = driver.window().editor().mapTo(&driver.window(), QPoint(100, 50));
        QDragEnterEvent enter(place, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop(place, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(driver.window().windowHandle(), &enter);
        QCoreApplication::sendEvent(driver.window().windowHandle(), &drop);
        QTRY_COMPARE(driver.badge(), "8-way");
    }

    void remembersTheLayout()
    {
        QList<int> sizes;
        {
            WindowDriver driver;
            driver.find<QSplitter>("textPane").setSizes({200, 600});
            sizes = driver.find<QSplitter>("textPane").sizes();
            QVERIFY(driver.window().close());
        }
        WindowDriver driver;
        QCOMPARE(driver.find<QSplitter>("textPane").sizes(), sizes);
    }
};

QTEST_MAIN(FilesTest)
#include "FilesTest.moc"
