#include "core/base/Wording.h"
#include "core/fixes/AdviceSources.h"
#include "core/fixes/Layout.h"
#include "core/hardware/Transactions.h"
#include "core/source/Numbers.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <numeric>

namespace warplens::fixes {
namespace {

constexpr std::size_t kMaxPitches = 16;

bool continues(const Request& first, const Request& next, int bytes)
{
    bool isNext = first.active == next.active && first.operation == next.operation && first.width == next.width;
    forEachLane(isNext ? first.active : 0,
                [&](int lane) { isNext &= next.address[lane] == first.address[lane] + bytes; });
    return isNext;
}

bool isAligned(const Request& request, int bytes)
{
    std::int64_t bits = 0;
    forEachLane(request.active, [&](int lane) { bits |= request.address[lane]; });
    return bits % bytes == 0;
}

class BufferAdviser {
public:
    BufferAdviser(const Original& original, const Code& code, int buffer, const BufferSample& sample)
        : m_original(original),
          m_code(code),
          m_number(buffer),
          m_buffer(original.kernel.program.buffers[buffer]),
          m_sample(sample)
    {
        m_sampleBefore = costWith([](std::int64_t offset, int /*width*/) { return offset; });
    }

    std::vector<Advice> run()
    {
        padPitch();
        splitStruct();
        widen();
        stage();
        return m_advice;
    }

private:
    int transactions(const Request& request) const
    {
        return costOf(request, *m_original.kernel.launch.gpu).transactions;
    }

    template <typename Move>
    std::int64_t costWith(Move move) const
    {
        std::int64_t sum = 0;
        for (const SampledRequest& each : m_sample) {
            Request request = each.request;
            forEachLane(request.active,
                        [&](int lane) { request.address[lane] = move(request.address[lane], request.width); });
            sum += transactions(request);
        }
        return sum;
    }

    void offer(std::int64_t sampleAfter, std::string kind, std::string title, std::string description)
    {
        if (!isWorthwhile(m_sampleBefore, sampleAfter))
            return;
        std::int64_t own = 0;
        for (const Access& access : m_original.analysis.accesses)
            own += access.buffer == m_number && access.hasCounts() ? access.counts.transactions : 0;
        const std::int64_t before = m_original.analysis.total(Space::Global).transactions;
        const double share = static_cast<double>(sampleAfter) / static_cast<double>(m_sampleBefore);
        m_advice.push_back({std::move(kind), m_buffer.name, std::move(title), std::move(description), before,
                            before - own + std::llround(static_cast<double>(own) * share)});
        m_least = std::min(m_least, sampleAfter);
    }

    /// A buffer has no shape, so any number in the text or its launch may be the length of its rows.
    std::vector<std::int64_t> possiblePitches() const
    {
        const Kernel& kernel = m_original.kernel;
        std::vector<std::int64_t> pitches;
        const auto add = [&](std::optional<std::int64_t> pitch) {
            const std::int64_t bytes =
                std::clamp<std::int64_t>(pitch.value_or(0), 0, INT32_MAX) * m_buffer.elementBytes;
            if (bytes > kLineBytes && bytes % kLineBytes != 0 && pitches.size() < kMaxPitches &&
                !std::ranges::contains(pitches, *pitch))
                pitches.push_back(*pitch);
        };
        for (const Parameter& parameter : kernel.settings.parameters)
            add(parameter.integer);
        for (const Assumption& assumption : kernel.program.assumptions)
            add(parseWholeNumber(assumption.value));
        add(kernel.launch.block.x * kernel.launch.grid.x);
        for (int token = 0; token < m_code.all().end; ++token)
            add(parseWholeNumber(m_code[token].text));
        return pitches;
    }

    void padPitch()
    {
        const std::int64_t size = m_buffer.elementBytes;
        const std::int64_t step = std::lcm(size, kLineBytes) / size;
        std::int64_t least = m_sampleBefore;
        PeriodicPadding best;
        for (const std::int64_t pitch : possiblePitches()) {
            const PeriodicPadding padding{pitch, step - pitch % step};
            const Layout layout{padding, m_buffer.elementBytes};
            const std::int64_t cost =
                costWith([&](std::int64_t offset, int /*width*/) { return layout.place(offset); });
            if (cost < least) {
                least = cost;
                best = padding;
            }
        }
        offer(least, "padded-pitch", fmt::format("Pad the pitch of {}", m_buffer.name),
              fmt::format("Allocate the rows of {} {} elements apart instead of {}, as cudaMallocPitch would, so that "
                          "each starts on a {}-byte line.",
                          m_buffer.name, grouped(best.run + best.padding), grouped(best.run), kLineBytes));
    }

    void splitStruct()
    {
        constexpr std::int64_t kFieldDistance = std::int64_t{1} << 36;
        const int size = m_buffer.elementBytes;
        const std::int64_t cost = costWith([&](std::int64_t offset, int width) {
            return width < size ? offset % size * kFieldDistance + offset / size * width : offset;
        });
        offer(cost, "struct-of-arrays", fmt::format("Split {} into arrays", m_buffer.name),
              fmt::format("Keep each field of {} in an array of its own, so that a warp finds one field of "
                          "neighbouring elements side by side.",
                          m_buffer.elementName));
    }

    /// The later requests of the same warp that carry on where this one ends, up to `bytes` in all; or none.
    std::vector<std::size_t> continuations(std::size_t first, int bytes, const std::vector<bool>& isMerged) const
    {
        constexpr std::size_t kLookAhead = 32;
        const SampledRequest& start = m_sample[first];
        std::vector<std::size_t> found;
        int covered = start.request.width;
        for (std::size_t next = first + 1; next < std::min(first + kLookAhead, m_sample.size()) && covered < bytes;
             ++next) {
            const SampledRequest& each = m_sample[next];
            if (!isMerged[next] && each.block == start.block && each.warp == start.warp &&
                continues(start.request, each.request, covered)) {
                found.push_back(next);
                covered += each.request.width;
            }
        }
        return covered == bytes && isAligned(start.request, bytes) ? found : std::vector<std::size_t>();
    }

    void widen()
    {
        std::vector<bool> isMerged(m_sample.size());
        std::int64_t cost = 0;
        int widest = 0;
        for (std::size_t first = 0; first < m_sample.size(); ++first) {
            if (isMerged[first])
                continue;
            Request request = m_sample[first].request;
            for (int bytes = kWidestAccess; bytes > request.width && !isAtomic(request.operation); bytes /= 2) {
                for (const std::size_t next : continuations(first, bytes, isMerged)) {
                    isMerged[next] = true;
                    request.width = bytes;
                    widest = std::max(widest, bytes);
                }
            }
            cost += transactions(request);
        }
        offer(cost, "wider-accesses", fmt::format("Move {} bytes of {} at once", widest, m_buffer.name),
              fmt::format("Each thread takes neighbouring values of {} one by one. Move {} bytes at once, as a vector "
                          "type.",
                          m_buffer.name, widest));
    }

    /// What a block would pay if it moved each run of the bytes that it needs in consecutive, full requests.
    void stage()
    {
        const Gpu& gpu = *m_original.kernel.launch.gpu;
        std::map<std::tuple<int, bool, std::int64_t>, Request> pieces;
        std::int64_t cost = 0;
        for (const SampledRequest& each : m_sample) {
            const Request& request = each.request;
            cost += isAtomic(request.operation) ? transactions(request) : 0;
            forEachLane(isAtomic(request.operation) ? 0 : request.active, [&](int lane) {
                for (int byte = 0; byte < request.width; byte += kWordBytes) {
                    const std::int64_t word = (request.address[lane] + byte) >> 2;
                    const auto place = static_cast<int>(word & (gpu.lanes - 1));
                    Request& piece = pieces[{each.block, isLoad(request.operation), word - place}];
                    piece.space = Space::Global;
                    piece.operation = request.operation;
                    piece.active |= laneBit(place);
                    piece.address[place] = word * kWordBytes;
                }
            });
        }
        for (const auto& [key, piece] : pieces)
            cost += transactions(piece);
        // It is the most work for the user, so it must beat the other changes clearly.
        if (cost < std::min(m_least, m_sampleBefore) * 3 / 4)
            offer(cost, "stage-through-shared", fmt::format("Stage {} through shared memory", m_buffer.name),
                  fmt::format("A block uses whole runs of {}, but each warp takes scraps of them. Copy the runs with "
                              "consecutive lanes, and rearrange them in a shared tile.",
                              m_buffer.name));
    }

    const Original& m_original;
    const Code& m_code;
    int m_number;
    const Buffer& m_buffer;
    const BufferSample& m_sample;
    std::int64_t m_sampleBefore = 0;
    std::int64_t m_least = INT64_MAX;
    std::vector<Advice> m_advice;
};

} // namespace

std::vector<Advice> adviseOnBuffer(const Original& original, const Code& code, int buffer, const BufferSample& sample)
{
    return BufferAdviser(original, code, buffer, sample).run();
}

} // namespace warplens::fixes
