#include "core/lessons/Outputs.h"

#include "core/base/Wording.h"
#include "core/execution/Executor.h"

#include <fmt/format.h>

namespace warplens::lessons {
namespace {

constexpr std::int64_t kMaxThreads = 1 << 16;
constexpr int kWidestStore = 16;

/// Small whole numbers add up exactly as floats, in any order.
RandomData madeUpData(const std::string& name)
{
    return {.low = 1, .high = 2000, .seed = static_cast<std::uint32_t>(std::hash<std::string>()(name))};
}

void fillInputs(Program& program)
{
    for (const Transfer& transfer : program.transfers) {
        const int number = transfer.site == kNone ? kNone : program.sites[transfer.site].buffer;
        if (number == kNone || !isLoad(transfer.operation) || transfer.parts.empty())
            continue;
        Buffer& buffer = program.buffers[number];
        if (!buffer.contents && (buffer.space == Space::Global || buffer.space == Space::Constant))
            buffer.contents = {transfer.parts.front().type, madeUpData(buffer.name)};
    }
}

std::vector<Register> storedRegisters(const Program& program)
{
    std::vector<Register> registers;
    for (const Transfer& transfer : program.transfers) {
        for (const Part& part : transfer.parts) {
            if (isStore(transfer.operation) && part.value.isRegister())
                registers.push_back(part.value.asRegister());
        }
    }
    return registers;
}

/// What one lane writes, in its first `width` entries. All that an atomic writes is unknown.
std::array<MaybeByte, kWidestStore> storedBytes(const RequestEvent& event, int lane)
{
    std::array<MaybeByte, kWidestStore> bytes{};
    bytes.fill(kNone);
    if (!isStore(event.request.operation))
        return bytes;
    for (const Part& part : event.transfer.parts) {
        std::optional<std::uint64_t> bits;
        if (part.value.isConstant())
            bits = part.value.bits;
        else if (part.value.isRegister())
            bits = event.registers.variable(part.value.asRegister(), lane);
        for (int byte = 0; bits && byte < sizeOf(part.type) && part.offset + byte < kWidestStore; ++byte)
            bytes[part.offset + byte] = static_cast<std::uint8_t>(*bits >> 8 * byte);
    }
    return bytes;
}

class Recorder : public Observer {
public:
    Recorder(const Program& program, const Launch& launch) : m_program(program), m_launch(launch) {}

    Outputs& outputs() { return m_outputs; }

    void startBlock(std::int64_t block)
    {
        m_firstThread = block * m_launch.threads();
        m_shared = {};
    }

    void onRequest(const RequestEvent& event) override
    {
        const Request& request = event.request;
        const std::int64_t bytes = std::int64_t{laneCount(request.active)} * request.width;
        m_outputs.traffic[{request.space, nameOf(request.operation)}] += bytes;
        if (request.operation == Operation::Load)
            return;
        if (m_bytes += bytes; m_bytes > kMaxOutputBytes)
            refuse({}, fmt::format("the code writes more than {}, too much to compare", byteSize(kMaxOutputBytes)));
        forEachLane(request.active, [&](int lane) {
            if (request.operation == Operation::LoadMatrix)
                fetch(event, lane);
            else
                store(event, lane);
        });
    }

private:
    void fetch(const RequestEvent& event, int lane)
    {
        std::vector<MaybeByte>& fetched = m_outputs.fetched[m_firstThread + event.warp * m_launch.gpu->lanes + lane];
        for (int byte = 0; byte < event.request.width; ++byte)
            fetched.push_back(m_shared.at(event.request.address[lane] + byte));
    }

    void store(const RequestEvent& event, int lane)
    {
        const Request& request = event.request;
        const auto all = storedBytes(event, lane);
        const std::span<const MaybeByte> bytes = std::span(all).first(request.width);
        if (request.space == Space::Shared) {
            m_shared.write(request.address[lane], bytes);
        } else if (request.space == Space::Global) {
            const int buffer = event.bufferOf(lane);
            m_outputs.stored[buffer == kNone ? "" : m_program.buffers[buffer].name].write(event.offsets[lane], bytes);
        }
    }

    const Program& m_program;
    const Launch& m_launch;
    Outputs m_outputs;
    SparseBytes m_shared;
    std::int64_t m_firstThread = 0;
    std::int64_t m_bytes = 0;
};

} // namespace

bool Outputs::isKnown() const
{
    std::int64_t unknown = 0;
    for (const auto& [name, bytes] : stored)
        unknown += bytes.holdsUnknown() ? 1 : 0;
    for (const auto& [thread, bytes] : fetched)
        unknown += std::ranges::count(bytes, kNone);
    return unknown == 0 && (!stored.empty() || !fetched.empty());
}

Expected<Outputs> outputsOf(const Kernel& kernel, const std::stop_token& stop)
{
    return catchRefusal([&] {
        const Launch& launch = kernel.launch;
        if (launch.grid.count() > kMaxThreads / launch.threads())
            refuse({}, fmt::format("the launch has more than {}, too many to compare", counted(kMaxThreads, "thread")));
        Program program = kernel.program;
        fillInputs(program);
        const Plan plan(program, {}, storedRegisters(program));
        Recorder recorder(program, launch);
        Executor executor(program, plan, launch, stop);
        for (std::int64_t block = 0; block < launch.grid.count(); ++block) {
            recorder.startBlock(block);
            orRefuse(executor.run(launch.grid.indexAt(block), recorder));
        }
        return std::move(recorder.outputs());
    });
}

} // namespace warplens::lessons
