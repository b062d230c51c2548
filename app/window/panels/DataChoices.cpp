#include "app/window/panels/DataChoices.h"

#include "app/window/model/Text.h"
#include "core/source/Settings.h"

#include <QRegularExpression>

namespace warplens::ui {

std::vector<Notice::Offer> dataOffers(Document& document, const std::vector<DataRequest>& requests)
{
    const auto offer = [&](const QString& text, const QString& pattern, int offset) {
        return Notice::Offer{text, [=, &document] {
                                 std::string edited = document.text();
                                 for (const DataRequest& request : requests) {
                                     const std::string definition = pattern.arg(request.limit + offset).toStdString();
                                     edited = applyEdits(edited,
                                                         {editData(edited, request.name, request.count, definition)});
                                 }
                                 document.replaceText(edited);
                             }};
    };
    return {offer("Random", "random(0, %1)", -1), offer("Consecutive", "i % %1", 0), offer("All equal", "%1", -1)};
}

int offerBehind(std::string_view definition)
{
    return definition.starts_with('r') ? 0 : definition.starts_with('i') ? 1 : 2;
}

std::optional<std::int64_t> limitOfOfferedData(std::string_view definition)
{
    static const QRegularExpression offered(R"(^(?|random\(0, (\d{1,9})\)|(\d{1,9})|i % ([1-9]\d{0,8}))$)");
    const QRegularExpressionMatch match = offered.match(qt(definition));
    if (!match.hasMatch())
        return {};
    return match.captured(1).toLongLong() + (definition.starts_with('i') ? 0 : 1);
}

} // namespace warplens::ui
