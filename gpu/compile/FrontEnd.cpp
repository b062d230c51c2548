#include "gpu/compile/FrontEnd.h"

#include "core/base/Wording.h"
#include "core/ptx/Names.h"
#include "core/sketch/lowering/Guesses.h"
#include "core/source/AccessText.h"
#include "core/source/Lexer.h"
#include "gpu/compile/Cache.h"
#include "gpu/compile/CompilerLog.h"
#include "gpu/compile/SettingsUse.h"
#include "gpu/compile/Unit.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens {
namespace {

using compile::Unit;

/// AMD has no nearest NVIDIA GPU; the code of this one is the most general that is measured.
constexpr int kCapabilityForAmd = 90;

std::vector<const ptx::Function*> entriesOf(const ptx::Module& module)
{
    std::vector<const ptx::Function*> entries;
    for (const ptx::Function& function : module.functions)
        if (function.isEntry)
            entries.push_back(&function);
    return entries;
}

/// Readable names, or the mangled ones where those would not tell the entries apart.
std::vector<std::string> namesOf(const std::vector<const ptx::Function*>& entries)
{
    std::map<std::string, int> counts;
    std::vector<std::string> names;
    for (const ptx::Function* entry : entries)
        ++counts[names.emplace_back(ptx::readableName(entry->name))];
    for (std::size_t index = 0; index < names.size(); ++index)
        if (counts[names[index]] > 1)
            names[index] = entries[index]->name;
    return names;
}

Compiled lowerEntry(const ptx::Module& module, const ptx::Function& entry, ptx::Options options, const Source& source,
                    const Settings& settings, const compile::IsInCode& isInCode)
{
    if (entry.requiredBlock && !settings.block)
        options.target.block = *entry.requiredBlock;
    compile::checkBlock(entry, options.target.block,
                        settings.block && settings.block->span.isValid() ? settings.block->span : options.span);
    options.values = settings.parameters;
    // A kernel's scalar arguments are mostly sizes.
    options.guess = [target = options.target](std::string_view name) { return sketch::guessValue(name, target, true); };
    ptx::Lowered lowered = orRefuse(ptx::lower(module, entry, options));
    compile::fillBuffers(lowered, source, settings, isInCode);
    compile::checkValueNames(lowered.program, settings, isInCode);
    return {std::move(lowered.program), std::string(module.text), entry.requiredBlock, std::move(lowered.notes)};
}

Compiled openPtx(const Source& source, const Settings& settings, const Target& target)
{
    const ptx::Module heads = orRefuse(ptx::parse(source.text, ""));
    const std::vector<const ptx::Function*> entries = entriesOf(heads);
    if (entries.empty())
        refuse({0, 0, 1, 1}, "this PTX has no .entry, so there is no kernel to analyse");
    const auto mangled =
        settings.kernel ? std::ranges::find(entries, settings.kernel->value, &ptx::Function::name) : entries.end();
    const ptx::Function& entry = mangled != entries.end()
                                     ? **mangled
                                     : *entries[compile::chooseName(namesOf(entries), settings, entries.back()->span)];
    const auto isForAnother = [&](std::string_view name) { return entries.size() > 1 && name.starts_with("param_"); };
    const ptx::Module module = orRefuse(ptx::parse(source.text, entry.name));
    const auto chosen = std::ranges::find(module.functions, entry.span, &ptx::Function::span);
    if (chosen == module.functions.end())
        refuse(entry.span, "the braces before this kernel do not match");
    return lowerEntry(module, *chosen, {.target = target, .span = entry.span}, source, settings, isForAnother);
}

void nameSites(Program& program, const Outline& outline)
{
    std::set<std::string, std::less<>> arrays;
    for (const Buffer& buffer : program.buffers)
        arrays.insert(buffer.name);
    const AccessFinder finder(outline, std::move(arrays));
    for (Site& site : program.sites) {
        AccessText found =
            finder.find(site.span, site.buffer == kNone ? "" : program.buffers[site.buffer].name, site.operation);
        site.span = found.span;
        site.text = std::move(found.text);
        site.formula = found.formula;
    }
}

NvrtcJob registersJob(NvrtcJob job)
{
    job.wantsMachineCode = true;
    job.options.emplace_back("-Xptxas=-v");
    return job;
}

/// Probes can upset unusual code, which is then compiled without them.
std::pair<std::unique_ptr<Unit>, std::shared_ptr<const compile::Compilation>>
compileText(const Source& source, const Settings& settings, const Nvrtc& nvrtc, int capability)
{
    for (Unit::Probing probing = Unit::Probing::On;; probing = Unit::Probing::Off) {
        auto unit = std::make_unique<Unit>(source, settings, nvrtc, probing);
        auto compilation = compile::compileOnce(nvrtc, unit->job(capability));
        if (compilation->output.succeeded)
            return {std::move(unit), std::move(compilation)};
        if (!unit->mayBeProbesFault(compilation->output.log))
            throw unit->errorIn(compilation->output.log);
    }
}

Compiled compileCuda(const Source& source, const Settings& settings, const Target& target)
{
    const Nvrtc& nvrtc = *orRefuse(Nvrtc::find().transform_error([](Diagnostic missing) {
        missing.message += "; or analyse the text as written, with '//@ mode written' or --mode written";
        return missing;
    }));
    const int capability = nvrtc.nearestTarget(target.capability == 0 ? kCapabilityForAmd : target.capability);
    const auto [unit, compilation] = compileText(source, settings, nvrtc, capability);
    if (!compilation->module)
        refuse(unit->kernelSpan(), "the kernel's PTX cannot be read: " + compilation->module.error().message);
    const ptx::Module& module = *compilation->module;
    const auto entry = module.functionNumbers.find(compilation->output.entry);
    if (entry == module.functionNumbers.end())
        refuse(unit->kernelSpan(), "no kernel was found here; name it with '//@ kernel NAME'");

    ptx::Options options{.target = target, .isFromNvrtc = true};
    options.target.capability = capability;
    unit->describe(module, compilation->output.log, options);
    Compiled compiled = lowerEntry(module, module.functions[entry->second], std::move(options), source, settings,
                                   [&unit = unit](std::string_view name) { return unit->hasName(name); });
    compiled.program.name = unit->choice().expression;
    nameSites(compiled.program, unit->outline());

    if (capability != target.capability)
        compiled.notes.push_back(fmt::format(
            "NVRTC {} cannot compile for this GPU, so this is the code for sm_{}, counted by this GPU's rules.",
            nvrtc.version(), capability));
    else if (const auto machine = compile::finishedCompilation(registersJob(unit->job(capability))))
        compiled.registers = compile::registersIn(machine->output.log, compiled.program.entry);
    return compiled;
}

} // namespace

bool isPtx(const Source& source)
{
    Lexer lexer(source.text);
    return lowerCase(source.path.extension().string()) == ".ptx" ||
           (lexer.next().is(".") && lexer.next().is("version"));
}

Expected<Compiled> compileKernel(const Source& source, const Settings& settings, const Target& target)
{
    return catchRefusal([&] { return (isPtx(source) ? openPtx : compileCuda)(source, settings, target); });
}

std::optional<int> fetchRegisters(const Kernel& kernel)
{
    if (kernel.mode != Mode::Compiled || isPtx(kernel.source))
        return std::nullopt;
    const int capability = kernel.launch.gpu->capability;
    const auto fetch = [&]() -> std::optional<int> {
        const Nvrtc& nvrtc = *orRefuse(Nvrtc::find());
        if (nvrtc.nearestTarget(capability) != capability)
            return std::nullopt;
        const NvrtcJob job =
            registersJob(compileText(kernel.source, kernel.settings, nvrtc, capability).first->job(capability));
        return compile::registersIn(compile::compileOnce(nvrtc, job)->output.log, kernel.program.entry);
    };
    return catchRefusal(fetch).value_or(std::nullopt);
}

bool isCompiling()
{
    return compile::runningCount() > 0;
}

std::vector<std::string> listKernels(const Source& source)
{
    const auto list = [&] {
        if (isPtx(source))
            return namesOf(entriesOf(orRefuse(ptx::parse(source.text, ""))));
        const Outline outline(source.text);
        std::vector<std::string> names;
        for (const WrittenKernel& kernel : findKernels(outline, spellingsOf({&outline}, {"__global__"}))) {
            const auto instances =
                kernel.item->isTemplate ? findInstances(outline, kernel) : std::vector<std::string>();
            names.append_range(instances);
            if (instances.empty())
                names.push_back(kernel.name);
        }
        return names;
    };
    return catchRefusal(list).value_or(std::vector<std::string>());
}

} // namespace warplens
