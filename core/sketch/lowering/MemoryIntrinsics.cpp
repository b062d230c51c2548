#include "core/sketch/lowering/Intrinsics.h"
#include "core/sketch/syntax/Ast.h"

namespace warplens::sketch {
namespace {

constexpr int kMatrixRowBytes = 16;

/// What an argument points to. A number that came from __cvta_generic_to_shared counts as the address that it was.
Place pointee(IntrinsicCall& call, std::size_t argument)
{
    const Value& value = call.arguments[argument];
    if (value.type->isPointer())
        return {.type = innermost(value.type->element), .address = value.leaves[0], .written = &call.expr};
    if (!value.type->isInteger() || value.leaves[0].buffer == kNone)
        refuse(call.expr.arguments[argument]->span, "this must be an address; put & before an element, as in &s[i]");
    const int buffer = value.leaves[0].buffer;
    const Operand offset = call.calculator.convert(value, Type::U32);
    const Operand address =
        call.emit.compute(Op::Index, Type::U32, Operand::constant(addressOf(buffer, 0)), offset, Operand::constant(1));
    return {.type = call.types.scalar(Type::U8), .address = {address, buffer}, .written = &call.expr};
}

Place pointeeIn(Space space, IntrinsicCall& call, std::size_t argument)
{
    const Place place = pointee(call, argument);
    if (call.accesses.spaceOf(place) != space)
        refuse(call.expr.arguments[argument]->span,
               fmt::format("this must point into {} memory; {}", nameOf(space),
                           space == Space::Shared ? "declare the array __shared__" : "declare it as a pointer"));
    return place;
}

/// Shared memory has native atomics for 32-bit integers, and for wider or floating values only those that swap.
Operation operationOf(AtomicOp op, const CType* type, Operand operand, bool isResultUsed)
{
    const bool isWord = type->isInteger() && type->size == 4;
    if (isWord && op == AtomicOp::Add && operand == Operand::constant(1) && !isResultUsed)
        return Operation::AtomicIncrement;
    const bool isSwap = (op == AtomicOp::Exchange || op == AtomicOp::CompareAndSwap) && type->size >= 4;
    return isWord || isSwap ? Operation::Atomic : Operation::AtomicLoop;
}

Value atomic(IntrinsicCall& call, AtomicOp op, bool negates)
{
    const Place place = pointee(call, 0);
    const CType* type = place.type;
    const Space space = call.accesses.spaceOf(place);
    if (space == Space::Constant || space == Space::Local)
        refuse(call.expr.span,
               "an atomic works on shared or global memory; declare the array __shared__, or as a pointer");
    if (!type->isNumber() && !(type->isVector() && type->size <= 16 && type->size == type->alignment))
        refuse(call.expr.span, fmt::format("there is no atomic for {}; name one of its members", withArticle(type)));

    const auto unchecked = call.calculator.unchecked();
    const auto operand = [&](std::size_t argument) {
        if (argument >= call.arguments.size())
            return Operand();
        const Value& value = call.arguments[argument];
        const Value converted = call.calculator.convert(negates ? call.calculator.unary("-", value) : value, type);
        return type->isNumber() ? converted.operand() : Operand::unknown();
    };
    const Operand first = operand(1);
    const Operand old = call.isResultUsed && type->isNumber() ? call.emit.newRegister() : Operand();
    const Type scalar = type->isNumber() ? type->scalar : type->size == 4 ? Type::U32 : Type::U64;
    call.accesses.access(place,
                         {.operation = operationOf(op, type, first, call.isResultUsed),
                          .width = static_cast<int>(type->size),
                          .parts = {{0, scalar, old}},
                          .atomic = op},
                         call.expr.arguments[0], first, operand(2));
    return old.isAbsent() ? call.calculator.unknown(type) : Value{type, old};
}

Value moveMatrices(IntrinsicCall& call, Operation operation, int matrices, bool isTransposed)
{
    call.accesses.access(
        pointeeIn(Space::Shared, call, 0),
        {.operation = operation, .width = kMatrixRowBytes, .matrices = matrices, .isTransposed = isTransposed},
        call.expr.arguments[0]);
    return call.calculator.unknown(call.types.open(Type::S32));
}

Value copyAsynchronously(IntrinsicCall& call, Operation operation)
{
    const Place to = pointeeIn(Space::Shared, call, 0);
    const Place from = pointeeIn(Space::Global, call, 1);
    const auto bytes =
        call.arguments.size() < 3 ? Known{16} : call.emit.known(call.calculator.convert(call.arguments[2], Type::U64));
    const bool isBypass = operation == Operation::AsyncCopyBypass;
    if (!bytes || (bytes->bits != 16 && (isBypass || (bytes->bits != 4 && bytes->bits != 8))))
        refuse(call.expr.arguments[2]->span,
               isBypass ? "cp.async.cg copies exactly 16 bytes" : "cp.async copies a constant 4, 8 or 16 bytes");

    Transfer transfer{.width = static_cast<int>(bytes->bits)};
    for (int offset = 0; offset < transfer.width; offset += 4)
        transfer.parts.push_back({offset, Type::U32, call.emit.newRegister()});
    const auto restingOnSize = [&](Place place) {
        place.address.operand = call.emit.assume(place.address.operand, Type::U64, bytes->assumptions);
        return place;
    };
    call.accesses.access(restingOnSize(from), transfer, call.expr.arguments[1]);
    transfer.operation = operation;
    call.accesses.access(restingOnSize(to), transfer, call.expr.arguments[0]);
    return call.calculator.nothing();
}

void addAtomics(std::vector<Intrinsic>& table)
{
    const std::initializer_list<std::tuple<std::string, AtomicOp, std::string_view>> atomics{
        {"atomicAdd", AtomicOp::Add, "Adds atomically, and gives the old value."},
        {"atomicSub", AtomicOp::Add, "Subtracts atomically, and gives the old value."},
        {"atomicExch", AtomicOp::Exchange, "Stores atomically, and gives the old value."},
        {"atomicMin", AtomicOp::Minimum, "Keeps the lesser value, and gives the old one."},
        {"atomicMax", AtomicOp::Maximum, "Keeps the greater value, and gives the old one."},
        {"atomicAnd", AtomicOp::And, "An atomic &=, which gives the old value."},
        {"atomicOr", AtomicOp::Or, "An atomic |=, which gives the old value."},
        {"atomicXor", AtomicOp::Xor, "An atomic ^=, which gives the old value."},
        {"atomicInc", AtomicOp::Increment, "Adds 1, or wraps to 0 at the value given."},
        {"atomicDec", AtomicOp::Decrement, "Subtracts 1, or wraps to the value given at 0."},
        {"atomicCAS", AtomicOp::CompareAndSwap, "Stores the value if the old one is as expected."}};
    for (const auto& [name, op, help] : atomics) {
        const int count = op == AtomicOp::CompareAndSwap ? 3 : 2;
        const auto lower = [op = op, negates = name == "atomicSub"](IntrinsicCall& call) {
            return atomic(call, op, negates);
        };
        for (const char* reach : {"", "_block", "_system"})
            table.push_back({name + reach, count == 3 ? "address, expected, value" : "address, value", help, count,
                             count, 1, lower});
    }
}

void addMatrixMoves(std::vector<Intrinsic>& table)
{
    for (const Operation operation : {Operation::LoadMatrix, Operation::StoreMatrix}) {
        const std::string_view help = isLoad(operation)
                                          ? "Loads 8 × 8 matrices; each of 8 lanes a matrix names a row of 16 bytes."
                                          : "Stores 8 × 8 matrices; each of 8 lanes a matrix names a row of 16 bytes.";
        for (const int matrices : {1, 2, 4}) {
            for (const bool isTransposed : {false, true})
                table.push_back(
                    {fmt::format("{}matrix_x{}{}", isLoad(operation) ? "ld" : "st", matrices,
                                 isTransposed ? "_trans" : ""),
                     "row", help, 1, 5, 1,
                     [=](IntrinsicCall& call) { return moveMatrices(call, operation, matrices, isTransposed); }, true});
        }
    }
}

} // namespace

void addMemoryIntrinsics(std::vector<Intrinsic>& table)
{
    addAtomics(table);
    addMatrixMoves(table);
    const auto load = [](IntrinsicCall& call) { return call.accesses.load(pointee(call, 0)); };
    for (const char* name : {"__ldg", "__ldca", "__ldcg", "__ldcs", "__ldlu", "__ldcv"})
        table.push_back({name, "address", "A load with a hint for the caches.", 1, 1, 1, load});
    const auto store = [](IntrinsicCall& call) {
        const Place place = pointee(call, 0);
        call.accesses.store(place, call.calculator.convert(call.arguments[1], place.type));
        return call.calculator.nothing();
    };
    for (const char* name : {"__stwb", "__stcg", "__stcs", "__stwt"})
        table.push_back({name, "address, value", "A store with a hint for the caches.", 2, 2, 1, store});

    table.push_back({"cp_async", "to, from, bytes",
                     "Copies 4, 8 or 16 bytes from global to shared memory (cp.async.ca).", 3, 3, 2,
                     [](IntrinsicCall& call) { return copyAsynchronously(call, Operation::AsyncCopy); }, true});
    table.push_back({"cp_async_cg", "to, from, 16",
                     "Copies 16 bytes from global to shared memory, past L1 (cp.async.cg).", 2, 3, 2,
                     [](IntrinsicCall& call) { return copyAsynchronously(call, Operation::AsyncCopyBypass); }, true});
    table.push_back(
        {"__pipeline_memcpy_async", "to, from, bytes", "cp.async.cg for 16 bytes, and cp.async.ca for 4 or 8.", 3, 4, 2,
         [](IntrinsicCall& call) {
             const bool isWide = call.calculator.convert(call.arguments[2], Type::U64) == Operand::constant(16);
             return copyAsynchronously(call, isWide ? Operation::AsyncCopyBypass : Operation::AsyncCopy);
         },
         true});
}

} // namespace warplens::sketch
