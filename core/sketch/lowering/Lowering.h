#pragma once

#include "core/sketch/DescribedData.h"
#include "core/sketch/lowering/Accesses.h"
#include "core/sketch/lowering/Buffers.h"
#include "core/sketch/lowering/Calculator.h"
#include "core/sketch/lowering/Hints.h"
#include "core/sketch/lowering/Scope.h"
#include "core/sketch/syntax/Unit.h"

namespace warplens::sketch {

struct Intrinsic;

/// One pass over the tree of a sketch, which turns it into a Program. Errors are thrown with `refuse`.
///
/// Its parts call each other as C's grammar does, so they share this class; each has the file named above it.
class Lowering {
public:
    Lowering(Unit& unit, const Source& source, const Settings& settings, const Target& target, Hints hints = {},
             std::optional<LineRange> excerpt = {});

    Program run();
    DescribedData describe(const DataSetting& data, Type type, int scalarsInElement = 1,
                           std::optional<std::int64_t> declaredCount = {});

    /// Those that it was given, and what it has found out since. If they differ, its result is void.
    const Hints& hints() const { return m_hints; }
    std::int64_t effort() const { return m_emit.emitted() + m_spentTokens; }

private:
    using Parts = std::vector<InitialPart>;

    /// The name of a struct's constructors in its scope.
    static constexpr std::string_view kConstructor = "(constructor)";

    /// A list in braces has no item until its type is known.
    struct Argument {
        const Expr* expr = nullptr;
        Item item;
    };
    using Arguments = std::vector<Argument>;

    struct Match {
        Callable callable;
        Scope* bindings = nullptr; ///< Holds the template's arguments.
        std::vector<const CType*> parameterTypes;
        int cost = 0;
    };

    struct Case {
        std::optional<Value> value;
        Label label = kNone;
    };

    /// The function that is being written out, or the text outside any.
    struct Frame {
        const Function* function = nullptr;
        const Body* body = nullptr;
        Frame* caller = nullptr; ///< Absent for the kernel.
        bool isLibrary = false;
        std::optional<Place> self;
        const CType* resultType = nullptr; ///< Absent while `auto` is not yet deduced.
        std::optional<Item> result;
        std::optional<Value> onlyResult; ///< What the one return that can be reached gives, if it is constant.
        int reachableReturns = 0;
        Label end = kNone;
        Label breakTo = kNone;
        Label continueTo = kNone;
        std::vector<Case>* cases = nullptr;
        bool switchIsReachable = false;
        std::map<std::string, Place, std::less<>> undeclared;
    };

    struct ListReader;

    /// `{}`
    static const Expr& emptyList();

    // LowerProgram.cpp
    void chooseKernel();
    void lowerFileScope(const std::vector<const Stmt*>& statements);
    void lowerBesideKernel(const Stmt& statement);
    void noteUnreadable(const Unreadable& item);
    void lowerKernel();
    void bindKernelTemplate();
    void addKernelArgument(const Declarator& parameter);
    [[nodiscard]] Nesting deeper();
    void spend(std::int64_t tokens);

    // LowerSettings.cpp
    const Parameter* parameterNamed(std::string_view name) const { return m_unit.preprocessor.parameterNamed(name); }
    std::optional<Value> parameterValue(std::string_view name, const CType* type = nullptr);
    Value evaluateParameter(const Parameter& parameter);
    Value randomPerThread(const Expr& call, std::string_view name);
    const Expr& parseSetting(std::string_view text, Span span);
    FormulaData formulaData(const Expr& formula, Type type);
    RandomData randomData(const Expr& call, Type type, std::string_view name);
    void applyDataSettings();
    void applyData(const DataSetting& data);
    void checkSettingIsUsed(std::string_view name, Span span, bool isData);

    // LowerNames.cpp
    Item evaluateName(const Expr& name);
    Symbol* findSymbol(const Expr& name);
    void loadLibrary(std::string_view name);
    void refuseIfUnreadable(std::string_view name) const;
    std::optional<Value> builtinVariable(std::string_view name);
    std::optional<Value> builtinAxis(std::string_view name, int axis);
    std::optional<std::string> undeclaredName(const Expr& expr);
    Place undeclared(const std::string& name, const Expr& use, const CType* type = nullptr);
    void expectPointer(const Expr& expr);
    void expectMemory(const Expr& address);

    // LowerAssumptions.cpp
    int addAssumption(Assumption assumption);
    Scalar openValue(const Variable& variable, const std::string& name, const CType* type);
    Value assumedNumber(const std::string& name, Span span, const CType* type);
    Scalar bufferFor(const Variable& pointer, const std::string& name, const CType* type);
    const CType* assumedArrayPointer(int rank);
    const CType* assumedType(std::string_view name, Span span);
    Value placeholder();
    void assumeShared(int buffer);
    void keepDefined(std::string_view symbol, const Value& right);
    void shrinkAssumed(const CType* array);
    void limitAssumed(const std::vector<int>& assumptions, std::int64_t least, std::int64_t most);

    // LowerPlaces.cpp
    Place newVariable(Variable variable);
    void initialize(const Place& place, const Value& value);
    Place placeOf(const Item& item, const void* origin);
    Value read(const Item& item);
    const Value& readInPlace(Item& item);
    Value readVariable(const Place& place);
    void write(const Place& place, const Value& value);
    Value addressOf(const Place& place);
    Place pointee(const Value& pointer);
    Item member(const Item& object, std::string_view name);
    std::optional<Place> elementLeftOut(const Expr& expr);
    Item subscript(const Expr& expr);

    // LowerExpressions.cpp
    Item evaluate(const Expr& expr);
    Item dispatch(const Expr& expr);
    Value valueOf(const Expr& expr) { return read(evaluate(expr)); }
    void discard(const Expr& expr);
    const CType* typeOfExpr(const Expr& expr);
    Known constant(const Expr& expr, std::string_view use);
    Value valueOfKnown(const Known& known, const CType* type);
    Item evaluateMember(const Expr& expr);
    Item evaluatePrefix(const Expr& expr);
    Item increment(const Expr& expr);
    Item evaluateChain(const Expr& last);
    Item applyOperator(const Expr& expr, Item&& left);
    Place target(const Item& item, const Expr& expr);
    Item assign(const Expr& expr);
    Item cast(const Expr& expr);
    Value sizeOf(const Expr& expr);

    // LowerConditionals.cpp
    Operand condition(const Expr& expr);
    int conditionNumber(const Expr& expr);
    Value shortCircuit(const Expr& expr, Operand left);
    Value choose(const Expr& expr);

    // LowerCalls.cpp
    Item call(const Expr& expr, bool isResultUsed);
    Item callMember(const Expr& expr);
    Item callObject(const Expr& expr);
    Item callBuiltin(const Expr& expr, const Intrinsic& intrinsic, const Arguments& arguments, bool isResultUsed);
    Item callUndeclared(const Expr& expr, const Arguments& arguments);
    Arguments evaluateArguments(Exprs exprs, std::span<const Callable> candidates = {});
    std::optional<Item> callOperator(std::string_view symbol, Arguments operands);
    Item callBest(std::span<const Callable> candidates, Arguments arguments, const Path* path,
                  std::optional<Place> self);

    // LowerFunctions.cpp
    Item inlineCall(const Match& match, const Arguments& arguments, std::optional<Place> self);
    void lowerBody(Frame& frame);
    void lowerReturn(const Stmt& statement);
    void giveResult(const Expr& expr, bool isOnlyWayOut);

    // LowerOverloads.cpp
    std::optional<Match> bestMatch(std::span<const Callable> candidates, const Arguments& arguments, const Path* path);
    std::optional<Match> match(const Callable& callable, const Arguments& arguments, const Path* path);
    void bindTemplateArgument(Scope& bindings, const TemplateParameter& parameter, const TemplateArgument& argument);
    void deduce(const Function& function, const TypeSpec& pattern, const CType* type);
    std::optional<int> conversionCost(const Argument& argument, const CType* type);
    const CType* parameterType(const TypeSpec& spec);
    const CType* decayed(const CType* type);

    // LowerStatements.cpp
    Scope& newScope(Scope* parent);
    void lower(const Stmt& statement);
    void lowerScoped(const Stmt& statement);
    void lowerIf(const Stmt& first);
    void lowerLoop(const Stmt& loop);
    void lowerStep(const Expr& step);
    void lowerForEach(const Stmt& loop);
    void lowerLoopBody(const Stmt& loop, Label end);
    void leaveLoop(const Stmt& statement);
    void addLoopVariables(const Expr* expr, int depth = 0);
    void lowerSwitch(const Stmt& statement);
    void lowerCase(const Stmt& statement);

    // LowerDeclarations.cpp
    void declare(const Stmt& statement);
    void declareFunction(const Function& function);
    void declareUsing(const Stmt& statement);
    void declareVariable(const Specifiers& specifiers, const Declarator& declarator);
    Item declareInRegisters(const Declarator& declarator, const CType* type);
    Item declareInMemory(const Specifiers& specifiers, const Declarator& declarator, const CType* type, Space space);
    Item bind(const Declarator& declarator, const CType* type, const Item& item);
    Variable variableFor(const Declarator& declarator, const CType* type);
    std::optional<Value> overridingValue(std::string_view name, const CType* type, bool isConst);

    // LowerInitializers.cpp
    Value coerce(const Argument& argument, const CType* type);
    Value valueAs(const Expr& expr, const CType* type, bool isCast = false);
    Value construct(const CType* type, const Expr& expr);
    Value runConstructor(const CType* type, Arguments arguments, const void* origin);
    void initializeMembers(const Place& self, const Body& constructor);
    Value fromParts(const CType* type, const Parts& parts);
    void storeParts(const Place& place, const Parts& parts);
    std::int64_t collect(const CType* type, const Expr& initializer, std::int64_t offset, Parts& parts);
    std::int64_t collectList(const CType* type, ListReader& list, std::int64_t offset, Parts& parts);
    std::int64_t collectMembers(const CType* type, ListReader& list, std::int64_t offset, Parts& parts);
    void collectNext(const CType* type, ListReader& list, std::int64_t offset, Parts& parts);
    void addParts(const Value& value, std::int64_t offset, Parts& parts);
    static std::span<const Callable> functionsOf(const CType* type, std::string_view name);
    static bool initializesItself(const CType* type);

    // LowerTypes.cpp
    const CType* resolve(const TypeSpec& spec);
    const CType* deducedType(const TypeSpec& spec, const CType* given);
    const CType* findType(std::string_view name, const Path* path);
    const CType* resolveName(std::string_view name, const Path* path, Span span);
    const CType* resolveArray(const TypeSpec& spec);
    const CType* defineRecord(const Record& record);
    void addMembers(CType& type, const Record& record, const Declaration& declaration);
    const CType* defineEnum(const Record& record);
    int alignmentOf(const std::vector<const Expr*>& alignments);

    Unit& m_unit;
    const Source& m_source;
    const Settings& m_settings;
    const Target m_target;
    Hints m_hints;
    std::optional<LineRange> m_excerpt;

    Program m_program;
    Types m_types;
    Emitter m_emit{m_program, m_unit.tokenCount};
    Calculator m_calculator{m_types, m_emit};
    Accesses m_accesses{m_program, m_unit.text, m_types, m_emit, m_excerpt};
    Buffers m_buffers{m_program, m_hints.offsets};

    Pool<Scope> m_scopes;
    Pool<Variable> m_variables;
    Scope* m_fileScope = &newScope(nullptr);
    Scope* m_libraryScope = &newScope(nullptr);
    Scope* m_scope = m_fileScope;
    Frame m_fileFrame;
    Frame* m_frame = &m_fileFrame;

    const Function* m_kernel = nullptr;
    const Path* m_kernelPath = nullptr;
    std::map<const Function*, Scope*> m_scopeOfFunction;
    std::map<std::string_view, Diagnostic> m_unreadable; ///< Why a name that the text declares is missing.
    std::map<std::pair<const Record*, const Scope*>, const CType*> m_definitions;
    std::map<std::pair<const Declarator*, std::string>, Place> m_staticVariables;
    std::map<const Expr*, int> m_conditions;

    NameTable<std::optional<Value>> m_parameterValues; ///< Absent while it is being found.
    std::map<std::string, Value> m_assumedNumbers;
    std::map<std::string_view, const CType*> m_assumedTypes;
    std::map<std::pair<const void*, std::string>, Scalar> m_pointerBuffers;
    std::optional<Value> m_placeholder;
    NameSet m_variableNames;
    NameSet m_dataNames;
    std::map<std::string, std::vector<int>> m_buffersByName; ///< Filled once all buffers are there.
    std::set<std::string_view> m_wordsOfText;                ///< Filled when it is first needed.
    std::set<std::string_view> m_loadedLibrary;

    std::int64_t m_spentTokens = 0;
    std::int64_t m_dataElements = 0;
    int m_depth = 0;
    int m_callDepth = 0;
    int m_loopDepth = 0;
    bool m_hasCalled = false;
    bool m_isInSetting = false; ///< Only constants, parameters and built-in names can be used.
};

} // namespace warplens::sketch
