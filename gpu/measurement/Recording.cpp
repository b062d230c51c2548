#include "gpu/measurement/Recording.h"

#include <algorithm>

namespace warplens::measuring {

bool Device::isSameKindAs(const Device& other) const
{
    return name == other.name && capability == other.capability && multiprocessors == other.multiprocessors &&
           l2Bytes == other.l2Bytes;
}

void merge(Recordings& recordings, Recording newer)
{
    const auto older = std::ranges::find_if(
        recordings, [&](const Recording& recording) { return recording.device.isSameKindAs(newer.device); });
    if (older != recordings.end()) {
        newer.requests.merge(older->requests);
        newer.kernels.merge(older->kernels);
        newer.date = std::max(newer.date, older->date);
        recordings.erase(older);
    }
    recordings.insert(recordings.begin(), std::move(newer));
}

} // namespace warplens::measuring
