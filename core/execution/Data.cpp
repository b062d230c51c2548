#include "core/execution/Data.h"

#include "core/base/Vectorised.h"
#include "core/program/Conversion.h"

#include <cstring>

namespace warplens {
namespace {

/// Any element can be drawn by itself, since it is a hash of its index.
std::uint32_t randomBits(std::uint64_t index, std::uint32_t seed)
{
    std::uint32_t bits = (static_cast<std::uint32_t>(index) + 1) * 0x9E3779B9U ^ seed;
    bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return bits ^ bits >> 16;
}

WARPLENS_APART LaneMask readStored(const std::vector<std::uint8_t>& bytes, const LaneOffsets& offsets, LaneMask lanes,
                                   int size, LaneValues& values)
{
    LaneMask unknown = 0;
    withSize(size, [&]<typename T>(T) {
        forEachLane(lanes, [&](int lane) {
            T value = 0;
            if (offsets[lane] >= 0 && offsets[lane] + size <= std::ssize(bytes))
                std::memcpy(&value, &bytes[offsets[lane]], sizeof value);
            else
                unknown |= laneBit(lane);
            values[lane] = value;
        });
    });
    return unknown;
}

} // namespace

class ContentsReader::Random {
public:
    Random(const RandomData& data, Type type)
        : m_data(data),
          m_type(type),
          m_choices(data.high - data.low + (data.isWhole ? 1 : 0)),
          m_low(converted<std::int64_t>(data.low, Rounding::Down)),
          m_isSmallInteger(data.isWhole && !isFloat(type) && m_choices <= UINT32_MAX)
    {
    }

    void draw(const LaneOffsets& offsets, int shift, int count, LaneValues& values) const
    {
        if (!m_isSmallInteger)
            return drawSlowly(offsets, shift, count, values);
        forAllLanes(
            count, [&, low = m_low, seed = m_data.seed, scale = static_cast<std::uint32_t>(m_choices)](int lane) {
                values[lane] =
                    low +
                    (std::uint64_t{randomBits(static_cast<std::uint64_t>(offsets[lane]) >> shift, seed)} * scale >> 32);
            });
    }

private:
    WARPLENS_APART void drawSlowly(const LaneOffsets& offsets, int shift, int count, LaneValues& values) const
    {
        visitType(m_type, [&]<typename T>(T) {
            for (int lane = 0; lane < count; ++lane) {
                const double drawn = m_data.low + m_choices * 0x1p-32 * randomBits(offsets[lane] >> shift, m_data.seed);
                values[lane] = toBits(converted<T>(m_data.isWhole ? std::floor(drawn) : drawn, Rounding::Down));
            }
        });
    }

    RandomData m_data;
    Type m_type;
    double m_choices;
    std::uint64_t m_low;
    bool m_isSmallInteger;
};

class ContentsReader::Formula {
public:
    Formula(const FormulaData& formula, Type type, int lanes)
        : m_program(programFor(formula, type)),
          m_pinned{0, formula.registerCount},
          m_plan(m_program, {}, m_pinned),
          m_registers(m_plan, lanes)
    {
    }

    WARPLENS_APART LaneMask run(LaneValues& values, LaneMask lanes)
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
    else if (const auto* random = std::get_if<RandomData>(&contents.source))
        m_random = std::make_unique<Random>(*random, contents.type);
}

ContentsReader::~ContentsReader() = default;

LaneMask ContentsReader::compute(const LaneOffsets& offsets, LaneMask lanes, LaneValues& values)
{
    const int shift = std::countr_zero(static_cast<unsigned>(sizeOf(m_contents.type)));
    if (m_random) {
        m_random->draw(offsets, shift, m_lanes, values);
        return 0;
    }
    forAllLanes(m_lanes, [&](int lane) { values[lane] = static_cast<std::uint64_t>(offsets[lane]) >> shift; });
    return m_formula->run(values, lanes);
}

LaneMask ContentsReader::read(const LaneOffsets& offsets, LaneMask lanes, int size, bool isAligned, LaneValues& values)
{
    if (const auto* stored = std::get_if<StoredData>(&m_contents.source))
        return readStored(**stored, offsets, lanes, size, values);
    const int elementSize = sizeOf(m_contents.type);
    return isAligned && size == elementSize ? compute(offsets, lanes, values) : readBytes(offsets, lanes, size, values);
}

/// The bytes come from several elements, or from the middle of one.
WARPLENS_APART LaneMask ContentsReader::readBytes(const LaneOffsets& offsets, LaneMask lanes, int size,
                                                  LaneValues& values)
{
    const int elementSize = sizeOf(m_contents.type);
    LaneMask unknown = 0;
    values = {};
    for (int byte = 0; byte < size; ++byte) {
        LaneOffsets starts{};
        LaneValues elements;
        forEachLane(lanes, [&](int lane) { starts[lane] = (offsets[lane] + byte) & -elementSize; });
        unknown |= compute(starts, lanes, elements);
        forEachLane(lanes, [&](int lane) {
            values[lane] |= (elements[lane] >> 8 * (offsets[lane] + byte - starts[lane]) & 0xFF) << 8 * byte;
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
        forEachLane(reader.read(offsets, lanes, size, true, values), [&](int lane) { values[lane] = 0; });
        forEachLane(lanes, [&](int lane) { std::memcpy(&bytes[done + lane * size], &values[lane], size); });
    }
}

} // namespace warplens
