#include "core/execution/Data.h"

#include "core/base/Vectorised.h"
#include "core/program/Conversion.h"

#include <cstring>
#include <utility>

namespace warplens {
namespace {

std::uint64_t lowBytes(std::uint64_t bits, int size)
{
    return bits & firstLanes(8 * size);
}

/// Any element can be drawn by itself, since it is a hash of its index.
std::uint32_t randomBits(std::uint64_t index, std::uint32_t seed)
{
    std::uint32_t bits = (static_cast<std::uint32_t>(index) + 1) * 0x9E3779B9U ^ seed;
    bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return bits ^ bits >> 16;
}

void drawRandom(const RandomData& random, Type type, int count, LaneValues& values)
{
    const double choices = random.high - random.low + (random.isWhole ? 1 : 0);
    if (random.isWhole && !isFloat(type) && choices <= UINT32_MAX) {
        const auto low = static_cast<std::uint64_t>(converted<std::int64_t>(random.low, Rounding::Down));
        return vectorised([&values, low, count, seed = random.seed, scale = static_cast<std::uint32_t>(choices)] {
            forAllLanes(count, [&](int lane) {
                values[lane] = low + (std::uint64_t{randomBits(values[lane], seed)} * scale >> 32);
            });
        });
    }
    visitType(type, [&]<typename T>(T) {
        for (int lane = 0; lane < count; ++lane) {
            const double drawn = random.low + choices * 0x1p-32 * randomBits(values[lane], random.seed);
            values[lane] = toBits(converted<T>(random.isWhole ? std::floor(drawn) : drawn, Rounding::Down));
        }
    });
}

} // namespace

class ContentsReader::Formula {
public:
    Formula(const FormulaData& formula, Type type, int lanes)
        : m_program(programFor(formula, type)),
          m_pinned{0, formula.registerCount},
          m_plan(m_program, Plan::Keep::Requests, m_pinned),
          m_registers(m_plan, lanes)
    {
    }

    LaneMask run(LaneValues& values, LaneMask lanes)
    {
        m_registers.reset(lanes);
        if (const Slot index = m_plan.slotOfRegister[m_pinned[0]]; index != kNone)
            m_registers.write(index, lanes, values);
        for (const Step& step : std::span(m_plan.steps).first(m_plan.steps.size() - 1))
            m_registers.compute(step, m_program.code[step.instruction], lanes, [](LaneMask) {});
        const Slot result = m_plan.slotOfRegister[m_pinned[1]];
        m_registers.readAll(result, values);
        return m_registers.unknown(result) & lanes;
    }

private:
    static Program programFor(const FormulaData& formula, Type type)
    {
        Program program{.code = formula.code, .registerCount = formula.registerCount};
        program.code.push_back({.op = Op::Move, .type = type, .result = program.newRegister(), .in = {formula.result}});
        program.code.push_back({.op = Op::End});
        return program;
    }

    Program m_program;
    std::array<Register, 2> m_pinned; ///< The index and the result.
    Plan m_plan;
    Registers m_registers;
};

ContentsReader::ContentsReader(const Contents& contents, int lanes) : m_contents(contents), m_lanes(lanes)
{
    if (const auto* formula = std::get_if<FormulaData>(&contents.source))
        m_formula = std::make_unique<Formula>(*formula, contents.type, lanes);
}

ContentsReader::~ContentsReader() = default;

LaneMask ContentsReader::lookUp(LaneValues& values, LaneMask lanes)
{
    if (m_formula)
        return m_formula->run(values, lanes);
    if (const auto* random = std::get_if<RandomData>(&m_contents.source)) {
        drawRandom(*random, m_contents.type, m_lanes, values);
        return 0;
    }
    const std::vector<std::uint8_t>& bytes = *std::get<StoredData>(m_contents.source);
    const int size = sizeOf(m_contents.type);
    LaneMask unknown = 0;
    forEachLane(lanes, [&](int lane) {
        const std::uint64_t offset = std::exchange(values[lane], 0) * size;
        if (offset + size <= bytes.size())
            std::memcpy(&values[lane], &bytes[offset], size);
        else
            unknown |= laneBit(lane);
    });
    return unknown;
}

LaneMask ContentsReader::read(const LaneOffsets& offsets, LaneMask lanes, int size, LaneValues& values)
{
    const int elementSize = sizeOf(m_contents.type);
    const int shift = std::countr_zero(static_cast<unsigned>(elementSize));
    const LaneMask unaligned =
        lanes & vectorised([&, shift, elementSize] {
            forAllLanes(m_lanes, [&](int lane) { values[lane] = static_cast<std::uint64_t>(offsets[lane]) >> shift; });
            return lanesWhere(m_lanes,
                              [&](int lane) { return (static_cast<int>(offsets[lane]) & (elementSize - 1)) != 0; });
        });
    if (unaligned == 0 && size <= elementSize)
        return lookUp(values, lanes);

    // The bytes come from several elements, or from the middle of one.
    LaneMask unknown = 0;
    values = {};
    for (int byte = 0; byte < size; ++byte) {
        LaneValues elements{};
        forEachLane(lanes, [&](int lane) { elements[lane] = (offsets[lane] + byte) >> shift; });
        unknown |= lookUp(elements, lanes);
        forEachLane(lanes, [&](int lane) {
            values[lane] |= lowBytes(elements[lane] >> 8 * ((offsets[lane] + byte) % elementSize), 1) << 8 * byte;
        });
    }
    return unknown;
}

void readContents(const Contents& contents, std::int64_t first, std::span<std::uint8_t> bytes)
{
    ContentsReader reader(contents, kMaxLanes);
    const int size = sizeOf(contents.type);
    LaneOffsets offsets{};
    LaneValues values{};
    for (std::int64_t done = 0; done < std::ssize(bytes); done += kMaxLanes * size) {
        for (int lane = 0; lane < kMaxLanes; ++lane)
            offsets[lane] = (first + lane) * size + done;
        const LaneMask lanes =
            firstLanes(static_cast<int>(std::min<std::int64_t>((std::ssize(bytes) - done) / size, kMaxLanes)));
        forEachLane(reader.read(offsets, lanes, size, values), [&](int lane) { values[lane] = 0; });
        forEachLane(lanes, [&](int lane) { std::memcpy(&bytes[done + lane * size], &values[lane], size); });
    }
}

} // namespace warplens
