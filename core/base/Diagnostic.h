#pragma once

#include "core/base/Span.h"

#include <expected>
#include <string>
#include <utility>

namespace warplens {

/// Why there is no result, and where in the text.
struct Diagnostic {
    enum class Kind {
        BadInput,
        NeedsCompiledMode, ///< A sketch cannot express the text.
        MissingTool,       ///< A GPU, its driver or NVRTC is needed and absent.
        Cancelled,
    };

    Span span;
    std::string message;
    Kind kind = Kind::BadInput;
};

template <typename T>
using Expected = std::expected<T, Diagnostic>;

inline std::unexpected<Diagnostic> failure(Span span, std::string message,
                                           Diagnostic::Kind kind = Diagnostic::Kind::BadInput)
{
    return std::unexpected(Diagnostic{span, std::move(message), kind});
}

inline std::unexpected<Diagnostic> cancelled()
{
    return failure({}, "cancelled", Diagnostic::Kind::Cancelled);
}

/// Abandons deep work such as parsing. The function that started the work wraps it in `catchRefusal`.
[[noreturn]] inline void refuse(Span span, std::string message, Diagnostic::Kind kind = Diagnostic::Kind::BadInput)
{
    throw Diagnostic{span, std::move(message), kind};
}

template <typename T>
T orRefuse(Expected<T> result)
{
    if (!result)
        refuse(result.error().span, std::move(result.error().message), result.error().kind);
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

template <typename Work>
auto catchRefusal(Work&& work) -> Expected<decltype(work())>
{
    try {
        return std::forward<Work>(work)();
    } catch (Diagnostic& diagnostic) {
        return std::unexpected(std::move(diagnostic));
    }
}

} // namespace warplens
