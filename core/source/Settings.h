#pragma once

#include "core/base/Diagnostic.h"
#include "core/base/TextEdit.h"
#include "core/source/Source.h"

#include <vector>

namespace warplens {

/// A setting, and its place in the text: an invalid span if it is an override.
template <typename T>
struct Given {
    T value;
    Span span;
};

/// `//@ set NAME = VALUE in LOW..HIGH`
struct Parameter {
    struct Range {
        std::int64_t low = 0;
        std::int64_t high = 0;
    };

    std::string name;
    std::string value; ///< A number; in a sketch also a formula for each thread, or random(low, high).
    std::optional<std::int64_t> integer; ///< The value, if it is a plain whole number.
    std::optional<Range> range;
    Span span;
    Span valueSpan;
};

/// `//@ data NAME[COUNT] = DEFINITION`
struct DataSetting {
    std::string name;
    std::string count; ///< A constant formula, which may use parameters.
    std::string definition;
    Span span;
    Span countSpan;
    Span definitionSpan;
};

/// The `//@` comments of a text, with the overrides applied.
struct Settings {
    std::optional<Given<std::string>> gpu;
    std::optional<Given<Dim3>> block;
    std::optional<Given<Dim3>> grid;
    std::optional<Given<std::int64_t>> sharedBytes;
    std::optional<Given<std::int64_t>> registers; ///< For each thread; only occupancy uses it.
    std::optional<Given<std::string>> kernel;
    std::optional<Given<Mode>> mode;
    std::vector<Given<std::string>> includeFolders; ///< `//@ include FOLDER`
    std::vector<Given<std::string>> defines;        ///< `//@ define NAME` or `//@ define NAME=VALUE`
    std::vector<Parameter> parameters;
    std::vector<DataSetting> data;

    /// Null if there is none.
    const Parameter* parameterNamed(std::string_view name) const;
};

Expected<Settings> readSettings(const Source& source);

/// "32 8", "32,8" or "32x8".
Expected<Dim3> parseShape(std::string_view text);

// These edits change a setting where it stands, or add it beside the others. They keep comments and line endings, and
// work on text that has errors.

/// For gpu, block, grid, shared, registers, kernel and mode.
TextEdit editSetting(std::string_view text, std::string_view keyword, std::string_view value);
/// Keeps the parameter's range unless one is given.
TextEdit editParameter(std::string_view text, std::string_view name, std::string_view value,
                       std::optional<Parameter::Range> range = {});
TextEdit editData(std::string_view text, std::string_view name, std::int64_t count, std::string_view definition);

} // namespace warplens
