#include "core/fixes/Workload.h"

namespace warplens::fixes {
namespace {

constexpr std::size_t kMaxDistinctRequests = 4096;

} // namespace

Request WeightedRequest::under(const Layout& layout) const
{
    Request placed = request;
    forEachLane(placed.active, [&](int lane) { placed.address[lane] = start + layout.place(placed.address[lane]); });
    return placed;
}

void Workload::add(const Request& request, LaneMask lanes, std::int64_t start)
{
    const std::uint64_t hash =
        checksumOf(lanes, request.address) + mixed(static_cast<std::uint64_t>(request.operation) * 32 + request.width);
    if (const auto known = m_byHash.find(hash); known != m_byHash.end()) {
        ++m_requests[known->second].weight;
        return;
    }
    allowFor(request.width);
    forEachLane(lanes, [&](int lane) { m_reach = std::max(m_reach, request.address[lane] - start + request.width); });
    if (lanes != 0 && m_requests.size() < kMaxDistinctRequests) {
        m_byHash.emplace(hash, m_requests.size());
        Request& kept = m_requests.emplace_back(WeightedRequest{request, start, 1}).request;
        kept.active = lanes;
        forEachLane(lanes, [&](int lane) { kept.address[lane] -= start; });
    }
}

void Workload::add(const Workload& other)
{
    m_requests.append_range(other.m_requests);
    allowFor(other.m_widest);
    m_reach = std::max(m_reach, other.m_reach);
}

Workload Workload::under(const Layout& layout) const
{
    Workload moved;
    moved.allowFor(m_widest);
    for (const WeightedRequest& each : m_requests) {
        Request& request = moved.m_requests.emplace_back(each).request;
        forEachLane(request.active, [&](int lane) {
            request.address[lane] = layout.place(request.address[lane]);
            moved.m_reach = std::max(moved.m_reach, request.address[lane] + request.width);
        });
    }
    return moved;
}

Workload Workload::split(int width) const
{
    Workload pieces;
    pieces.m_widest = std::min(m_widest, width);
    pieces.m_reach = m_reach;
    for (const WeightedRequest& whole : m_requests) {
        for (int byte = 0; byte < whole.request.width; byte += width) {
            Request& piece = pieces.m_requests.emplace_back(whole).request;
            piece.width = std::min(piece.width, width);
            forEachLane(piece.active, [&](int lane) { piece.address[lane] += byte; });
        }
    }
    return pieces;
}

bool Workload::survives(const Layout& layout) const
{
    bool isWhole = true;
    for (const WeightedRequest& each : m_requests) {
        const int width = each.request.width;
        forEachLane(each.request.active, [&](int lane) {
            const std::int64_t offset = each.request.address[lane];
            const std::int64_t place = layout.place(offset);
            isWhole &= (place - offset) % width == 0;
            for (int byte = layout.unitBytes; byte < width; byte += layout.unitBytes)
                isWhole &= layout.place(offset + byte) == place + byte;
        });
    }
    return isWhole;
}

} // namespace warplens::fixes
