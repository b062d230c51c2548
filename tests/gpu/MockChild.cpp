// Stands in for a warplens-cli that misbehaves in the way that its first argument names.

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>

namespace {

void say(const std::string& line)
{
    std::puts(line.c_str());
    std::fflush(stdout);
}

} // namespace

int main(int argc, char** argv)
{
    const std::string behaviour = argc > 1 ? argv[1] : "";
    if (behaviour == "crash")
        std::abort();
    if (behaviour == "hang") {
        say(R"({"protocol": 1, "progress": 0.5, "stage": "Replaying"})");
        std::this_thread::sleep_for(std::chrono::minutes(1));
    }
    if (behaviour == "complain") {
        for (int i = 2; i < argc; ++i)
            std::fprintf(stderr, "[%s]", argv[i]);
        return 255;
    }
    if (behaviour == "babble")
        say("<html>Not found</html>");
    if (behaviour == "newer")
        say(R"({"protocol": 2})");
    if (behaviour == "empty")
        say(R"({"protocol": 1, "cut_short": false, "outcomes": []})");
    if (behaviour == "greet") {
        say("Welcome to the box");
        say(R"({"protocol": 1, "cut_short": false, "outcomes": [{"kernel_note": "",)"
            R"( "error": {"line": 2, "column": 1, "message": "refused over there", "missing_tool": false}}]})");
    }
    while (behaviour == "flood" && std::fputs(std::string(1 << 20, 'x').c_str(), stdout) >= 0) {
    }
    return 0;
}
