#include "tests/fuzz/Targets.h"

#include <cstdint>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    static const char* const reader = std::getenv("WARPLENS_READER");
    warplens::test::feed(reader != nullptr ? reader : "sketch", std::string(data, data + size));
    return 0;
}
