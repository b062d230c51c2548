#pragma once

#include "core/program/Program.h"
#include "core/source/Settings.h"

namespace warplens {

/// What a `data` setting puts in a buffer of scalars of `type`, and how many of them.
struct DescribedData {
    Contents contents;
    std::int64_t count = 0;
};
Expected<DescribedData> lowerData(const DataSetting& data, Type type, const Source& source, const Settings& settings,
                                  int scalarsInElement = 1, std::optional<std::int64_t> declaredCount = {});

} // namespace warplens
