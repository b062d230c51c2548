#include "tests/fuzz/Targets.h"

#include <tbb/global_control.h>

#include <cstdint>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    // With one thread, an input covers the same code each time.
    static const tbb::global_control oneThread(tbb::global_control::max_allowed_parallelism, 1);
    static const char* const reader = std::getenv("WARPLENS_READER");
    warplens::test::feed(reader != nullptr ? reader : "sketch", std::string(data, data + size));
    return 0;
}
