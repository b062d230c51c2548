#pragma once

#include "gpu/compile/FrontEnd.h"
#include "gpu/compile/Nvrtc.h"
#include "tests/support/Sketches.h"

#define SKIP_WITHOUT_NVRTC()                                                                                           \
    if (const auto nvrtc = warplens::Nvrtc::find(); !nvrtc)                                                            \
    QSKIP(nvrtc.error().message.c_str())

namespace warplens::test {

/// A file in tests/ptx.
Source ptxTestFile(const std::string& name);

/// The rows of a tab-separated file there, without its heading.
std::vector<std::vector<std::string>> ptxTestTable(const std::string& name);

/// A kernel of the given body. It has the pointer %g, the shared array s at %s, its thread's index in %t, the
/// argument n in %n, and %r<32>, %d<8> and %p<8> to work with. The body starts on line `kFirstBodyLine`.
Source ptxKernel(const std::string& body, const std::string& settings = {});
constexpr int kFirstBodyLine = 4;

/// Loads and analyses a text as compiled. A refusal throws, which fails the test with its message.
Analysed analysedAsCompiled(const Source& source);

/// "line 3: message", or an empty string if the text loads.
std::string refusalOf(const Source& source);

/// The rows of one space in order, such as "load 16 x1, store 4 x2": each with its width and its requests.
std::string rowsOf(const Analysed& result, Space space);

} // namespace warplens::test
