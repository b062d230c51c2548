#include "core/ptx/Symbols.h"

#include "core/base/Division.h"
#include "core/base/Wording.h"
#include "core/ptx/Builder.h"
#include "core/ptx/Mnemonic.h"
#include "core/ptx/Names.h"
#include "core/ptx/Origins.h"
#include "core/ptx/Terms.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace warplens::ptx {
namespace {

constexpr int kVectorBytes = 16;
constexpr std::size_t kMostVariables = 4096;
constexpr std::size_t kMostParameterBytes = 32'764;
constexpr std::int64_t kLargestLocal = 512 << 10;
/// An initialiser may stop short, and the rest is zeros. Past this many, they are left unknown.
constexpr std::int64_t kMostImpliedZeros = 64 << 10;

std::optional<Contents> initialContents(const Declaration& variable)
{
    const auto type = typeNamed(variable.typeName);
    const auto isAddress = [](const Term& term) { return term.kind == Term::Kind::Name || term.isAddress(); };
    if (!type || variable.initial.empty() ||
        *variable.bytes - std::ssize(variable.initial) * sizeOf(*type) > kMostImpliedZeros ||
        std::ranges::any_of(variable.initial, isAddress))
        return std::nullopt;
    auto bytes = std::make_shared<std::vector<std::uint8_t>>();
    for (const Term& term : variable.initial)
        for (int byte = 0; byte < sizeOf(*type); ++byte)
            bytes->push_back(static_cast<std::uint8_t>(literalBits(term, *type) >> 8 * byte));
    bytes->resize(*variable.bytes);
    return Contents{Type::U8, std::move(bytes)};
}

} // namespace

Symbols::Symbols(const Module& module, const Function& entry, const Options& options, Graph& graph)
    : m_module(module), m_entry(entry), m_options(options), m_graph(graph)
{
    if (std::max(entry.parameters.size(), graph.fields.size()) > kMostParameterBytes)
        refuse(options.span,
               fmt::format("the kernel's arguments pass the limit of {} bytes", grouped(kMostParameterBytes)));
    for (Field& field : graph.fields)
        field.isPointer = sizeOf(field.type) == 8 && declaredField(field).isPointer;
    graph.forEachStep([this](const Step& step) {
        if (step.role == Step::Role::Variable)
            m_variables.try_emplace(step.instruction.target, step.instruction.span);
    });
    if (m_variables.size() > kMostVariables)
        refuse(options.span,
               fmt::format("the kernel uses more than {} arrays, which is the limit", grouped(kMostVariables)));
    layOutShared();
}

/// ptxas packs the variables in order, each by its own alignment.
void Symbols::layOutShared()
{
    std::int64_t end = 0;
    int dynamicAlignment = kVectorBytes;
    std::vector<int> dynamic;
    for (const auto& [number, span] : m_variables) {
        if (number == m_graph.voteCounter() || m_module.declarations[number].kind != Declaration::Kind::Shared)
            continue;
        const Declaration& variable = m_module.declarations[number];
        if (variable.bytes) {
            end = (m_sharedOffsets[number] = roundedUp(end, variable.alignment)) + *variable.bytes;
        } else {
            dynamicAlignment = std::max(dynamicAlignment, variable.alignment);
            dynamic.push_back(number);
        }
    }
    for (const int number : dynamic)
        m_sharedOffsets[number] = roundedUp(end, dynamicAlignment);
}

int Symbols::addBuffer(Buffer buffer, const Declared& declared, int origin, Lowered& lowered)
{
    const auto accessed = m_accessedAs.find(origin);
    const std::string_view inPtx = accessed == m_accessedAs.end() ? "b32" : accessed->second;
    const Type scalar = declared.scalar.value_or(inPtx == "b32" ? Type::S32 : typeNamed(inPtx).value_or(Type::U32));
    buffer.name = declared.name;
    buffer.elementName = declared.elementBytes > 0 ? declared.elementName : std::string(inPtx);
    buffer.elementBytes = declared.elementBytes > 0 ? declared.elementBytes : sizeOf(scalar);
    buffer.shape = declared.shape;
    if (declared.elementBytes == 0 && buffer.bytes > buffer.elementBytes)
        buffer.shape = {*buffer.bytes / buffer.elementBytes};
    buffer.span = declared.span;
    buffer.shapeSpans = declared.shapeSpans;
    const int number = static_cast<int>(lowered.program.buffers.size());
    m_places[origin] = {number, buffer.offset};
    lowered.program.buffers.push_back(std::move(buffer));
    lowered.scalars.push_back(declared.elementBytes > 0 ? declared.scalar : scalar);
    return number;
}

Buffer Symbols::bufferOfVariable(int variable, Declared& declared) const
{
    const Declaration& inPtx = m_module.declarations[variable];
    declared = {.name = readableName(inPtx.name), .span = m_variables.at(variable)};
    const auto described = std::ranges::find_if(m_options.variables, [&](const Declared& other) {
        std::int64_t bytes = other.elementBytes;
        for (const std::int64_t extent : other.shape)
            bytes *= extent;
        return other.name == declared.name && inPtx.bytes.value_or(bytes) == bytes;
    });
    if (described != m_options.variables.end())
        declared = *described;
    const Space space = *spaceOf(inPtx);
    if (space == Space::Local && inPtx.bytes.value_or(kLargestLocal + 1) > kLargestLocal)
        refuse(declared.span, fmt::format("a thread's own arrays can hold at most {}", byteSize(kLargestLocal)));
    return {.space = space,
            .bytes = inPtx.bytes,
            .isDynamic = space == Space::Shared && !inPtx.bytes,
            .alignment = std::max(inPtx.alignment, kVectorBytes),
            .contents = space == Space::Global || space == Space::Constant ? initialContents(inPtx) : std::nullopt};
}

/// Each array starts on 16 bytes, as in a sketch, unless ptxas's tighter packing shows in its accesses: then it keeps
/// its place within 16 bytes. Variables that one access reaches together become one buffer.
void Symbols::declareShared(Lowered& lowered)
{
    std::set<int> continuesPrevious;
    for (const auto& [first, second] : m_graph.joinedVariables)
        for (auto at = m_sharedOffsets.upper_bound(std::min(first, second));
             at != m_sharedOffsets.end() && at->first <= std::max(first, second); ++at)
            continuesPrevious.insert(at->first);
    std::map<int, int> widest;
    for (const Access& access : m_graph.accesses)
        widest[access.origin] = std::max({widest[access.origin], access.transfer.width, 4});

    std::vector<Buffer>& buffers = lowered.program.buffers;
    std::int64_t end = 0;
    std::int64_t shift = 0;
    int previous = kNone;
    for (auto at = m_sharedOffsets.begin(); at != m_sharedOffsets.end(); ++at) {
        const auto [variable, packed] = *at;
        Declared declared;
        Buffer buffer = bufferOfVariable(variable, declared);
        if (buffer.isDynamic) {
            addBuffer(std::move(buffer), declared, variable, lowered);
        } else if (continuesPrevious.contains(variable) && previous != kNone) {
            Buffer& joint = buffers[previous];
            m_places[variable] = {previous, packed + shift};
            end = packed + shift + *buffer.bytes;
            joint.name += ", " + declared.name;
            joint.bytes = end - joint.offset;
            joint.shape = {*joint.bytes / joint.elementBytes};
            joint.shapeSpans.clear();
        } else {
            const bool isJoined =
                std::next(at) != m_sharedOffsets.end() && continuesPrevious.contains(std::next(at)->first);
            const bool keepsPlace = isJoined || packed % std::max(widest[variable], 4) != 0;
            buffer.offset = roundedUp(end, buffer.alignment) + (keepsPlace ? packed % kVectorBytes : 0);
            shift = buffer.offset - packed;
            end = buffer.offset + *buffer.bytes;
            previous = addBuffer(std::move(buffer), declared, variable, lowered);
        }
    }
    lowered.program.placeDynamicBuffers();
    for (const auto& [variable, packed] : m_sharedOffsets)
        if (Place& place = m_places[variable]; buffers[place.buffer].isDynamic)
            place.offset = buffers[place.buffer].offset;
}

void Symbols::declare(Lowered& lowered)
{
    m_graph.forEachStep([this](const Step& step) {
        if (step.isAccess() && m_graph.accessOf(step).origin != kNone && !m_graph.accessOf(step).typeName.empty())
            m_accessedAs.try_emplace(m_graph.accessOf(step).origin, m_graph.accessOf(step).typeName);
    });
    declareArguments(lowered);
    m_places.erase(kNone);
    declareShared(lowered);
    std::int64_t constantEnd = 0;
    for (const auto& [variable, span] : m_variables) {
        if (variable == m_graph.voteCounter()) {
            const Contents zero{Type::U8, std::make_shared<std::vector<std::uint8_t>>(4)};
            addBuffer({.bytes = 4, .contents = zero}, {.name = "barrier votes", .span = span}, variable, lowered);
        } else if (spaceOf(m_module.declarations[variable]).value_or(Space::Shared) != Space::Shared) {
            Declared declared;
            Buffer buffer = bufferOfVariable(variable, declared);
            if (buffer.space == Space::Constant)
                constantEnd = (buffer.offset = roundedUp(constantEnd, buffer.alignment)) + buffer.bytes.value_or(0);
            addBuffer(std::move(buffer), declared, variable, lowered);
        }
    }
}

int Symbols::bufferOf(int origin) const
{
    const auto place = m_places.find(origin);
    return place == m_places.end() ? kNone : place->second.buffer;
}

Instruction Symbols::resolve(const Step& step) const
{
    Instruction instruction = step.instruction;
    const bool isField = step.role == Step::Role::Field;
    if (isField && m_scalars.contains(instruction.target)) {
        instruction = m_scalars.at(instruction.target);
        instruction.result = step.instruction.result;
        instruction.span = step.instruction.span;
        return instruction;
    }
    const auto place = m_places.find(isField ? m_graph.originOf(instruction.target) : instruction.target);
    instruction.target = kNone;
    if (place == m_places.end())
        instruction.in[0] = Operand::unknown();
    else if (const auto [buffer, offset] = place->second; sizeOf(instruction.type) == 8)
        instruction.in[0] = number(addressOf(buffer, offset));
    else
        instruction.in[0] = number(static_cast<std::uint32_t>(offset));
    return instruction;
}

} // namespace warplens::ptx
