#include "app/window/fixes/Variant.h"

#include "gpu/measurement/Fingerprint.h"
#include "gpu/measurement/Means.h"

namespace warplens::ui {

Variant::Variant(const Kernel& kernel, Analysis analysis, const std::stop_token& stop)
    : m_analysis(std::move(analysis)),
      m_samples(
          measuring::sampleAccesses(kernel, m_analysis.accesses, stop).value_or(std::vector<measuring::Sample>())),
      m_fingerprint(measuring::fingerprintOf(kernel))
{
}

std::optional<Variant::Timed> Variant::meanCost(const Timings& timings, Space space) const
{
    std::vector<std::optional<measuring::Reading>> readings(m_samples.size());
    QString source;
    for (std::size_t access = 0; access < m_samples.size(); ++access) {
        const auto reading =
            m_analysis.accesses[access].space == space ? timings.of(m_samples[access], m_analysis) : std::nullopt;
        // A mean over two kinds of GPU would describe neither.
        if (reading && (source.isEmpty() || source == reading->source())) {
            readings[access] = reading->figure;
            source = reading->source();
        }
    }
    const std::optional<double> mean = measuring::meanCost(m_analysis, readings, space);
    return mean ? std::optional(Timed{*mean, source}) : std::nullopt;
}

std::optional<Variant::Timed> Variant::kernelTime(const Timings& timings) const
{
    const std::optional<Timings::KernelTime> time = timings.ofFingerprint(m_fingerprint);
    return time ? std::optional(Timed{time->figure.median, time->source()}) : std::nullopt;
}

QString costText(double cost, Space space)
{
    return space == Space::Global ? QObject::tr("%1 ps").arg(cost, 0, 'f', 0)
                                  : QObject::tr("%1 cycles").arg(cost, 0, 'f', 1);
}

} // namespace warplens::ui
