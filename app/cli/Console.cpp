#include "app/cli/Console.h"

#include "core/base/Limits.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <random>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <unistd.h>
#endif

namespace warplens::cli {
namespace {

bool wantsColour(std::FILE* stream)
{
    return isTerminal(stream) && std::getenv("NO_COLOR") == nullptr;
}

} // namespace

bool isTerminal(std::FILE* stream)
{
    return isatty(fileno(stream)) != 0;
}

Expected<std::string> readText(const std::string& file)
{
    const auto close = [](std::FILE* stream) { std::fclose(stream); };
    const std::unique_ptr<std::FILE, decltype(close)> stream(file == "-" ? stdin : std::fopen(file.c_str(), "rb"));
    std::string text;
    std::array<char, 1 << 16> chunk;
    while (stream && std::ssize(text) <= kMaxFileBytes && std::feof(stream.get()) == 0 &&
           std::ferror(stream.get()) == 0)
        text.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), stream.get()));
    if (!stream || std::ferror(stream.get()) != 0)
        return failure({}, fmt::format("cannot be read: {}", std::strerror(errno)));
    return text;
}

Expected<void> writeText(const std::string& file, std::string_view text)
{
    std::error_code error;
    const std::filesystem::path target = std::filesystem::weakly_canonical(file, error);
    const std::filesystem::path draft = fmt::format("{}.{:x}.tmp", target.string(), std::random_device()());
    if (!error) {
        std::ofstream stream(draft, std::ios::binary);
        stream << text;
        stream.close();
        if (!stream)
            error.assign(errno, std::generic_category());
    }
    if (!error && std::filesystem::exists(target, error))
        std::filesystem::permissions(draft, std::filesystem::status(target, error).permissions(), error);
    if (!error)
        std::filesystem::rename(draft, target, error);
    if (!error)
        return {};
    const std::string reason = error.message();
    std::filesystem::remove(draft, error);
    return failure({}, fmt::format("cannot write {}: {}", file, reason));
}

Terminal newPage()
{
    return Terminal(wantsColour(stdout));
}

void print(std::string_view text)
{
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY); // Otherwise the CRLF of a CSV row or of a file would gain a second CR.
#endif
    std::fwrite(text.data(), 1, text.size(), stdout);
}

void printError(std::string_view file, std::string_view text, const Diagnostic& diagnostic)
{
    Terminal page(wantsColour(stderr));
    page.diagnostic(file, text, diagnostic);
    std::fputs(page.text().c_str(), stderr);
}

} // namespace warplens::cli
