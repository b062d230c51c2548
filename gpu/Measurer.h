#pragma once

#include "gpu/measurement/Batch.h"
#include "gpu/measurement/Reading.h"

namespace warplens::measuring {

/// What measuring one text gave.
struct Measurement {
    Kernel kernel; ///< Loaded for the GPU that is present, which need not be the chosen one.
    Analysis analysis;
    Device device;
    bool isSingleRequest = false;
    /// For each access; absent for those that were not replayed.
    std::vector<std::optional<Reading>> accesses;
    std::optional<KernelTiming> wholeKernel;
    std::string kernelNote; ///< Why the whole kernel was wanted and not timed.
};

/// Measures any number of texts on one GPU, and times no request and no kernel twice. It opens the GPU for the first
/// text that is safe to run. A fault or a hang spoils CUDA for the rest of the process, so the window leaves this to a
/// child process: see `Batch`.
class Measurer {
public:
    using Progress = std::function<void(const BatchProgress&)>;

    explicit Measurer(Loader loader, int device = 0, double timeLimitSeconds = kDefaultTimeLimitSeconds);
    ~Measurer();
    Measurer(const Measurer&) = delete;
    Measurer& operator=(const Measurer&) = delete;

    /// Fails with the reason if the text is unsafe, something is missing, or the GPU fails.
    Expected<Measurement> measure(const Kernel& kernel, const MeasureOptions& options = {},
                                  const Progress& progress = {});

    /// Measures each source. One that is refused does not stop the others.
    BatchResult measureAll(std::span<const Source> sources, const MeasureOptions& options = {},
                           const Progress& progress = {});

    /// Everything timed so far. Absent until the GPU is open.
    std::optional<Recording> recording() const;

private:
    struct Session;

    Measurement measureOrRefuse(const Kernel& chosen, const MeasureOptions& options, const Progress& progress);
    Session& session();
    void replay(std::span<const Sample> samples, const Progress& progress);

    Loader m_loader;
    int m_device;
    double m_timeLimitSeconds;
    std::unique_ptr<Session> m_session;
};

} // namespace warplens::measuring
