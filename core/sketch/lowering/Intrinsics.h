#pragma once

#include "core/sketch/lowering/Accesses.h"
#include "core/sketch/lowering/Calculator.h"

#include <functional>

namespace warplens::sketch {

/// The use of a built-in function, and the means to lower it.
struct IntrinsicCall {
    const Expr& expr;
    std::vector<Value> arguments;
    bool isResultUsed = true;
    const Target& target;
    Types& types;
    Emitter& emit;
    Calculator& calculator;
    Accesses& accesses;
};

/// A built-in function that becomes instructions directly. Those that C can express are in Library.h.
struct Intrinsic {
    std::string name;
    std::string_view parameters; ///< As shown to the user.
    std::string_view help;
    int least = 0; ///< Arguments.
    int most = 0;
    int pointers = 0; ///< How many of the first arguments are addresses.
    std::function<Value(IntrinsicCall&)> lower;
    bool startsWithShared = false; ///< The first address must lie in shared memory.
};

const std::vector<Intrinsic>& allIntrinsics();
const Intrinsic* findIntrinsic(std::string_view name);

void addMemoryIntrinsics(std::vector<Intrinsic>& table);
void addWarpIntrinsics(std::vector<Intrinsic>& table);
void addMathIntrinsics(std::vector<Intrinsic>& table);

} // namespace warplens::sketch
