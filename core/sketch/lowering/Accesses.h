#pragma once

#include "core/sketch/lowering/Emitter.h"
#include "core/sketch/lowering/Value.h"

#include <set>

namespace warplens::sketch {

/// Turns loads and stores into sites and `Access` instructions.
class Accesses {
public:
    /// An excerpt lacks stores, so nothing that it loads is known. Outside it, unknown addresses make no access.
    Accesses(Program& program, std::string_view text, Types& types, Emitter& emitter, std::optional<LineRange> excerpt)
        : m_program(program), m_text(text), m_types(types), m_emit(emitter), m_excerpt(excerpt)
    {
    }

    Value load(const Place& place);
    void store(const Place& place, const Value& value);
    /// Stores zeros to a local array.
    void clear(const Place& place);
    /// One instruction with a site of its own. `formula` holds the subscripts to edit.
    void access(const Place& place, Transfer transfer, const Expr* formula, Operand b = {}, Operand c = {});

    Space spaceOf(const Place& place) const;
    /// Lets loads from a table that never changes be folded.
    void markConstant(int buffer) { m_constantTables.insert(buffer); }
    void require(std::string_view feature, int capability);

    /// Those of the loops around what is being lowered, outermost first.
    std::vector<LoopVariable>& loopVariables() { return m_loopVariables; }

private:
    Span spanOf(const Place& place) const;
    int addSite(const Place& place, Operation operation, int width, const Expr* formula);
    void emitAccess(const Place& place, Transfer transfer, Operand b = {}, Operand c = {});
    void transfer(const Place& place, Operation operation, Value& value);
    std::optional<Value> loadConstant(const Place& place) const;

    Program& m_program;
    std::string_view m_text;
    Types& m_types;
    Emitter& m_emit;
    std::optional<LineRange> m_excerpt;
    std::vector<LoopVariable> m_loopVariables;
    std::set<int> m_constantTables;
    std::map<int, int> m_pointsInto; ///< For a buffer of pointers: where the one stored last points.
};

/// The text of a span on one line, and short enough for a label.
std::string excerpt(std::string_view text, Span span);

} // namespace warplens::sketch
