#include "gpu/emit/Helpers.h"

#include <fmt/format.h>

namespace warplens::matching {
namespace {

struct Helper {
    std::string_view mention;
    std::string_view definition;
};

constexpr std::array<Helper, 10> kHelpers{{
    {"Bytes<", R"(// An element of a type that only its size matters of.
template <int N>
struct Bytes { char byte[N]; };
)"},
    {"Words", R"(// What one lane loads or stores.
struct Words {
    unsigned word[4] = {};

    template <typename T>
    __device__ T get(int offset = 0) const { T value; memcpy(&value, (const char*)word + offset, sizeof value); return value; }
    template <typename T>
    __device__ Words& with(T value, int offset = 0) { memcpy((char*)word + offset, &value, sizeof value); return *this; }
};
)"},
    {"bitsAs<", R"(template <typename To, typename From>
__device__ To bitsAs(From from) { To to; memcpy(&to, &from, sizeof to); return to; }
)"},
    {"shiftLeft(", R"(template <typename T>
__device__ T shiftLeft(T value, unsigned count) { return count < 8 * sizeof(T) ? (T)((uint64)value << count) : 0; }
)"},
    {"shiftRight(", R"(template <typename T>
__device__ T shiftRight(T value, unsigned count) { return count < 8 * sizeof(T) ? value >> count : value >> (8 * sizeof(T) - 1) >> 1; }
)"},
    {"toHalf(",
     R"(__device__ unsigned toHalf(float value) { unsigned short bits; asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value)); return bits; }
)"},
    {"fromHalf(",
     R"(__device__ float fromHalf(unsigned short bits) { float value; asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits)); return value; }
)"},
    {"toBfloat(",
     R"(__device__ unsigned toBfloat(float value) { unsigned bits = __float_as_uint(value); return (bits + 0x7fff + (bits >> 16 & 1)) >> 16; }
)"},
    {"fromBfloat(", R"(__device__ float fromBfloat(unsigned bits) { return __uint_as_float(bits << 16); }
)"},
    {"reduceLanes(", R"(template <typename T, typename Combine>
__device__ T reduceLanes(T value, unsigned lanes, Combine combine)
{
    lanes &= __activemask();
    T result = __shfl_sync(lanes, value, __ffs(lanes) - 1);
    for (unsigned rest = lanes & (lanes - 1); rest != 0; rest &= rest - 1)
        result = combine(result, __shfl_sync(lanes, value, __ffs(rest) - 1));
    return result;
}
)"},
}};

constexpr std::string_view kMemory =
    R"(// Each access is one instruction of inline PTX, which the compiler can neither drop nor merge with another. Shared loads
// and stores are volatile. For the rest, every address has a zero added that the compiler cannot see, and every loaded
// word goes into a sum that it must finish.
class Memory {{
public:
    __device__ explicit Memory(int hiddenZero) : zero((hiddenZero & threadIdx.x) * 16) {{}}
    __device__ ~Memory() {{ if (sum & zero) __trap(); }}
{}
private:
    __device__ const void* hidden(const void* address) {{ return (const char*)address + (drift += zero); }}
    __device__ Words used(Words data) {{ sum ^= data.word[0] ^ data.word[1] ^ data.word[2] ^ data.word[3]; return data; }}

    unsigned zero, drift = 0, sum = 0;
}};
)";

std::string nameOf(const MemoryInstruction& instruction)
{
    std::string space(warplens::nameOf(instruction.space));
    space.front() = static_cast<char>(space.front() - 'a' + 'A');
    const std::string_view verb = warplens::nameOf(instruction.operation);
    if (instruction.isAsyncCopy())
        return fmt::format("copyAsync{}{}", instruction.width,
                           instruction.operation == Operation::AsyncCopy ? "" : "Bypass");
    if (isMatrix(instruction.operation))
        return fmt::format("{}Matrix{}{}", verb, instruction.matrices, instruction.isTransposed ? "Transposed" : "");
    if (!isAtomic(instruction.operation))
        return fmt::format("{}{}{}", verb, space, instruction.width);
    std::string name = instruction.opcode();
    std::ranges::replace(name, '.', '_');
    return name;
}

std::string addressOperand(const MemoryInstruction& instruction)
{
    const bool isVolatile = instruction.space == Space::Shared &&
                            (instruction.operation == Operation::Load || instruction.operation == Operation::Store);
    const std::string_view address = isVolatile ? "address" : "hidden(address)";
    switch (instruction.space) {
    case Space::Shared: return fmt::format("\"r\"((unsigned)__cvta_generic_to_shared({}))", address);
    case Space::Constant: return fmt::format("\"l\"(__cvta_generic_to_constant({}))", address);
    default: return fmt::format("\"l\"(__cvta_generic_to_global({}))", address);
    }
}

std::string function(std::string_view head, std::initializer_list<std::string> lines)
{
    std::string text = fmt::format("\n    __device__ {}\n    {{\n", head);
    for (const std::string& line : lines)
        text += "        " + line + "\n";
    return text + "    }\n";
}

std::string atomicFunction(const std::string& name, const MemoryInstruction& instruction)
{
    const int bits = instruction.registerBits();
    const auto* type = bits == 16 ? "unsigned short" : bits == 32 ? "unsigned" : "uint64";
    const char kind = bits == 16 ? 'h' : bits == 32 ? 'r' : 'l';
    const bool swaps = instruction.atomic == AtomicOp::CompareAndSwap;
    const std::string head = fmt::format("Words {}(const void* address, Words a{})", name, swaps ? ", Words b" : "");
    std::string inputs = fmt::format("{}, \"{}\"(a.get<{}>())", addressOperand(instruction), kind, type);
    if (swaps)
        inputs += fmt::format(", \"{}\"(b.get<{}>())", kind, type);
    if (!instruction.returnsValue) {
        return function(
            head, {fmt::format("asm volatile(\"{} [%0], %1;\" :: {});", instruction.opcode(), inputs), "return a;"});
    }
    return function(head, {fmt::format("{} old;", type),
                           fmt::format("asm volatile(\"{} %0, [%1], %2{};\" : \"={}\"(old) : {});",
                                       instruction.opcode(), swaps ? ", %3" : "", kind, inputs),
                           "return Words().with(old);"});
}

std::string functionOf(const std::string& name, const MemoryInstruction& instruction)
{
    if (instruction.isScalarAtomic())
        return atomicFunction(name, instruction);
    const std::string opcode = instruction.opcode();
    const std::string address = addressOperand(instruction);
    if (instruction.isAsyncCopy()) {
        return function(
            fmt::format("void {}(const void* address, const void* from)", name),
            {fmt::format("asm volatile(\"{} [%0], [%1], {};\" :: {}, \"l\"(__cvta_generic_to_global(from)));", opcode,
                         instruction.width, address)});
    }

    const bool loads = isLoad(instruction.operation);
    const int count = instruction.registers();
    std::string list;
    std::string words;
    for (int i = 0; i < count; ++i) {
        list += fmt::format("{}%{}", i > 0 ? ", " : "", i);
        words += fmt::format("{}\"{}r\"(data.word[{}])", i > 0 ? ", " : "", loads ? "=" : "", i);
    }
    if (count > 1 || isMatrix(instruction.operation))
        list = "{" + list + "}";
    if (!loads) {
        return function(
            fmt::format("void {}(const void* address, Words data)", name),
            {fmt::format("asm volatile(\"{} [%{}], {};\" :: {}, {});", opcode, count, list, words, address)});
    }
    return function(fmt::format("Words {}(const void* address)", name),
                    {"Words data;",
                     fmt::format("asm volatile(\"{} {}, [%{}];\" : {} : {});", opcode, list, count, words, address),
                     "return used(data);"});
}

} // namespace

std::string Accessors::functionFor(const MemoryInstruction& instruction)
{
    return "memory." + m_used.emplace(nameOf(instruction), instruction).first->first;
}

std::string Accessors::definition() const
{
    std::string functions;
    for (const auto& [name, instruction] : m_used)
        functions += functionOf(name, instruction);
    return fmt::format(kMemory, functions);
}

std::string helpersFor(std::string_view code)
{
    std::string text = "using int64 = long long;\nusing uint64 = unsigned long long;\n\n";
    for (const Helper& helper : kHelpers) {
        if (code.contains(helper.mention))
            text.append(helper.definition).append("\n");
    }
    return text;
}

} // namespace warplens::matching
