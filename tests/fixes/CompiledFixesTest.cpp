#include "core/fixes/Fixes.h"
#include "core/load/Load.h"
#include "gpu/compile/FrontEnd.h"
#include "gpu/compile/Nvrtc.h"
#include "tests/support/Files.h"

#include <QTest>

using namespace warplens;
using namespace warplens::fixes;

namespace {

FixReport fixesOf(const QString& name)
{
    const QString path = WARPLENS_SOURCE_DIR "/tests/ptx/kernels/" + name;
    const Loader load = [](const Source& source) { return loadKernel(source, compileKernel); };
    const Kernel kernel = orRefuse(load({test::contentsOf(path).toStdString(), path.toStdString()}));
    return orRefuse(findFixes({kernel, orRefuse(analyze(kernel)), load}));
}

} // namespace

class CompiledFixesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (const auto nvrtc = Nvrtc::find(); !nvrtc)
            QSKIP(nvrtc.error().message.c_str());
    }

    void appliesWhatItCanProve_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("written");
        QTest::newRow("subscripts") << "transpose_tiled.cu"
                                    << "tile[threadIdx.x][(threadIdx.y + j) ^ (threadIdx.x & 31)]";
        QTest::newRow("dynamic memory") << "reduce_strided.cu" << "partial[partial_at(at + step)]";
        QTest::newRow("merged by the compiler") << "scan_tree.cu" << "tree[tree_at(left)]";
        QTest::newRow("inline PTX") << "hgemm_ldmatrix.cu" << "__cvta_generic_to_shared(as_at(tile + row * 64";
    }

    void appliesWhatItCanProve()
    {
        QFETCH(QString, name);
        QFETCH(QString, written);
        const Fix best = fixesOf(name).fixes.at(0);
        QCOMPARE(best.revision.kernel->mode, Mode::Compiled);
        QCOMPARE(best.after.conflicts, 0);
        QCOMPARE(best.extraBytes, 0);
        QVERIFY(QString::fromStdString(best.revision.kernel->source.text).contains(written));
    }

    void onlySuggestsWhereALibraryIsToldThePitch()
    {
        const FixReport report = fixesOf("wmma_shared.cu");
        QVERIFY(report.fixes.empty());
        QVERIFY(!report.suggestions.empty());
    }
};

QTEST_APPLESS_MAIN(CompiledFixesTest)
#include "CompiledFixesTest.moc"
