#pragma once

#include <span>
#include <string_view>

namespace warplens::sketch {

/// A built-in function or type that is written in the sketch language itself. Its arithmetic wraps, and its name may be
/// qualified with any namespace that the text does not declare.
struct LibraryEntry {
    std::string_view name;
    std::string_view help;
    std::string_view source;
};

std::span<const LibraryEntry> libraryEntries();
const LibraryEntry* findLibraryEntry(std::string_view name);

} // namespace warplens::sketch
