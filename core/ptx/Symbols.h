#pragma once

#include "core/ptx/Forms.h"
#include "core/ptx/Lowering.h"

namespace warplens::ptx {

/// Makes the Program's arguments and buffers of a kernel's parameters and variables.
class Symbols {
public:
    /// Also marks the fields that are declared to be pointers.
    Symbols(const Module& module, const Function& entry, const Options& options, Graph& graph);

    bool mayBePointer(const Field& field) const;
    const SharedOffsets& sharedOffsets() const { return m_sharedOffsets; }

    void declare(Lowered& lowered);

    // These are valid after `declare`.

    /// The buffer of an origin, or kNone.
    int bufferOf(int origin) const;
    /// The instruction that a `Field` or `Variable` step stands for.
    Instruction resolve(const Step& step) const;

private:
    struct Place {
        int buffer = kNone;
        std::int64_t offset = 0; ///< In its space.
    };

    // SymbolsOfArguments.cpp
    Declared declaredParameter(int parameter) const;
    Declared declaredField(const Field& field) const;
    const Parameter* valueNamed(const std::string& name) const;
    void declareArguments(Lowered& lowered);
    Argument declareArgument(const Declared& declared, Type type, int field, Lowered& lowered);

    // Symbols.cpp
    void layOutShared();
    void declareShared(Lowered& lowered);
    Buffer bufferOfVariable(int variable, Declared& declared) const;
    int addBuffer(Buffer buffer, const Declared& declared, int origin, Lowered& lowered);

    const Module& m_module;
    const Function& m_entry;
    const Options& m_options;
    Graph& m_graph;
    std::map<int, Span> m_variables; ///< Those that the kernel names, and where it first does.
    SharedOffsets m_sharedOffsets;
    std::map<int, std::string_view> m_accessedAs; ///< By origin: the type of its first access.
    std::map<int, Place> m_places;                ///< By origin.
    std::map<int, Instruction> m_scalars;         ///< By field.
};

} // namespace warplens::ptx
