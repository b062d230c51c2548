#pragma once

#include "core/fixes/Code.h"

namespace warplens::fixes {

/// Grows outwards from the name of an array or a pointer, for as long as the expression is a pointer or an element.
/// A depth is the number of subscripts that lead to an element.
class PointerExpression {
public:
    PointerExpression(const Code& code, TokenRange name, int depth);

    TokenRange range() const { return m_range; }
    int depth() const { return m_depth; }
    const std::vector<TokenRange>& leadingSubscripts() const { return m_subscripts; }
    /// Whether anything but the leading subscripts moves the pointer.
    bool isOffset() const { return m_isOffset; }

private:
    bool takePostfix();
    bool takePrefix();
    bool takeBrackets();
    bool takeArithmetic();
    bool endsOperand(int token) const;
    std::optional<int> castDepth(int closing) const;

    const Code& m_code;
    TokenRange m_range;
    int m_depth;
    bool m_isBare = true;
    bool m_isOffset = false;
    std::vector<TokenRange> m_subscripts;
};

} // namespace warplens::fixes
