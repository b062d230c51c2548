#include "gpu/emit/Statement.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::matching {
namespace {

bool isComment(const Statement& statement)
{
    return statement.kind == Statement::Kind::Comment;
}

Statement takeLast(Statements& statements)
{
    Statement last = std::move(statements.back());
    statements.pop_back();
    return last;
}

void printLine(std::string& out, int depth, std::string_view text)
{
    out.append(4 * std::max(depth, 0), ' ').append(text).append("\n");
}

void printIf(std::string& out, const Statement& statement, int depth)
{
    const bool isShort = statement.orElse.empty() && statement.body.size() == 1 &&
                         statement.body.front().kind == Statement::Kind::Simple;
    printLine(out, depth, fmt::format("if ({}){}", statement.text, isShort ? "" : " {"));
    print(out, statement.body, depth + 1);
    if (!statement.orElse.empty()) {
        printLine(out, depth, "} else {");
        print(out, statement.orElse, depth + 1);
    }
    if (!isShort)
        printLine(out, depth, "}");
}

void printLoop(std::string& out, const Statement& loop, int depth)
{
    if (loop.staysRolled)
        printLine(out, depth, "#pragma unroll 1 // Lanes part ways here, and unrolling could split their requests.");
    printLine(out, depth, fmt::format("{} ({}) {{", loop.text.contains(';') ? "for" : "while", loop.text));
    print(out, loop.body, depth + 1);
    printLine(out, depth, "}");
}

} // namespace

Register findLoopHead(Statements& before, Statement& loop, int start, const std::function<bool(Register)>& endsInLoop)
{
    Statements& body = loop.body;
    const auto test = std::ranges::find_if_not(body, isComment);
    if (test == body.end() || test->goesOnIf.empty()) {
        loop.text = "true";
        return kNone;
    }
    loop.text = test->goesOnIf;
    Statements comments(body.begin(), test);
    body.erase(body.begin(), test + 1);

    const bool hasStep = !body.empty() && !before.empty() && body.back().assigns != kNone &&
                         body.back().assigns == before.back().assigns && body.back().newestInput < start &&
                         (!before.back().declares || endsInLoop(before.back().assigns));
    const Register declared = hasStep && before.back().declares ? before.back().assigns : kNone;
    if (hasStep) {
        loop.text = fmt::format("{}; {}; {}", takeLast(before).text, loop.text, takeLast(body).text);
        while (!body.empty() && isComment(body.back()))
            body.pop_back();
    }
    before.append_range(comments);
    return declared;
}

void print(std::string& out, const Statements& statements, int depth)
{
    for (const Statement& statement : statements) {
        switch (statement.kind) {
        case Statement::Kind::Simple: printLine(out, depth, statement.text + ";"); break;
        case Statement::Kind::Label: printLine(out, depth - 1, statement.text + ":;"); break;
        case Statement::Kind::If: printIf(out, statement, depth); break;
        case Statement::Kind::Loop: printLoop(out, statement, depth); break;
        case Statement::Kind::Comment:
            if (!out.ends_with("{\n") && !out.ends_with("\n\n"))
                out += '\n';
            printLine(out, depth, "// " + statement.text);
            break;
        }
    }
}

} // namespace warplens::matching
