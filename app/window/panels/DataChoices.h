#pragma once

#include "app/window/model/Document.h"
#include "app/window/widgets/NoticeList.h"

namespace warplens::ui {

/// A buffer to be filled with whole numbers below `limit`.
struct DataRequest {
    std::string name;
    std::int64_t count = 0;
    std::int64_t limit = 1;
};

/// Random, consecutive and all-equal data. Each offer fills all the buffers, as one undo step.
std::vector<Notice::Offer> dataOffers(Document& document, const std::vector<DataRequest>& requests);

/// Which of those offers wrote a definition.
int offerBehind(std::string_view definition);
/// The limit of a definition, if one of those offers could have written it.
std::optional<std::int64_t> limitOfOfferedData(std::string_view definition);

} // namespace warplens::ui
