#include "gpu/compile/Probes.h"

#include "core/source/Numbers.h"

#include <fmt/format.h>

namespace warplens::compile {
namespace {

constexpr int kMostDimensions = 5;

/// `Scalar` is a `Type`'s number, or -1.
constexpr std::string_view kDefinitions = R"(namespace warplens_probe {
template <class T, int K> struct Extent { enum { value = 0 }; };
template <class T, size_t N, int K> struct Extent<T[N], K> { enum { value = K == 0 ? N : Extent<T, K - 1>::value }; };
template <class T> struct Plain { using Type = T; };
template <class T> struct Plain<const T> : Plain<T> {};
template <class T> struct Plain<volatile T> : Plain<T> {};
template <class T> struct Plain<const volatile T> : Plain<T> {};
template <class T, int Points> struct Element { using Type = typename Plain<T>::Type; enum { points = Points }; };
template <class T, size_t N, int Points> struct Element<T[N], Points> : Element<T, Points> {};
template <class T> __device__ Element<T, 1> elementOf(T*, int);
template <class T> __device__ Element<T, 0> elementOf(const volatile T&, long);
template <class T, class = void> struct Size { enum { value = 0 }; };
template <class T> struct Size<T, decltype(void(sizeof(T)))> { enum { value = sizeof(T) }; };
template <class T, class = void> struct Scalar { enum { value = -1 }; };
template <class T, class U> struct Same { enum { value = -1 }; };
template <class T> struct Same<T, T> : Scalar<T> {};
template <class T> struct Scalar<T, decltype(void(T::x), void(T::y))> : Same<decltype(T::x), decltype(T::y)> {};
template <class T> struct Integer { enum { value = (sizeof(T) == 8 ? 6 : sizeof(T) / 2 * 2) + (T(-1) < T(1)) }; };
#define WARPLENS_INTEGER(T) template <> struct Scalar<T> : Integer<T> {};
WARPLENS_INTEGER(bool) WARPLENS_INTEGER(char) WARPLENS_INTEGER(signed char) WARPLENS_INTEGER(unsigned char)
WARPLENS_INTEGER(short) WARPLENS_INTEGER(unsigned short) WARPLENS_INTEGER(int) WARPLENS_INTEGER(unsigned)
WARPLENS_INTEGER(long) WARPLENS_INTEGER(unsigned long) WARPLENS_INTEGER(long long) WARPLENS_INTEGER(unsigned long long)
template <> struct Scalar<float> { enum { value = 10 }; };
template <> struct Scalar<double> { enum { value = 11 }; };
template <int Probe, int Points, int Kind, int Bytes, int Offset, int D0, int D1, int D2, int D3, int D4, class Name>
[[deprecated]] __device__ constexpr bool answer() { return true; }
}
#define WARPLENS_ASK(number, D, offset, ...) static_assert(warplens_probe::answer<number, __VA_ARGS__::points, \
    warplens_probe::Scalar<typename __VA_ARGS__::Type>::value, warplens_probe::Size<typename __VA_ARGS__::Type>::value, offset, \
    warplens_probe::Extent<D, 0>::value, warplens_probe::Extent<D, 1>::value, warplens_probe::Extent<D, 2>::value, \
    warplens_probe::Extent<D, 3>::value, warplens_probe::Extent<D, 4>::value, typename __VA_ARGS__::Type>(), "");
#define WARPLENS_PROBE(number, x, offset) WARPLENS_ASK(number, decltype(x), offset, decltype(warplens_probe::elementOf(x, 0)))
)";
static_assert(static_cast<int>(Type::U64) == 6 && static_cast<int>(Type::F32) == 10 &&
              static_cast<int>(Type::F64) == 11);

/// Takes "Name=12, " from the front of the text.
std::int64_t takeNumber(std::string_view& text)
{
    const std::size_t start = text.find('=') + 1;
    const std::size_t end = std::min(text.find(',', start), text.size());
    const auto number = parseWholeNumber(text.substr(start, end - start));
    text.remove_prefix(end);
    return number.value_or(0);
}

std::optional<Type> scalarOf(std::int64_t kind, std::string_view name)
{
    if (kind >= 0 && kind <= static_cast<int>(Type::F64))
        return static_cast<Type>(kind);
    if (name.ends_with("half") || name.ends_with("half2"))
        return Type::F16;
    return name.contains("nv_bfloat16") ? std::optional(Type::BF16) : std::nullopt;
}

} // namespace

std::string_view probeDefinitions()
{
    return kDefinitions;
}

std::string probeOf(int number, std::string_view variable, std::string_view member)
{
    if (member.empty())
        return fmt::format("WARPLENS_PROBE({}, {}, 0)", number, variable);
    return fmt::format("WARPLENS_PROBE({0}, {1}.{2}, __INTADDR__(&((decltype({1})*)0)->{2}))", number, variable,
                       member);
}

std::multimap<int, ptx::Declared> readProbes(std::string_view log)
{
    constexpr std::string_view kStart = "[with Probe=";
    std::multimap<int, ptx::Declared> answers;
    for (std::size_t at = log.find(kStart); at != std::string_view::npos; at = log.find(kStart, at + 1)) {
        std::string_view text = log.substr(at, log.find("]\"", at) - at);
        const int number = static_cast<int>(takeNumber(text));
        ptx::Declared declared{.isPointer = takeNumber(text) != 0};
        const std::int64_t kind = takeNumber(text);
        declared.elementBytes = static_cast<int>(takeNumber(text));
        declared.offset = static_cast<int>(takeNumber(text));
        for (int dimension = 0; dimension < kMostDimensions; ++dimension)
            if (const std::int64_t extent = takeNumber(text); extent > 0)
                declared.shape.push_back(extent);
        declared.isPointer &= declared.shape.empty();
        declared.elementName = text.substr(text.find('=') + 1);
        declared.scalar = scalarOf(kind, declared.elementName);
        answers.emplace(number, std::move(declared));
    }
    return answers;
}

} // namespace warplens::compile
