#include "gpu/emit/Names.h"

#include <algorithm>
#include <sstream>

namespace warplens::matching {
namespace {

constexpr auto kReserved =
    // C++
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class compl "
    "concept const consteval constexpr constinit const_cast continue co_await co_return co_yield decltype default "
    "delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int long "
    "mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register "
    "reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template this "
    "thread_local throw true try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t "
    "while xor xor_eq "
    // Macros that nvcc's own headers bring in
    "assert errno linux unix stdin stdout stderr NULL EOF BUFSIZ INFINITY NAN RAND_MAX INT_MAX INT_MIN M_PI M_E "
    // CUDA
    "threadIdx blockIdx blockDim gridDim warpSize dim3 min max abs llabs fabs fabsf fmin fminf fmax fmaxf fmod fmodf "
    "fma fmaf sqrt sqrtf rint rintf floor floorf ceil ceilf trunc truncf memcpy "
    // The generated code
    "main std matching memory unknown sharedMemory Memory Words Bytes int64 uint64 bitsAs shiftLeft shiftRight "
    "reduceLanes toHalf fromHalf toBfloat fromBfloat check allocate upload launch start stop times run host size_t "
    "cudaEvent_t";

bool isIdentifierCharacter(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '_';
}

} // namespace

Names::Names()
{
    std::istringstream words(kReserved);
    for (std::string word; words >> word;)
        m_taken.insert(word);
}

std::string Names::claim(std::string_view wish)
{
    std::string stem(wish);
    std::ranges::replace_if(stem, [](char character) { return !isIdentifierCharacter(character); }, '_');
    stem.erase(0, stem.find_first_not_of("_0123456789"));
    if (!stem.empty() && m_taken.insert(stem).second)
        return stem;

    stem = stem.empty() ? "v" : stem + "_";
    int& number = m_lastNumber.try_emplace(stem, stem == "v" ? 0 : 1).first->second;
    while (true) {
        std::string name = stem + std::to_string(++number);
        if (m_taken.insert(name).second)
            return name;
    }
}

std::string commentText(std::string_view text)
{
    constexpr std::size_t kMostBytes = 140;
    std::string comment(text.substr(std::min(text.find_first_not_of(" \t"), text.size()), kMostBytes + 1));
    std::ranges::replace_if(comment, [](char byte) { return static_cast<unsigned char>(byte) < ' '; }, ' ');
    if (comment.size() > kMostBytes) {
        std::size_t end = kMostBytes;
        while (end > 0 && (comment[end] & 0xC0) == 0x80)
            --end;
        comment.replace(end, std::string::npos, " ...");
    }
    // A backslash at the end would make the next line part of the comment. So would the trigraph for one.
    comment.erase(comment.find_last_not_of(" \\") + 1);
    if (comment.ends_with("?\?/"))
        comment.pop_back();
    return comment;
}

} // namespace warplens::matching
