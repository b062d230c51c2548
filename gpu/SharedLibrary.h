#pragma once

#include <expected>
#include <string>
#include <vector>

namespace warplens {

/// A library loaded at run time. It is never unloaded, since CUDA's libraries leave threads and exit handlers behind.
class SharedLibrary {
public:
    /// Opens the first candidate that loads. Each is a file name for the system to search for, or a UTF-8 path.
    /// The error is the system's reason for the first candidate.
    static std::expected<SharedLibrary, std::string> open(const std::vector<std::string>& candidates);

    /// Points `function` at the symbol, or at nothing, and says whether the library has it.
    template <typename Function>
    bool resolve(Function*& function, const char* name) const
    {
        function = reinterpret_cast<Function*>(symbol(name));
        return function != nullptr;
    }

    /// The candidate that was opened.
    const std::string& name() const { return m_name; }

private:
    SharedLibrary(void* handle, std::string name);
    void* symbol(const char* name) const;

    void* m_handle;
    std::string m_name;
};

} // namespace warplens
