#include "gpu/compile/SourceFiles.h"

#include "core/base/Limits.h"
#include "core/base/Wording.h"

#include <fmt/format.h>

#include <fstream>

namespace warplens::compile {
namespace {

namespace fs = std::filesystem;

/// More headers than this make a library, such as CUTLASS. Libraries know NVRTC, and are best left as they are.
constexpr std::size_t kMostOwnHeaders = 64;

fs::path pathOf(std::string_view utf8)
{
    return std::u8string(utf8.begin(), utf8.end());
}

std::optional<fs::path> findIn(const std::vector<fs::path>& folders, const std::string& name)
{
    for (const fs::path& folder : folders)
        if (std::error_code error; fs::is_regular_file(folder / pathOf(name), error))
            return folder / pathOf(name);
    return std::nullopt;
}

std::string readHeader(const fs::path& path, const std::string& name, Span includedAt)
{
    std::error_code error;
    const auto size = fs::file_size(path, error);
    if (!error && size > static_cast<std::uintmax_t>(kMaxFileBytes))
        refuse(includedAt, fmt::format("'{}' is larger than the limit of {}", name, byteSize(kMaxFileBytes)));
    std::string text(error ? 0 : size, '\0');
    if (std::ifstream file(path, std::ios::binary); error || !file.read(text.data(), std::ssize(text)))
        refuse(includedAt, fmt::format("'{}' cannot be read", name));
    return text;
}

/// What stands between the quotes or the angle brackets of an #include.
std::string includedName(Tokens directive)
{
    if (!isAt(directive, 1, "include") || directive.size() < 3 || directive[2].isName())
        return {};
    const std::string written = spellingOf(directive.subspan(2));
    return written.substr(1, written.find_first_of("\">", 1) - 1);
}

} // namespace

SourceFiles::Header::Header(std::string name, fs::path path, std::string content, Span includedAt)
    : name(std::move(name)), path(std::move(path)), text(std::move(content)), outline(text), includedAt(includedAt)
{
}

SourceFiles::SourceFiles(const Source& source, const Settings& settings, const std::vector<fs::path>& toolkitFolders)
    : m_main(source.text), m_toolkitFolders(toolkitFolders)
{
    for (const auto& [name, span] : settings.includeFolders) {
        const bool isQuoted = name.size() >= 2 && name.starts_with('"') && name.ends_with('"');
        m_folders.push_back(source.path.parent_path() / pathOf(isQuoted ? name.substr(1, name.size() - 2) : name));
        if (std::error_code error; !fs::is_directory(m_folders.back(), error))
            refuse(span, fmt::format("there is no folder '{}'", m_folders.back().string()));
    }
    if (readIncludes(source, true))
        return;
    m_headers.clear();
    m_missing.clear();
    m_seen.clear();
    readIncludes(source, false);
}

bool SourceFiles::readIncludes(const Source& source, bool readsFolders)
{
    for (const Tokens directive : m_main.directives())
        include(includedName(directive), source.path.parent_path(), spanOfAll(directive), readsFolders);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
    for (std::size_t read = 0; read < m_headers.size(); ++read) {
        if (readsFolders && !m_folders.empty() && m_headers.size() > kMostOwnHeaders)
            return false;
        const Header& header = m_headers[read];
        for (const Tokens directive : header.outline.directives())
            include(includedName(directive), header.path.parent_path(), header.includedAt, readsFolders);
    }
    return true;
}

void SourceFiles::include(const std::string& name, const fs::path& beside, Span includedAt, bool readsFolders)
{
    if (name.empty() || !m_seen.insert(name).second)
        return;
    std::optional<fs::path> path = findIn({beside}, name);
    if (!path) {
        path = findIn(m_folders, name);
        if (path && !readsFolders)
            return;
    }
    if (path)
        m_headers.emplace_back(name, *path, readHeader(*path, name, includedAt), includedAt);
    else if (!findIn(m_toolkitFolders, name))
        m_missing.push_back(name);
}

std::vector<const Outline*> SourceFiles::outlines() const
{
    std::vector outlines{&m_main};
    for (const Header& header : m_headers)
        outlines.push_back(&header.outline);
    return outlines;
}

} // namespace warplens::compile
