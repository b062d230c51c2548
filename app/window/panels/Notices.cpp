#include "app/window/panels/Notices.h"

#include "app/window/model/Text.h"
#include "app/window/panels/DataChoices.h"
#include "app/window/panels/FindingsPanel.h"
#include "app/window/panels/LaunchLimits.h"
#include "core/base/Division.h"
#include "core/base/Limits.h"
#include "core/base/Wording.h"
#include "core/sketch/Declaring.h"

namespace warplens::ui {
namespace {

constexpr std::size_t kMostBesideVerdict = 3;
constexpr std::size_t kMostListed = 30;

using Offers = std::vector<Notice::Offer>;

Notice::Offer shapeOffer(Document& document, const char* keyword, Dim3 shape, const QString& text = {})
{
    return {text.isEmpty() ? qt(shapeText(shape)) : text,
            [&document, keyword, shape] { document.setSetting(keyword, shapeSetting(shape)); }};
}

std::vector<Notice> launchNotices(Session& session)
{
    const Launch asked = requestedLaunch(session.settings());
    const Launch possible = fitted(asked);
    Offers offers;
    if (possible.block != asked.block)
        offers.push_back(
            shapeOffer(session.document(), "block", possible.block, "Use a block of " + qt(shapeText(possible.block))));
    if (possible.grid != asked.grid)
        offers.push_back(
            shapeOffer(session.document(), "grid", possible.grid, "Use a grid of " + qt(shapeText(possible.grid))));
    if (offers.empty())
        return {};
    return {{Notice::Tone::Error, qt(asked.gpu->title()) + " cannot run this launch.", offers}};
}

Offers valueOffers(Document& document, const Assumption& assumption, Mode mode)
{
    const auto offer = [&](const QString& text, const std::string& value) {
        return Notice::Offer{text, [&document, name = assumption.name, value] {
                                 document.apply(editParameter(document.text(), name, value));
                             }};
    };
    // A compiled kernel's argument is the same for all its threads.
    if (mode == Mode::Compiled)
        return {offer("Keep " + qt(assumption.value), assumption.value)};
    return {offer("Keep " + qt(assumption.value), assumption.value), offer("One for each thread", "tid"),
            offer("Random", "random(0, 31)")};
}

Offers shapeOffers(Document& document, const char* keyword, Dim3 assumed, std::vector<Dim3> usual)
{
    Offers offers{shapeOffer(document, keyword, assumed, "Keep " + qt(shapeText(assumed)))};
    std::erase(usual, assumed);
    for (const Dim3 shape : usual)
        offers.push_back(shapeOffer(document, keyword, shape));
    return offers;
}

Offers typeOffers(Document& document, const Assumption& assumption)
{
    Offers offers;
    for (const std::string type : {"int", "char", "half", "float", "double", "float2", "float4"}) {
        offers.push_back(
            {(type == assumption.value ? "Keep " : "") + qt(type),
             [&document, name = assumption.name, type] { document.apply(declareType(document.text(), name, type)); }});
    }
    return offers;
}

Offers arrayOffers(Session& session, const Assumption& assumption)
{
    const std::shared_ptr<const Result>& result = session.result();
    const std::vector<Buffer>& buffers = result->kernel().program.buffers;
    const auto buffer = std::ranges::find(buffers, assumption.name, &Buffer::name);
    if (buffer == buffers.end() || !declareArray({}, *buffer, buffer->space, "float", 0))
        return {};
    const auto offer = [&](const QString& text, Space space, const char* type) {
        return Notice::Offer{
            text, [&document = session.document(), result, buffer, space, type, index = buffer - buffers.begin()] {
                document.apply(
                    *declareArray(document.text(), *buffer, space, type, result->analysis().extents[index].end));
            }};
    };
    const Space other = buffer->space == Space::Shared ? Space::Global : Space::Shared;
    Offers offers{offer("Keep", buffer->space, "float"), offer(capitalised(qt(nameOf(other))), other, "float")};
    for (const char* type : {"char", "half", "int", "double", "float4"})
        offers.push_back(offer(type, buffer->space, type));
    return offers;
}

Offers offersFor(Session& session, const Assumption& assumption)
{
    Document& document = session.document();
    const Launch& launch = session.result()->kernel().launch;
    switch (assumption.kind) {
    case Assumption::Kind::Value: return valueOffers(document, assumption, session.result()->kernel().mode);
    case Assumption::Kind::Type: return typeOffers(document, assumption);
    case Assumption::Kind::Array: return arrayOffers(session, assumption);
    case Assumption::Kind::Block: {
        std::vector<Dim3> usual{{8, 8}, {16, 16}, {32, 8}, {32, 32}, {8, 8, 8}};
        std::erase_if(usual, [&](Dim3 block) { return block.count() > launch.gpu->maxThreads(); });
        return shapeOffers(document, "block", launch.block, usual);
    }
    case Assumption::Kind::Grid: return shapeOffers(document, "grid", launch.grid, {{2}, {64}, {8, 8}});
    default: return {};
    }
}

Notice assumptionNotice(Session& session, int index)
{
    const Assumption& assumption = session.result()->kernel().program.assumptions[index];
    return {Notice::Tone::Warning, qt(assumption.message), offersFor(session, assumption)};
}

/// Enough values for every thread, each an index that the dependent access can take.
DataRequest dataRequestFor(const Scene& scene, int index)
{
    const Buffer& buffer = scene.program().buffers[index];
    const Launch& launch = scene.kernel->launch;
    const auto threads =
        static_cast<std::int64_t>(std::min(1.0 * kMaxDataElements, 1.0 * launch.threads() * launch.grid.count()));
    const std::int64_t scalarBytes = buffer.elementBytes <= 8 ? buffer.elementBytes : kWordBytes;
    const std::int64_t reached = dividedUp(buffer.bytes.value_or(scene.analysis->extents[index].end), scalarBytes);
    const std::int64_t count =
        reached > 0 && (buffer.bytes || scene.analysis->isComplete()) ? reached : std::max(reached, threads);

    std::int64_t limit = std::max<std::int64_t>(count, 1024);
    if (const int target = scene.access().buffer; target != kNone && scene.program().buffers[target].bytes) {
        const Buffer& indexed = scene.program().buffers[target];
        limit = indexed.shape.empty() ? *indexed.bytes / indexed.elementBytes : std::ranges::min(indexed.shape);
    }
    const std::int64_t largest =
        std::int64_t{1} << std::min<std::int64_t>(8 * scalarBytes - (buffer.elementName.starts_with('u') ? 0 : 1), 29);
    return {buffer.name, count, std::clamp<std::int64_t>(limit, 1, largest)};
}

Notice dataNotice(Session& session, const Scene& scene)
{
    std::vector<DataRequest> requests;
    std::vector<std::string> names;
    for (const int buffer : scene.access().unknownData) {
        requests.push_back(dataRequestFor(scene, buffer));
        names.push_back(requests.back().name);
    }
    return {Notice::Tone::Info, "Try it with data in " + qt(listed(names)) + ":",
            dataOffers(session.document(), requests)};
}

std::vector<int> assumptionsBesideVerdict(const Scene& scene)
{
    std::vector<int> indices = scene.hasAccess() ? scene.access().assumptions : std::vector<int>();
    indices.resize(std::min(indices.size(), kMostBesideVerdict));
    return indices;
}

} // namespace

std::vector<Notice> noticesOnSelection(Session& session)
{
    std::vector<Notice> notices = session.error() ? launchNotices(session) : std::vector<Notice>();
    const std::shared_ptr<const Result>& result = session.result();
    if (!result || !result->scene.hasAccess())
        return notices;

    const Scene& scene = result->scene;
    const std::vector<Finding>& findings = result->analysis().findings;
    const auto finding = std::ranges::find_if(findings, [&](const Finding& other) {
        return other.isError && (other.access == scene.accessIndex || other.otherAccess == scene.accessIndex);
    });
    if (finding != findings.end()) {
        notices.push_back({Notice::Tone::Error, qt(finding->message), {{"Show", [&session, result, finding] {
                                                                            showFinding(session.selection(), *result,
                                                                                        *finding);
                                                                        }}}});
    }
    if (!scene.access().unknownData.empty())
        notices.push_back(dataNotice(session, scene));
    for (const int index : assumptionsBesideVerdict(scene))
        notices.push_back(assumptionNotice(session, index));
    return notices;
}

std::vector<Notice> otherAssumptions(Session& session)
{
    std::vector<Notice> notices;
    if (!session.result())
        return notices;
    const std::vector<int> shown = assumptionsBesideVerdict(session.result()->scene);
    const auto count = std::ssize(session.result()->kernel().program.assumptions);
    for (int index = 0; index < count && notices.size() < kMostListed; ++index) {
        if (!std::ranges::contains(shown, index))
            notices.push_back(assumptionNotice(session, index));
    }
    return notices;
}

} // namespace warplens::ui
