#include "gpu/replay/ReplayCode.h"

#include <fmt/format.h>

#include <array>

namespace warplens::measuring {
namespace {

/// The oldest PTX that has the GPU's memory instructions, so that old drivers can read it.
std::string_view headerFor(const MemoryInstruction& instruction, int capability)
{
    if (isAtomic(instruction.operation) && !instruction.isScalarAtomic())
        return ".version 8.1\n.target sm_90";
    constexpr std::array<std::pair<int, std::string_view>, 5> kHeaders{{
        {90, ".version 7.8\n.target sm_90"},
        {80, ".version 7.0\n.target sm_80"},
        {75, ".version 6.5\n.target sm_75"},
        {70, ".version 6.3\n.target sm_70"},
        {60, ".version 5.0\n.target sm_60"},
    }};
    for (const auto& [first, header] : kHeaders) {
        if (capability >= first)
            return header;
    }
    return ".version 5.0\n.target sm_50";
}

/// "%r0" or "{%r0, %r1}"
std::string registerList(const MemoryInstruction& instruction, std::string_view name)
{
    std::string list;
    for (int i = 0; i < instruction.registers(); ++i)
        list += fmt::format("{}%{}{}", i > 0 ? ", " : "", name, i);
    return instruction.registers() > 1 || isMatrix(instruction.operation) ? "{" + list + "}" : list;
}

std::string atomicCode(const MemoryInstruction& instruction)
{
    const int bits = instruction.registerBits();
    const std::string value = fmt::format("%value{}_", bits);
    const std::string operands = instruction.operation == Operation::AtomicIncrement ? "1"
                                 : instruction.atomic == AtomicOp::CompareAndSwap    ? value + ", " + value
                                                                                     : value;
    if (!instruction.returnsValue)
        return fmt::format("    {} [%address], {};\n", instruction.opcode(), operands);
    return fmt::format("    {0} %old{1}_, [%address], {2};\n"
                       "    {3} %loaded0, %old{1}_;\n"
                       "    xor.b32 %sink, %sink, %loaded0;\n",
                       instruction.opcode(), bits, operands, bits == 32 ? "mov.b32" : fmt::format("cvt.u32.u{}", bits));
}

/// One request at `%address`. Every loaded word goes into `%sink`, or ptxas would drop or narrow the load.
std::string requestCode(const MemoryInstruction& instruction)
{
    if (instruction.isScalarAtomic())
        return atomicCode(instruction);
    if (instruction.isAsyncCopy())
        return fmt::format("    {} [%address], [%source], {};\n", instruction.opcode(), instruction.width);
    if (!isLoad(instruction.operation))
        return fmt::format("    {} [%address], {};\n", instruction.opcode(), registerList(instruction, "stored"));
    std::string code =
        fmt::format("    {} {}, [%address];\n", instruction.opcode(), registerList(instruction, "loaded"));
    for (int i = 0; i < instruction.registers(); ++i)
        code += fmt::format("    xor.b32 %sink, %sink, %loaded{};\n", i);
    return code;
}

std::string repeated(std::string_view code, int times)
{
    std::string all;
    for (int i = 0; i < times; ++i)
        all += code;
    return all;
}

/// Declares what `requestCode` uses, and reads this lane's `%offset` from row `%row` of the table.
constexpr std::string_view kPrologue = R"(
    .reg .b16 %value16_, %old16_;
    .reg .b32 %value32_, %old32_, %loaded<4>, %stored<4>, %sink, %zero, %thread, %lane, %warp, %offset, %entry;
    .reg .b64 %value64_, %old64_, %table, %wide;
    .reg .pred %idle, %p;
    ld.param.u32 %zero, [zero];
    mov.u32 %thread, %tid.x;
    and.b32 %lane, %thread, 31;
    shr.u32 %warp, %thread, 5;
    ld.param.u64 %table, [offsets];
    mad.lo.u32 %entry, %row, 32, %lane;
    mad.wide.u32 %wide, %entry, 4, %table;
    ld.global.s32 %offset, [%wide];
    setp.lt.s32 %idle, %offset, 0;
    mov.b32 %sink, 0;
    add.u32 %stored0, %thread, 2;
    add.u32 %stored1, %thread, 3;
    add.u32 %stored2, %thread, 4;
    add.u32 %stored3, %thread, 5;
    mov.b32 %value32_, %stored0;
    cvt.u16.u32 %value16_, %stored0;
    cvt.u64.u32 %value64_, %stored0;
)";

/// A store that never happens, but that the compiler must allow for.
constexpr std::string_view kEpilogue = R"(
    and.b32 %sink, %sink, %zero;
    setp.ne.u32 %p, %sink, 0;
    @%p st.global.u32 [%table], %sink;
    ret;
)";

constexpr std::string_view kClockedKernel = R"({header}
.address_size 64
{memory}

.visible .entry {entry}(.param .u64 offsets, .param .u64 cycles, .param .u32 loops, .param .u32 zero,
                        .param .u32 warpCopies, .param .u32 copyBytes)
.maxntid {threads}, 1, 1
{{
    .reg .b32 %row, %address, %copy, %size, %round, %left, %start, %took, %best;
    .reg .b64 %source;
    mov.u32 %row, %ctaid.x;
{prologue}
    ld.param.u32 %copy, [warpCopies];
    rem.u32 %copy, %warp, %copy;
    ld.param.u32 %size, [copyBytes];
    mov.u32 %address, memory;
    mad.lo.u32 %address, %copy, %size, %address;
    max.s32 %offset, %offset, 0;
    add.u32 %address, %address, %offset;
    mad.wide.u32 %source, %lane, {width}, %table;
    mov.u32 %best, 0xffffffff;
    mov.u32 %round, 3;
ROUND:
    .pragma "nounroll";
    ld.param.u32 %left, [loops];
    bar.sync 0;
    mov.u32 %start, %clock;
{skipIdle}
LOOP:
    .pragma "nounroll";
{requests}
    sub.u32 %left, %left, 1;
    setp.ne.u32 %p, %left, 0;
    @%p bra LOOP;
DONE:
    bar.sync 0;
    mov.u32 %took, %clock;
    sub.u32 %took, %took, %start;
    min.u32 %best, %best, %took;
    sub.u32 %round, %round, 1;
    setp.ne.u32 %p, %round, 0;
    @%p bra ROUND;

    ld.param.u64 %wide, [cycles];
    mad.wide.u32 %wide, %row, 4, %wide;
    setp.eq.u32 %p, %thread, 0;
    @%p st.global.u32 [%wide], %best;
{epilogue}
}}
)";

constexpr std::string_view kStreamedKernel = R"({header}
.address_size 64

.visible .entry {entry}(.param .u64 offsets, .param .u64 base, .param .u32 copies, .param .u32 period,
                        .param .u32 zero)
.maxntid {threads}, 1, 1
{{
    .reg .b32 %row, %copy, %count, %period;
    .reg .b64 %address, %step;
    mov.u32 %row, 0;
{prologue}
    @%idle ret;
    mov.u32 %copy, %ctaid.x;
    mul.lo.u32 %copy, %copy, {warps} * {requestsPerWarp};
    ld.param.u32 %count, [copies];
    rem.u32 %copy, %copy, %count;
    add.u32 %copy, %copy, %warp;
    ld.param.u32 %period, [period];
    mul.wide.u32 %step, %period, {warps};
    ld.param.u64 %address, [base];
    mad.wide.u32 %address, %copy, %period, %address;
    mad.wide.u32 %address, %offset, 1, %address;
{requests}
{epilogue}
}}
)";

} // namespace

std::string clockedReplayCode(const MemoryInstruction& instruction, int capability)
{
    const bool isConstant = instruction.space == Space::Constant;
    std::string request = requestCode(instruction);
    // These loads cannot be volatile. Adding a zero that the compiler cannot see keeps it from reusing a result.
    if (isConstant || instruction.operation == Operation::LoadMatrix)
        request += "    add.u32 %address, %address, %zero;\n";
    // ptxas splits a wide constant load into single words unless it can see the alignment.
    if (isConstant && instruction.width > 4)
        request.insert(0, fmt::format("    and.b32 %address, %address, {};\n", -instruction.width));
    std::string requests = repeated(request, kClockedRequestsPerLoop);
    if (instruction.isAsyncCopy())
        requests += "    cp.async.wait_all;\n";
    return fmt::format(
        kClockedKernel, fmt::arg("header", headerFor(instruction, capability)), fmt::arg("entry", kReplayEntry),
        fmt::arg("memory",
                 isConstant ? ".const .align 128 .b8 memory[65536];" : ".extern .shared .align 128 .b8 memory[];"),
        fmt::arg("threads", 32 * kClockedWarps), fmt::arg("prologue", kPrologue), fmt::arg("width", instruction.width),
        // The whole warp issues a matrix instruction, also the lanes that name no row.
        fmt::arg("skipIdle", isMatrix(instruction.operation) ? "" : "    @%idle bra DONE;"),
        fmt::arg("requests", requests), fmt::arg("epilogue", kEpilogue));
}

std::string streamedReplayCode(const MemoryInstruction& instruction, int capability)
{
    const std::string request = requestCode(instruction) + "    add.u64 %address, %address, %step;\n";
    return fmt::format(
        kStreamedKernel, fmt::arg("header", headerFor(instruction, capability)), fmt::arg("entry", kReplayEntry),
        fmt::arg("threads", 32 * kStreamedWarps), fmt::arg("prologue", kPrologue), fmt::arg("warps", kStreamedWarps),
        fmt::arg("requestsPerWarp", kStreamedRequestsPerWarp),
        fmt::arg("requests", repeated(request, kStreamedRequestsPerWarp)), fmt::arg("epilogue", kEpilogue));
}

} // namespace warplens::measuring
