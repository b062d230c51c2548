#include "core/sketch/DescribedData.h"

#include "core/sketch/lowering/Lowering.h"

namespace warplens {

Expected<DescribedData> lowerData(const DataSetting& data, Type type, const Source& source, const Settings& settings,
                                  int scalarsInElement, std::optional<std::int64_t> declaredCount)
{
    return catchRefusal([&] {
        sketch::Unit unit("", settings, {});
        return sketch::Lowering(unit, source, settings, {}).describe(data, type, scalarsInElement, declaredCount);
    });
}

} // namespace warplens
