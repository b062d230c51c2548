#include "core/sketch/syntax/BuiltinTypes.h"

#include "core/source/NameTable.h"

#include <algorithm>
#include <ranges>

namespace warplens::sketch {
namespace {

using Table = std::map<std::string, BuiltinType, std::less<>>;

void addScalars(Table& table)
{
    const auto add = [&](Type type, std::initializer_list<const char*> names) {
        for (const char* name : names)
            table[name] = {type};
    };
    add(Type::S8, {"char", "signed char", "int8_t"});
    add(Type::U8, {"unsigned char", "uchar", "uint8_t", "u_char", "__nv_fp8_e4m3", "__nv_fp8_e5m2"});
    add(Type::S16, {"short", "int16_t"});
    add(Type::U16, {"unsigned short", "ushort", "uint16_t", "u_short"});
    add(Type::S32, {"int", "int32_t"});
    add(Type::U32, {"unsigned", "uint", "uint32_t", "u_int"});
    add(Type::S64, {"long", "long long", "int64_t", "ptrdiff_t", "intptr_t", "ssize_t", "clock_t"});
    add(Type::U64, {"unsigned long", "unsigned long long", "ulong", "uint64_t", "size_t", "uintptr_t"});
    add(Type::F16, {"half", "__half", "half_t", "_Float16"});
    add(Type::BF16, {"__nv_bfloat16", "nv_bfloat16", "bfloat16_t", "__hip_bfloat16"});
    add(Type::F32, {"float"});
    add(Type::F64, {"double"});
}

void addVectors(Table& table)
{
    const std::initializer_list<std::pair<std::string, Type>> families{
        {"char", Type::S8},      {"uchar", Type::U8},      {"short", Type::S16}, {"ushort", Type::U16},
        {"int", Type::S32},      {"uint", Type::U32},      {"long", Type::S64},  {"ulong", Type::U64},
        {"longlong", Type::S64}, {"ulonglong", Type::U64}, {"float", Type::F32}, {"double", Type::F64}};
    for (const auto& [family, scalar] : families) {
        // Vectors of three are aligned as their components, and the others to their size, up to 16 bytes.
        for (int count = 1; count <= 4; ++count)
            table[family + std::to_string(count)] = {
                scalar, count, count == 3 ? sizeOf(scalar) : std::min(16, count * sizeOf(scalar))};
        if (sizeOf(scalar) == 8) {
            table[family + "4_16a"] = {scalar, 4, 16};
            table[family + "4_32a"] = {scalar, 4, 32};
        }
    }
    table["dim3"] = table["uint3"];
    table["half2"] = table["__half2"] = {Type::F16, 2, 4};
    table["nv_bfloat162"] = table["__nv_bfloat162"] = {Type::BF16, 2, 4};
    table["cuComplex"] = table["cuFloatComplex"] = table["cufftComplex"] = table["float2"];
    table["cuDoubleComplex"] = table["cufftDoubleComplex"] = table["double2"];
}

} // namespace

const Table& builtinTypes()
{
    static const Table table = [] {
        Table types;
        addScalars(types);
        addVectors(types);
        return types;
    }();
    return table;
}

const BuiltinType* findBuiltinType(std::string_view name)
{
    static const NameFilter filter(builtinTypes() | std::views::keys);
    const auto found = filter.mayHold(name) ? builtinTypes().find(name) : builtinTypes().end();
    return found == builtinTypes().end() ? nullptr : &found->second;
}

} // namespace warplens::sketch
