#include "gpu/compile/StandIns.h"

#include "core/base/Wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::compile {
namespace {

using Pairs = std::initializer_list<std::pair<std::string_view, std::string_view>>;

// They are spelt as libcu++ spells them under NVRTC, so that both may define them.
const Pairs kTypes{{"int8_t", "signed char"},
                   {"int16_t", "short"},
                   {"int32_t", "int"},
                   {"int64_t", "long long"},
                   {"uint8_t", "unsigned char"},
                   {"uint16_t", "unsigned short"},
                   {"uint32_t", "unsigned"},
                   {"uint64_t", "unsigned long long"},
                   {"intptr_t", "long long"},
                   {"uintptr_t", "unsigned long long"},
                   {"ushort", "unsigned short"},
                   {"uint", "unsigned"},
                   {"ulong", "unsigned long"},
                   {"ssize_t", "long"},
                   {"u_int8_t", "unsigned char"},
                   {"u_int32_t", "unsigned"}};

const Pairs kMacros{{"INFINITY", "__int_as_float(0x7f800000)"},
                    {"NAN", "__int_as_float(0x7fffffff)"},
                    {"HUGE_VALF", "__int_as_float(0x7f800000)"},
                    {"HUGE_VAL", "__longlong_as_double(0x7ffLL << 52)"},
                    {"M_PI", "3.14159265358979323846"},
                    {"M_PI_2", "1.57079632679489661923"},
                    {"M_PI_4", "0.78539816339744830962"},
                    {"M_1_PI", "0.31830988618379067154"},
                    {"M_2_PI", "0.63661977236758134308"},
                    {"M_2_SQRTPI", "1.12837916709551257390"},
                    {"M_E", "2.7182818284590452354"},
                    {"M_LOG2E", "1.4426950408889634074"},
                    {"M_LN2", "0.69314718055994530942"},
                    {"M_LN10", "2.30258509299404568402"},
                    {"M_SQRT2", "1.41421356237309504880"},
                    {"M_SQRT1_2", "0.70710678118654752440"},
                    {"FLT_MAX", "3.40282347e+38F"},
                    {"FLT_MIN", "1.17549435e-38F"},
                    {"FLT_EPSILON", "1.19209290e-7F"},
                    {"DBL_MAX", "1.7976931348623157e+308"},
                    {"DBL_MIN", "2.2250738585072014e-308"},
                    {"DBL_EPSILON", "2.2204460492503131e-16"},
                    {"CHAR_BIT", "8"},
                    {"UCHAR_MAX", "255"},
                    {"SHRT_MAX", "32767"},
                    {"SHRT_MIN", "(-32768)"},
                    {"USHRT_MAX", "65535"},
                    {"INT_MAX", "0x7fffffff"},
                    {"INT_MIN", "(-0x7fffffff - 1)"},
                    {"UINT_MAX", "0xffffffffU"},
                    {"LLONG_MAX", "0x7fffffffffffffffLL"},
                    {"LLONG_MIN", "(-0x7fffffffffffffffLL - 1)"},
                    {"ULLONG_MAX", "(~0ULL)"},
                    {"SIZE_MAX", "(~size_t(0))"},
                    {"INT8_MAX", "127"},
                    {"INT8_MIN", "(-128)"},
                    {"UINT8_MAX", "255"},
                    {"INT16_MAX", "32767"},
                    {"UINT16_MAX", "65535"},
                    {"INT32_MAX", "0x7fffffff"},
                    {"INT32_MIN", "(-0x7fffffff - 1)"},
                    {"UINT32_MAX", "0xffffffffU"},
                    {"INT64_MAX", "0x7fffffffffffffffLL"},
                    {"UINT64_MAX", "(~0ULL)"},
                    {"RAND_MAX", "0x7fffffff"}};

constexpr std::array kMathFunctions{"abs",   "fabs",  "sqrt",     "sqrtf",  "exp",    "expf",   "exp2",   "log",
                                    "logf",  "log2",  "pow",      "sin",    "cos",    "tan",    "tanh",   "atan2",
                                    "erf",   "floor", "ceil",     "round",  "fmod",   "fma",    "fmin",   "fmax",
                                    "isnan", "isinf", "isfinite", "printf", "memcpy", "memset", "size_t", "ptrdiff_t"};

/// Names of the standard library that libcu++ has too, and the header there. Each takes long to compile.
const Pairs kLibrary{{"numeric_limits", "limits"},
                     {"array", "array"},
                     {"tuple", "tuple"},
                     {"pair", "utility"},
                     {"swap", "utility"},
                     {"integer_sequence", "utility"},
                     {"index_sequence", "utility"},
                     {"make_index_sequence", "utility"},
                     {"complex", "complex"},
                     {"is_same", "type_traits"},
                     {"is_same_v", "type_traits"},
                     {"enable_if", "type_traits"},
                     {"enable_if_t", "type_traits"},
                     {"conditional", "type_traits"},
                     {"conditional_t", "type_traits"},
                     {"is_integral", "type_traits"},
                     {"is_integral_v", "type_traits"},
                     {"is_floating_point", "type_traits"},
                     {"is_floating_point_v", "type_traits"},
                     {"is_signed_v", "type_traits"},
                     {"integral_constant", "type_traits"},
                     {"true_type", "type_traits"},
                     {"false_type", "type_traits"},
                     {"decay_t", "type_traits"},
                     {"remove_cv_t", "type_traits"},
                     {"remove_const_t", "type_traits"},
                     {"remove_reference_t", "type_traits"},
                     {"make_unsigned_t", "type_traits"}};

/// Host headers that a library may include unseen, and those of the toolkit that only the host can use.
constexpr std::array kEmptyHeaders{"assert.h",
                                   "float.h",
                                   "limits.h",
                                   "math.h",
                                   "stddef.h",
                                   "stdint.h",
                                   "stdio.h",
                                   "stdlib.h",
                                   "string.h",
                                   "cassert",
                                   "cfloat",
                                   "climits",
                                   "cmath",
                                   "cstddef",
                                   "cstdint",
                                   "cstdio",
                                   "cstdlib",
                                   "cstring",
                                   "cuda.h",
                                   "cuda_runtime.h",
                                   "cuda_runtime_api.h",
                                   "device_launch_parameters.h",
                                   "device_functions.h",
                                   "cuda_profiler_api.h",
                                   "cuda_gl_interop.h",
                                   "cudaTypedefs.h",
                                   "cublas.h",
                                   "cublas_v2.h",
                                   "cublasLt.h",
                                   "cudnn.h",
                                   "cufft.h",
                                   "curand.h",
                                   "cusparse.h",
                                   "cusolverDn.h",
                                   "nccl.h",
                                   "nvrtc.h",
                                   "nvtx3/nvToolsExt.h",
                                   "nvtx3/nvtx3.hpp"};

/// "BlockRadixSort" is in cub/block/block_radix_sort.cuh.
std::string cubHeaderOf(std::string_view name)
{
    std::string words;
    for (const char letter : name) {
        const std::string lower = lowerCase({&letter, 1});
        words += lower[0] != letter && !words.empty() ? "_" + lower : lower;
    }
    return fmt::format("cub/{}/{}.cuh", words.substr(0, words.find('_')), words);
}

/// <cub/cub.cuh> takes in the device-wide algorithms, which need the host.
std::string cubUmbrella(const DeviceCode& code)
{
    std::string text = "namespace cub {}\n";
    for (const std::string_view name :
         {"BlockAdjacentDifference", "BlockDiscontinuity", "BlockExchange", "BlockHistogram", "BlockLoad",
          "BlockMergeSort", "BlockRadixRank", "BlockRadixSort", "BlockReduce", "BlockScan", "BlockShuffle",
          "BlockStore", "WarpExchange", "WarpLoad", "WarpMergeSort", "WarpReduce", "WarpScan", "WarpStore"})
        if (code.mentions(name))
            text += fmt::format("#include <{}>\n", cubHeaderOf(name));
    return code.mentions("cub") ? text + "#include <cub/util_ptx.cuh>\n" : text;
}

std::string standardLibrary(const DeviceCode& code)
{
    std::string includes;
    std::string names;
    for (const auto& [name, header] : kLibrary) {
        if (code.mentionsInStd(name)) {
            includes += fmt::format("#include <cuda/std/{}>\n", header);
            names += fmt::format("using ::cuda::std::{};\n", name);
        }
    }
    for (const std::string_view name : kMathFunctions)
        if (code.mentionsInStd(name))
            names += fmt::format("using ::{};\n", name);
    for (const auto& [name, type] : kTypes)
        if (code.mentionsInStd(name))
            names += fmt::format("typedef {} {};\n", type, name);
    for (const auto& [name, comparison] : Pairs{{"min", "b < a"}, {"max", "a < b"}})
        if (code.mentionsInStd(name))
            names += fmt::format(
                "template <class T> constexpr const T& {}(const T& a, const T& b) {{ return {} ? b : a; }}\n", name,
                comparison);
    return fmt::format("{}namespace std {{\n{}}}\n", includes, names);
}

} // namespace

bool isHostHeader(const std::string& name)
{
    return !name.contains('.') || name.starts_with("sys/") || name == "time.h" || name == "unistd.h" ||
           std::ranges::contains(kEmptyHeaders, name);
}

std::string prelude(const DeviceCode& code)
{
    std::string text = standardLibrary(code);
    if (code.mentions("CUtensorMap") && !code.declares("CUtensorMap"))
        text += "struct alignas(64) CUtensorMap { unsigned long long opaque[16]; };\n";
    for (const auto& [name, type] : kTypes)
        if (code.mentions(name) && !code.declares(name))
            text += fmt::format("typedef {} {};\n", type, name);
    for (const auto& [name, value] : kMacros)
        if (code.mentions(name) && !code.declares(name))
            text += fmt::format("#ifndef {0}\n#define {0} {1}\n#endif\n", name, value);
    return text;
}

std::vector<NvrtcJob::Header> standInHeaders(const DeviceCode& code, const std::vector<std::string>& missing,
                                             const std::set<std::string>& included)
{
    std::set<std::string> empty(kEmptyHeaders.begin(), kEmptyHeaders.end());
    empty.insert(missing.begin(), missing.end());
    for (const std::string& name : included)
        if ((name.starts_with("thrust/") && !code.mentions("thrust")) || name.ends_with("_vector.h") ||
            name.starts_with("cub/device/"))
            empty.insert(name);
    empty.erase("cub/cub.cuh");
    if (included.contains("curand_kernel.h"))
        empty.erase("curand.h");
    std::vector<NvrtcJob::Header> headers{{"cub/cub.cuh", cubUmbrella(code)}};
    for (const std::string& name : empty)
        headers.push_back({name, "\n"});
    return headers;
}

} // namespace warplens::compile
