#pragma once

#include "core/ptx/Module.h"
#include "core/ptx/Scanner.h"

namespace warplens::ptx {

bool startsDeclaration(const Scanner& scanner);

/// The state space, type and attributes that the names of one declaration share.
Declaration readSpecifiers(Scanner& scanner);

/// Completes those with one name, its size and its initialiser.
Declaration readDeclarator(Scanner& scanner, Declaration declaration);

} // namespace warplens::ptx
