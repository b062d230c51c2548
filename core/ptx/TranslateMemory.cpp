#include "core/ptx/Translation.h"

#include <algorithm>

namespace warplens::ptx {
namespace {

constexpr int kWidestAccess = 16;

/// The registers that a load or a store moves, and the type of each.
struct Pieces {
    std::span<const Term> terms;
    Type type = Type::U32;
    int bytes = 4; ///< Of each.

    int count() const { return static_cast<int>(terms.size()); }
    /// A 128-bit register has no known value.
    bool haveValues() const { return bytes <= 8; }
};

Pieces piecesOf(Translation& t, int operand)
{
    const int bytes = bitsOfType(t.mnemonic.typeName()) / 8;
    Pieces pieces{t.elements(operand), t.mnemonic.type().value_or(unsignedOf(bytes)), bytes};
    if (!std::has_single_bit(static_cast<unsigned>(pieces.count() * bytes)) || pieces.count() * bytes > kWidestAccess)
        t.refuse("needs a type, and must move 1, 2, 4, 8 or 16 bytes");
    return pieces;
}

Access accessAt(Translation& t, const Term& address, Operation operation, int width)
{
    return {.transfer = {.operation = operation, .width = width, .offset = static_cast<std::int32_t>(address.bits)},
            .space = t.mnemonic.space(),
            .typeName = t.mnemonic.typeName()};
}

Access plainAccess(Translation& t, const Term& address, Operation operation, const Pieces& pieces)
{
    Access access = accessAt(t, address, operation, pieces.count() * pieces.bytes);
    access.isReadOnly = t.mnemonic.has("nc");
    // ptxas takes a vector of bytes or shorts as whole words.
    if (!t.mnemonic.hasAnyOf({"volatile", "relaxed", "acquire", "release", "mmio"}) && pieces.haveValues())
        access.elementBytes = std::max(pieces.bytes, std::min(access.transfer.width, 4));
    return access;
}

void load(Translation& t)
{
    const Pieces pieces = piecesOf(t, 0);
    Access access = plainAccess(t, t.operand(1), Operation::Load, pieces);
    std::vector<Part>& parts = access.transfer.parts;
    for (int index = 0; pieces.haveValues() && index < pieces.count(); ++index)
        parts.push_back({index * pieces.bytes, pieces.type, Operand::of(t.b.newRegister(pieces.type))});
    t.b.access(access, t.frame.baseOf(t.operand(1)));
    for (int index = 0; index < pieces.count(); ++index)
        t.write(pieces.terms[index], pieces.haveValues() ? parts[index].value : Operand::unknown(), pieces.type);
    if (t.mnemonic.has("acquire"))
        t.b.fence();
}

void store(Translation& t)
{
    const Pieces pieces = piecesOf(t, 1);
    Access access = plainAccess(t, t.operand(0), Operation::Store, pieces);
    for (int index = 0; pieces.haveValues() && index < pieces.count(); ++index)
        access.transfer.parts.push_back(
            {index * pieces.bytes, pieces.type, t.frame.read(pieces.terms[index], pieces.type)});
    t.b.access(std::move(access), t.frame.baseOf(t.operand(0)));
}

Operand readField(Builder& b, Field field)
{
    return b.produce({.type = widened(unsignedOf(sizeOf(field.type))), .target = b.addField(field)}, Step::Role::Field);
}

/// The bytes may have been stored as they are loaded, as part of something wider, or in two halves.
Operand readSlot(Builder& b, const Slots& slots, int offset, int bytes)
{
    for (int wider = bytes; wider <= 8; wider *= 2)
        if (const auto slot = slots.find({offset & -wider, wider}); slot != slots.end())
            return b.unpack(Operand::of(slot->second), wider, offset & (wider - 1), bytes);
    if (bytes == 1)
        return Operand::unknown();
    return b.pack({readSlot(b, slots, offset, bytes / 2), readSlot(b, slots, offset + bytes / 2, bytes / 2)},
                  bytes / 2);
}

int parameterOffset(Translation& t, std::int64_t offset)
{
    if (offset < 0 || offset > UINT16_MAX)
        t.refuse("reaches outside its parameter");
    return static_cast<int>(offset);
}

void loadParameter(Translation& t)
{
    const Pieces pieces = piecesOf(t, 0);
    const Term& address = t.operand(1);
    const auto field = t.frame.kernelFieldAt(address);
    const auto& slots = t.frame.slotsOf(t.frame.declarationOf(address.name));
    const int first = parameterOffset(t, field ? field->offset : static_cast<std::int64_t>(address.bits));
    for (int index = 0; index < pieces.count(); ++index) {
        const int offset = first + index * pieces.bytes;
        Operand value = Operand::unknown();
        if (field && pieces.haveValues())
            value = readField(t.b, {field->parameter, offset, pieces.type});
        else if (slots && pieces.haveValues())
            value = readSlot(t.b, *slots, offset, pieces.bytes);
        t.write(pieces.terms[index], value, pieces.type);
    }
}

void storeParameter(Translation& t)
{
    const Pieces pieces = piecesOf(t, 1);
    std::shared_ptr<Slots>& slots = t.frame.slotsOf(t.frame.declarationOf(t.operand(0).name));
    if (!slots)
        slots = std::make_shared<Slots>();
    const int first = parameterOffset(t, static_cast<std::int64_t>(t.operand(0).bits));
    for (int index = 0; pieces.haveValues() && index < pieces.count(); ++index) {
        const auto [slot, isNew] = slots->try_emplace({first + index * pieces.bytes, pieces.bytes});
        if (isNew)
            slot->second = t.b.newRegister(pieces.type);
        t.b.move(slot->second,
                 t.frame.read(pieces.terms[index], isFloat(pieces.type) ? pieces.type : unsignedOf(pieces.bytes)));
    }
}

AtomicOp atomicOpOf(Translation& t)
{
    static const std::map<std::string_view, AtomicOp> kOps{
        {"add", AtomicOp::Add},      {"exch", AtomicOp::Exchange}, {"cas", AtomicOp::CompareAndSwap},
        {"min", AtomicOp::Minimum},  {"max", AtomicOp::Maximum},   {"and", AtomicOp::And},
        {"or", AtomicOp::Or},        {"xor", AtomicOp::Xor},       {"inc", AtomicOp::Increment},
        {"dec", AtomicOp::Decrement}};
    for (const std::string_view suffix : t.mnemonic.suffixes())
        if (const auto found = kOps.find(suffix); found != kOps.end())
            return found->second;
    t.refuse("needs an operation such as .add");
}

void atomic(Translation& t)
{
    const int first = t.mnemonic.is("atom") ? 1 : 0;
    const Pieces pieces = piecesOf(t, first + 1);
    Access access = accessAt(t, t.operand(first), Operation::Atomic, pieces.count() * pieces.bytes);
    access.transfer.atomic = atomicOpOf(t);
    const bool hasValue = pieces.count() == 1 && t.mnemonic.type();
    const Type type = hasValue ? pieces.type : Type::F32;
    const Operand old = Operand::of(t.b.newRegister(type));
    if (sizeOf(type) <= access.transfer.width)
        access.transfer.parts = {{.type = type, .value = old}};
    const Operand operand = hasValue ? t.frame.read(pieces.terms[0], type) : Operand::unknown();
    const Operand second = access.transfer.atomic == AtomicOp::CompareAndSwap ? t.in(first + 2, type) : Operand();
    t.b.access(std::move(access), t.frame.baseOf(t.operand(first)), operand, hasValue ? second : Operand());
    if (first == 1 && hasValue)
        t.write(t.operand(0).isList() ? Term{.name = "_"} : t.operand(0), old, type);
    else if (first == 1)
        t.outUnknown();
}

/// Whether cp.async reads its source: a fourth operand gives the bytes to read, or says to read none.
Operand readsSource(Translation& t)
{
    const int hints = t.mnemonic.has("L2::cache_hint") ? 1 : 0;
    if (t.operandCount() - hints < 4)
        return number(1);
    if (t.frame.isPredicate(t.operand(3)))
        return t.b.negate(t.predicate(3));
    return t.b.compute(Op::NotEqual, Type::U32, t.in(3, Type::U32), number(0));
}

void copyAsync(Translation& t)
{
    Builder& b = t.b;
    const std::uint64_t bytes = t.operand(2).bits;
    if (bytes != 4 && bytes != 8 && bytes != 16)
        t.refuse("copies 4, 8 or 16 bytes");
    const int width = static_cast<int>(bytes);
    Access from = accessAt(t, t.operand(1), Operation::Load, width);
    Access to =
        accessAt(t, t.operand(0), t.mnemonic.has("cg") ? Operation::AsyncCopyBypass : Operation::AsyncCopy, width);
    from.space = Space::Global;
    for (int offset = 0; offset < width; offset += 4)
        from.transfer.parts.push_back({.offset = offset, .value = Operand::of(b.newRegister(Type::U32))});
    to.transfer.parts = from.transfer.parts;

    const Operand reads = readsSource(t);
    const Operand source = t.frame.baseOf(t.operand(1));
    if (reads == number(1)) {
        b.access(from, source);
    } else {
        b.when(reads, [&] { b.access(from, source); });
        for (Part& part : to.transfer.parts)
            part.value = b.compute(Op::Select, Type::U32, reads, part.value, number(0));
    }
    b.access(std::move(to), t.frame.baseOf(t.operand(0)));
}

} // namespace

bool translateMemory(Translation& t)
{
    const Mnemonic& mnemonic = t.mnemonic;
    const bool isParameter = mnemonic.hasAnyOf({"param", "param::entry", "param::func"});
    if (mnemonic.isAnyOf({"ld", "ldu"}))
        (isParameter ? loadParameter : load)(t);
    else if (mnemonic.is("st"))
        (isParameter ? storeParameter : store)(t);
    else if (mnemonic.isAnyOf({"atom", "red"}))
        atomic(t);
    else if (mnemonic.is("cp") && mnemonic.hasAnyOf({"ca", "cg"}))
        copyAsync(t);
    else
        return false;
    return true;
}

} // namespace warplens::ptx
