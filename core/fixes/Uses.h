#pragma once

#include "core/fixes/Code.h"
#include "core/program/Program.h"

#include <set>

namespace warplens::fixes {

/// One place where the text names an array, or a pointer that derives from it.
struct ArrayUse {
    enum class Role {
        Element, ///< `expression` is something in the array.
        Address, ///< `expression` is a pointer that goes to an intrinsic, or to a function that the text lacks.
        Passing, ///< The pointer goes to another name, whose uses are listed too, or to no access at all.
    };

    int name = 0;
    bool isDirect = false;              ///< It is the array's own name.
    std::vector<TokenRange> subscripts; ///< Those that follow the name, if they lead to one whole element.
    Role role = Role::Element;
    TokenRange expression;
    bool isOffset = false; ///< The pointer is moved by other means than those subscripts.
};

struct ArrayUses {
    int declaration = -1;               ///< Its name there, or -1 if it is undeclared.
    std::vector<TokenRange> dimensions; ///< In the declaration.
    TokenRange scope;
    std::vector<ArrayUse> uses;
    std::set<int> names;               ///< The `name` of each use.
    std::vector<TokenRange> aliasRows; ///< The row lengths that pointers to it declare, as in float (*rows)[32].
    /// Every access spells out the array's name and all its subscripts. Editing those then moves every access, even one
    /// that the launch at hand does not run or cannot follow.
    bool isClosed = true;
    /// Every access is to one element, with no cast and no pointer.
    bool isElementwise = true;
    /// No pointer into it goes where it cannot be followed, such as into a struct or a library's function.
    bool isFollowed = true;
};

/// Follows an array through pointers, casts, functions and macros, in the text as it was written.
ArrayUses findUses(const Code& code, const Buffer& array);

/// Whether two arrays are reached through the same piece of text.
bool shareText(const ArrayUses& a, const ArrayUses& b);

} // namespace warplens::fixes
