#include "gpu/compile/FrontEnd.h"
#include "gpu/compile/Nvrtc.h"
#include "gpu/emit/DataCode.h"
#include "gpu/emit/KernelCode.h"
#include "gpu/emit/ProgramCode.h"
#include "gpu/measurement/Safety.h"
#include "gpu/measurement/Sample.h"
#include "gpu/replay/ReplayCode.h"
#include "tests/gpu/Texts.h"
#include "tests/support/Sketches.h"

#include <QTemporaryDir>
#include <QTest>
#include <fmt/format.h>

using namespace warplens;
using namespace warplens::matching;
using namespace warplens::test;

namespace {

QString programFor(const std::string& text)
{
    const Analysed run = analysed(text);
    const Expected<std::string> program = writeProgram(run.kernel, run.analysis);
    return QString::fromStdString(program ? *program : "refused: " + program.error().message);
}

Expected<Analysis> analyseAsCompiled(const Kernel& sketch, const KernelCode& code)
{
    std::string text = fmt::format("//@ set unknown = 0\n//@ shared {}\n", code.plan.dynamicSharedBytes);
    for (const DataSetting& data : sketch.settings.data)
        text += fmt::format("//@ data {}[{}] = {}\n", data.name, data.count, data.definition);
    const Overrides launch{.block = sketch.launch.block, .grid = sketch.launch.grid, .mode = Mode::Compiled};
    return loadKernel({text + code.text, {}, launch}, compileKernel).and_then([](const Kernel& kernel) {
        return analyze(kernel, {.checksMemory = false});
    });
}

} // namespace

class EmitTest : public QObject {
    Q_OBJECT

private slots:
    void readsLikeTheText()
    {
        const QString program = programFor(dataFile("cases/first_tiled_transpose.warp"));
        for (const char* expected :
             {"transpose(float* out, float* in, int unknown)", "for (int j = 0; j < 32; j += 8u) {",
              "// 7: tile[threadIdx.y + j][threadIdx.x] = in[",
              "memory.loadShared4(&tile[threadIdx.x][threadIdx.y + j])", "__syncthreads();",
              "void* out = allocate(65536);", "<<<dim3(4, 4, 1), dim3(32, 8, 1), 4096>>>"})
            QVERIFY2(program.contains(expected), expected);
        QVERIFY(!program.contains("goto"));
    }

    void keepsTheUsersTextInComments()
    {
        const QString program = programFor("float* g;\ng[tx] = 1; /* \x01 */ // \\ \n\ng[tx + 32] = 2;\n");
        QVERIFY(program.contains("// 2: g[tx] = 1; /*   */ //\n"));
    }

    void refusesWhatNoProgramCanMatch()
    {
        QVERIFY(programFor("int *at, *g; g[at[tx]];").startsWith("refused: no program can match"));
        QVERIFY(programFor("//@ gpu gfx942\nint* g; g[tx];").contains("choose an NVIDIA GPU"));
        QVERIFY(programFor("__shared__ int s[8]; s[tx];").contains("// Finding in line 1"));
    }

    void compiledKernelMakesTheSameRequests_data()
    {
        addRowsFor(sketchesIn("tests/gpu/sketches") + sketchesIn("resources/examples") +
                   sketchesIn("tests/data/cases"));
    }

    void compiledKernelMakesTheSameRequests()
    {
        QFETCH(QByteArray, text);
        const auto nvrtc = Nvrtc::find();
        if (!nvrtc)
            QSKIP(nvrtc.error().message.c_str());
        if (text.contains("//? error"))
            return;
        const Analysed run = analysed(text.toStdString(), {.gpu = "sm_90"});
        const KernelCode code = writeKernel(run.kernel, run.analysis).value();
        if (!measuring::checkSafeToRun(run.kernel, run.analysis)) {
            const NvrtcOutput output = (*nvrtc)->compile({.text = code.text, .kernel = code.name});
            QVERIFY2(output.succeeded, (output.log + code.text).c_str());
            return;
        }
        const Expected<Analysis> compiled = analyseAsCompiled(run.kernel, code);
        QVERIFY2(compiled, (compiled.error_or({}).message + "\n" + code.text).c_str());
        for (const Space space : {Space::Shared, Space::Global, Space::Constant}) {
            QCOMPARE(compiled->total(space).transactions, run.analysis.total(space).transactions);
            QCOMPARE(compiled->total(space).requests, run.analysis.total(space).requests);
        }
    }

    void nvccBuildsTheProgramOnItsOwn()
    {
        const QString nvcc = toolkitProgram("nvcc");
        if (nvcc.isEmpty())
            QSKIP("nvcc is not installed");
        const QString file = m_folder.filePath("kernel.cu");
        const QByteArray text = contentsOf(WARPLENS_SOURCE_DIR "/tests/gpu/sketches/data.warp");
        writeTo(file, programFor(text.toStdString()).toUtf8());
        const ProgramRun build = runProgram(nvcc, {"-arch=sm_90", "-o", m_folder.filePath("kernel"), file});
        QVERIFY2(build.succeeded, build.output);
    }

    void exportedDataEqualsTheAnalysedData()
    {
        const Analysed run = analysed(R"(//@ data a[99] = random(-50, 1000)
            //@ data b[99] = random(0.5, 2.5)
            //@ data c[99] = (i * i / 7 - 300) % 16 + (i > 9 ? i << 2 : -i)
            //@ data d[99] = __popc(i) - 3
            //@ data e[99] = i * 0.25f
            int* a; double* b; short* c; signed char* d; float* e;
            a[0]; b[0]; c[0]; d[0]; e[0];)");
        std::string functions = "#include <stdio.h>\nusing int64 = long long;\n";
        std::string checks;
        for (const Buffer& buffer : run.kernel.program.buffers) {
            functions += dataFunction(buffer.name, *buffer.contents, 99);
            checks += fmt::format("{{ const double analysed[] = {{{1}}}; for (int i = 0; i < 99; ++i) "
                                  "if ({0}(i) != analysed[i]) printf(\"{0}[%d] \", i); }}\n",
                                  buffer.name, elementList(*buffer.contents, 99, ""));
        }
        const QString program = m_folder.filePath("data");
        writeTo(program + ".cpp", QByteArray::fromStdString(functions + "int main() {" + checks + "puts(\"done\"); }"));
        const ProgramRun build = runProgram(WARPLENS_CXX, {"-o", program, program + ".cpp"});
        QVERIFY2(build.succeeded, build.output);
        QCOMPARE(runProgram(program, {}).output.trimmed(), "done");
    }

    void replayKernelsAssemble()
    {
        using namespace measuring;
        const QString ptxas = toolkitProgram("ptxas");
        if (ptxas.isEmpty())
            QSKIP("ptxas is not installed");
        const Analysed run = analysed(R"(__shared__ int4 s[64]; __constant__ int4 c[32]; int4* g; int x;
            *(char*)&s[tx]; s[tx] = c[tx]; *(short*)&g[tx] = 1; x = atomicCAS((int*)&s[tx], 1, 2); atomicAdd((int*)&s[tx], 1);
            atomicAdd((half*)&g[tx], 1); atomicAdd((double*)&s[tx], 1); x = atomicMin((long long*)&g[tx], 1);
            atomicAdd((float4*)&g[tx], make_float4(1, 1, 1, 1));
            ldmatrix_x1(&s[tx]); stmatrix_x4_trans(&s[tx]); cp_async_cg(&s[tx], &g[tx]);)");
        const std::vector<Sample> samples = sampleAccesses(run.kernel, run.analysis.accesses).value();
        QCOMPARE(samples.size(), 14U);
        for (const Sample& sample : samples) {
            const MemoryInstruction& instruction = sample.entries.at(0).pattern.instruction;
            const auto code = instruction.space == Space::Global ? streamedReplayCode : clockedReplayCode;
            const QString file = m_folder.filePath("replay.ptx");
            writeTo(file, QByteArray::fromStdString(code(instruction, 90)));
            const ProgramRun build =
                runProgram(ptxas, {"-arch=sm_90", "-O0", "-o", m_folder.filePath("replay.cubin"), file});
            QVERIFY2(build.succeeded, build.output);
        }
    }

private:
    QTemporaryDir m_folder;
};

QTEST_GUILESS_MAIN(EmitTest)
#include "EmitTest.moc"
