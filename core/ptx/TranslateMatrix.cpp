#include "core/ptx/Translation.h"

#include <algorithm>

namespace warplens::ptx {
namespace {

constexpr int kRowBytes = 16;
constexpr int kTileRows = 8;

/// These instructions make the lanes wait for each other, and programs rely on that in place of __syncwarp.
void meet(Builder& b)
{
    b.add({.op = Op::WarpBarrier});
}

Access matrixAccess(bool stores, int matrices, bool isTransposed)
{
    return {.transfer = {.operation = stores ? Operation::StoreMatrix : Operation::LoadMatrix,
                         .width = kRowBytes,
                         .matrices = matrices,
                         .isTransposed = isTransposed},
            .space = Space::Shared,
            .typeName = "b16"};
}

void moveMatrices(Translation& t)
{
    const bool stores = t.mnemonic.is("stmatrix");
    const Term& address = t.operand(stores ? 0 : 1);
    Access access = matrixAccess(stores,
                                 t.mnemonic.has("x4")   ? 4
                                 : t.mnemonic.has("x2") ? 2
                                                        : 1,
                                 t.mnemonic.has("trans"));
    access.transfer.offset = static_cast<std::int32_t>(address.bits);
    t.b.access(std::move(access), t.frame.baseOf(address));
    t.outUnknown();
}

/// A wmma fragment in memory. Lane l holds line l / 4 of every eight, and run l % 4 of every four along that line.
struct Fragment {
    int lines = 0;
    int length = 0; ///< Elements in a line.
    int run = 0;    ///< Neighbouring elements that one lane holds.
    int bits = 0;   ///< Of an element.
    bool linesAreContiguous = true;
    bool isTransposed = false;
};

struct Shape {
    std::string_view suffix;
    int m = 0;
    int n = 0;
    int k = 0;
};

constexpr auto kShapes = std::to_array<Shape>({{"m16n16k16", 16, 16, 16},
                                               {"m32n8k16", 32, 8, 16},
                                               {"m8n32k16", 8, 32, 16},
                                               {"m16n16k8", 16, 16, 8},
                                               {"m8n8k4", 8, 8, 4},
                                               {"m8n8k32", 8, 8, 32},
                                               {"m8n8k128", 8, 8, 128}});

Fragment fragmentOf(Translation& t)
{
    const Mnemonic& mnemonic = t.mnemonic;
    const auto* shape = std::ranges::find_if(kShapes, [&](const Shape& each) { return mnemonic.has(each.suffix); });
    const int bits = bitsOfType(mnemonic.typeName());
    if (shape == kShapes.end() || bits == 0 || bits > 64)
        t.refuse("needs a shape and a type");
    const auto [suffix, m, n, k] = *shape;
    const bool isRowMajor = mnemonic.has("row");
    const int run = std::max(32 / bits, 1);
    Fragment fragment = mnemonic.has("a")   ? Fragment{m, k, run, bits, isRowMajor}
                        : mnemonic.has("b") ? Fragment{n, k, run, bits, !isRowMajor}
                        : m < n             ? Fragment{n, m, 2, bits, !isRowMajor}
                                            : Fragment{m, n, 2, bits, isRowMajor};
    // 16-bit elements are moved as they lie, and transposed in registers.
    if (bits == 16 && !fragment.linesAreContiguous)
        fragment = {fragment.length, fragment.lines, 2, bits, true, true};
    if ((fragment.linesAreContiguous ? fragment.run * bits : bits) < 8 || fragment.length < 4 * fragment.run)
        t.refuse("does not take this shape, layout and type together");
    return fragment;
}

class FragmentMover {
public:
    FragmentMover(Translation& t, const Fragment& fragment)
        : m_t(t),
          m_fragment(fragment),
          m_stores(t.mnemonic.has("store")),
          m_address(t.operand(m_stores ? 0 : 1)),
          m_base(t.frame.baseOf(m_address)),
          m_stride(t.operandCount() > 2 ? t.in(2, Type::U32)
                                        : number(fragment.linesAreContiguous ? fragment.length : fragment.lines))
    {
    }

    /// ptxas uses ldmatrix for the factors if it knows that they are in shared memory.
    bool canLoadMatrices() const
    {
        const Mnemonic& mnemonic = m_t.mnemonic;
        return mnemonic.space() == Space::Shared && mnemonic.hasAnyOf({"a", "b"}) && m_fragment.linesAreContiguous &&
               m_fragment.bits <= 16;
    }

    void loadMatrices()
    {
        Builder& b = m_t.b;
        const int tileLength = kRowBytes * 8 / m_fragment.bits;
        const int down = std::min(m_fragment.lines / kTileRows, 2);
        const int across = std::min(m_fragment.length / tileLength, 2);
        const Operand row = b.compute(Op::Remainder, Type::U32, b.lane(), number(down * kTileRows));
        const Operand tile = b.compute(Op::Divide, Type::U32, b.lane(), number(down * kTileRows));
        for (int line = 0; line < m_fragment.lines; line += down * kTileRows)
            for (int first = 0; first < m_fragment.length; first += across * tileLength)
                add(matrixAccess(false, down * across, m_fragment.isTransposed), scaled(row, 1, line),
                    scaled(tile, tileLength, first));
    }

    void moveRuns()
    {
        Builder& b = m_t.b;
        const Fragment& f = m_fragment;
        const Operand group = b.compute(Op::ShiftRight, Type::U32, b.lane(), number(2));
        const Operand quad = b.compute(Op::And, Type::U32, b.lane(), number(3));
        const int together = f.linesAreContiguous ? f.run : 1;
        const Access access{
            .transfer = {.operation = m_stores ? Operation::Store : Operation::Load, .width = together * f.bits / 8},
            .space = m_t.mnemonic.space()};
        for (int line = 0; line < f.lines; line += kTileRows)
            for (int first = 0; first < f.length; first += 4 * f.run)
                for (int element = 0; element < f.run; element += together)
                    add(access, scaled(group, 1, line), scaled(quad, f.run, first + element));
    }

private:
    Operand scaled(Operand value, int factor, int addend)
    {
        return m_t.b.compute(Op::Add, Type::U32, m_t.b.compute(Op::Multiply, Type::U32, value, number(factor)),
                             number(addend));
    }

    void add(Access access, Operand line, Operand along)
    {
        Builder& b = m_t.b;
        if (!m_fragment.linesAreContiguous)
            std::swap(line, along);
        const Operand element =
            b.compute(Op::Add, Type::U32, b.compute(Op::Multiply, Type::U32, line, m_stride), along);
        const Operand bytes = m_fragment.bits >= 8
                                  ? scaled(element, m_fragment.bits / 8, 0)
                                  : b.compute(Op::Divide, Type::U32, element, number(8 / m_fragment.bits));
        const Type type = m_base.isRegister() && b.graph().isWide[m_base.asRegister()] ? Type::U64 : Type::U32;
        access.transfer.offset = static_cast<std::int32_t>(m_address.bits);
        access.typeName = m_t.mnemonic.typeName();
        b.access(std::move(access), b.compute(Op::Add, type, m_base, b.resize(type, Type::U32, bytes)));
    }

    Translation& m_t;
    Fragment m_fragment;
    bool m_stores;
    const Term& m_address;
    Operand m_base;
    Operand m_stride;
};

} // namespace

bool translateMatrix(Translation& t)
{
    const bool isFragment = t.mnemonic.is("wmma") && t.mnemonic.hasAnyOf({"load", "store"});
    if (!isFragment && !t.mnemonic.isAnyOf({"ldmatrix", "stmatrix"}))
        return false;
    meet(t.b);
    if (isFragment) {
        FragmentMover mover(t, fragmentOf(t));
        mover.canLoadMatrices() ? mover.loadMatrices() : mover.moveRuns();
        t.outUnknown();
    } else {
        moveMatrices(t);
    }
    meet(t.b);
    return true;
}

} // namespace warplens::ptx
