#pragma once

#include "core/source/Outline.h"
#include "core/source/Settings.h"

#include <deque>
#include <set>

namespace warplens::compile {

/// The user's text and the headers of theirs that it includes.
class SourceFiles {
public:
    struct Header {
        Header(std::string name, std::filesystem::path path, std::string content, Span includedAt);

        std::string name; ///< As it stands in the #include.
        std::filesystem::path path;
        std::string text;
        Outline outline;
        Span includedAt; ///< The line of the user's text through which it comes in.
    };

    /// It refuses an include folder that does not exist, and a header that cannot be read.
    SourceFiles(const Source& source, const Settings& settings,
                const std::vector<std::filesystem::path>& toolkitFolders);

    const Outline& main() const { return m_main; }
    const std::deque<Header>& headers() const { return m_headers; }
    /// The main file comes first.
    std::vector<const Outline*> outlines() const;
    const std::vector<std::filesystem::path>& folders() const { return m_folders; }
    /// The headers that are nowhere to be found, which are taken to hold only host code.
    const std::vector<std::string>& missing() const { return m_missing; }
    /// Every name that stands in an #include.
    const std::set<std::string>& included() const { return m_seen; }

private:
    bool readIncludes(const Source& source, bool readsFolders);
    void include(const std::string& name, const std::filesystem::path& beside, Span includedAt, bool readsFolders);

    Outline m_main;
    const std::vector<std::filesystem::path>& m_toolkitFolders;
    std::vector<std::filesystem::path> m_folders;
    std::deque<Header> m_headers;
    std::vector<std::string> m_missing;
    std::set<std::string> m_seen;
};

} // namespace warplens::compile
