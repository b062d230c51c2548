#include "gpu/compile/Cache.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <list>
#include <mutex>

namespace warplens::compile {
namespace {

/// Enough for a sweep of a constant over 64 values, there and back.
constexpr std::size_t kMostEntries = 160;
constexpr std::size_t kMostBytes = std::size_t{32} << 20;

using Result = std::shared_future<std::shared_ptr<const Compilation>>;

bool isReady(const Result& result)
{
    return result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

struct Cache {
    std::mutex mutex;
    std::list<std::pair<NvrtcJob, Result>> entries; ///< The latest first.
    std::atomic<int> started = 0;
    std::atomic<int> finished = 0;

    const Result* find(const NvrtcJob& job)
    {
        const auto found = std::ranges::find(entries, job, &std::pair<NvrtcJob, Result>::first);
        if (found == entries.end())
            return nullptr;
        entries.splice(entries.begin(), entries, found);
        return &found->second;
    }

    void dropOldest()
    {
        std::size_t bytes = 0;
        std::size_t count = 0;
        std::erase_if(entries, [&](const auto& entry) {
            bytes += entry.first.text.size() + (isReady(entry.second) ? entry.second.get()->output.ptx.size() * 8 : 0);
            ++count;
            return count > 2 && (count > kMostEntries || bytes > kMostBytes);
        });
    }
};

Cache& cache()
{
    // Never destroyed, since a compilation may still be running when the program ends.
    static auto* const kCache = new Cache;
    return *kCache;
}

} // namespace

std::shared_ptr<const Compilation> compileOnce(const Nvrtc& nvrtc, const NvrtcJob& job)
{
    std::unique_lock lock(cache().mutex);
    if (const Result* known = cache().find(job)) {
        const Result result = *known;
        lock.unlock();
        return result.get();
    }
    std::promise<std::shared_ptr<const Compilation>> promise;
    cache().entries.emplace_front(job, promise.get_future().share());
    cache().dropOldest();
    ++cache().started;
    lock.unlock();

    const auto compilation = std::make_shared<Compilation>(Compilation{nvrtc.compile(job)});
    ++cache().finished;
    if (!job.wantsMachineCode)
        compilation->module = ptx::parse(compilation->output.ptx);
    promise.set_value(compilation);
    return compilation;
}

std::shared_ptr<const Compilation> finishedCompilation(const NvrtcJob& job)
{
    const std::lock_guard lock(cache().mutex);
    const Result* known = cache().find(job);
    return known != nullptr && isReady(*known) ? known->get() : nullptr;
}

int compilationCount()
{
    return cache().started;
}

int runningCount()
{
    const int finished = cache().finished;
    return cache().started - finished;
}

} // namespace warplens::compile
