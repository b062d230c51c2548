#pragma once

#include "core/analysis/Analysis.h"
#include "gpu/measurement/Recording.h"

#include <variant>

// What passes between the window and `warplens-cli measure-batch` or `warplens-cli devices --json`. The job goes to
// standard input and no text is ever an argument, so the command may lead through another machine's shell.

namespace warplens::measuring {

/// One request of each access at a place in the text.
struct RequestChoice {
    int line = 0;
    int column = 0;               ///< 0 for any.
    std::optional<Moment> moment; ///< Absent for the access's worst request.
};

struct MeasureOptions {
    bool runsKernel = true;
    std::optional<RequestChoice> onlyRequest; ///< Time this alone, and not the kernel.
};

constexpr int kDefaultTimeLimitSeconds = 10;
constexpr std::size_t kMaxBatchSources = 1025;

/// Many texts to measure in one process, such as the positions of a slider. No request is timed twice.
struct Batch {
    std::vector<Source> sources;
    MeasureOptions options;
    int device = 0;
    double timeLimitSeconds = kDefaultTimeLimitSeconds; ///< For each launch.
};

struct BatchProgress {
    double fraction = 0;
    std::string stage;
};

struct BatchResult {
    struct Outcome {
        std::optional<Diagnostic> error; ///< Why the text was refused, or what went wrong.
        std::string kernelNote;          ///< Why the whole kernel was not timed, although its accesses were.
    };

    std::optional<Recording> recording; ///< Absent if no GPU was opened.
    std::vector<Outcome> outcomes;      ///< One for each source, unless it was cut short.
    bool wasCutShort = false;           ///< The GPU is missing or has failed. The last outcome says how.
};

struct DeviceList {
    std::vector<Device> devices;
    std::string whatIsMissing; ///< If there are no devices.
};

/// Each is written as one line of JSON.
using Reply = std::variant<BatchProgress, BatchResult, DeviceList>;

std::string writeBatch(const Batch& batch);
Expected<Batch> readBatch(std::string_view text);

std::string writeReply(const Reply& reply);
Expected<Reply> readReply(std::string_view line);

/// Each source with a parameter set to each value of a range. There may be up to `kMaxBatchSources` in all.
Expected<std::vector<Source>> acrossRange(const std::vector<Source>& sources, const std::string& name,
                                          Parameter::Range range);

} // namespace warplens::measuring
