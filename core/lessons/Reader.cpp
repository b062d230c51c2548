#include "core/lessons/Reader.h"

#include "core/base/Wording.h"
#include "core/lessons/Goal.h"
#include "core/load/Load.h"
#include "core/source/Lexer.h"
#include "core/source/Numbers.h"

#include <fmt/format.h>

namespace warplens::lessons {
namespace {

constexpr std::string_view kFence = "```";

std::vector<Span> linesOf(std::string_view text)
{
    std::vector<Span> lines;
    for (std::size_t begin = byteOrderMarkSize(text); begin < text.size();) {
        const std::size_t end = std::min(text.find_first_of("\r\n", begin), text.size());
        lines.push_back({static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end),
                         static_cast<int>(lines.size()) + 1, 1});
        begin = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
    }
    return lines;
}

class Reader {
public:
    explicit Reader(std::string_view text) : m_text(text), m_lines(linesOf(text)) {}

    Lesson read()
    {
        readVersion();
        while (m_next < m_lines.size())
            readLine(nextLine());
        if (m_lesson.steps.empty())
            refuse(m_lines.back(), "the lesson has no step; start one with `## Its title`");
        finishStep();
        return std::move(m_lesson);
    }

private:
    using Directive = void (Reader::*)(const Phrase&);

    Phrase nextLine()
    {
        const Span& line = m_lines[m_next++];
        return {line.in(m_text), line};
    }

    void readVersion()
    {
        Phrase line({}, {0, 0, 1, 1});
        while (line.isEmpty() && m_next < m_lines.size())
            line = nextLine();
        const auto [word, number] = line.splitFirstWord();
        const auto version = parseWholeNumber(number.text());
        if (word.words() != "@lesson" || version.value_or(0) < 1)
            line.refuse(fmt::format("a lesson starts with the line `@lesson {}`", kFormatVersion));
        if (*version > kFormatVersion)
            line.refuse(fmt::format("this lesson is in format {}, which needs a newer WarpLens", *version));
    }

    void readLine(const Phrase& line)
    {
        const auto [first, rest] = line.splitFirstWord();
        const bool continuesParagraph = std::exchange(m_isInParagraph, false);
        if (line.isEmpty())
            return;
        if (first.text() == "#")
            readTitle(rest);
        else if (first.text() == "##")
            startStep(rest);
        else if (first.text().starts_with(kFence))
            readCode(line);
        else if (first.text().starts_with('@'))
            readDirective(first, rest);
        else if (first.text() == "-" && rest.text().starts_with('['))
            readChoice(rest);
        else
            readText(line, continuesParagraph);
    }

    Step& step(const Phrase& line)
    {
        if (m_lesson.steps.empty())
            line.refuse("this belongs in a step; start one with `## Its title`");
        return m_lesson.steps.back();
    }

    Goal& goal(const Phrase& line)
    {
        if (!step(line).goal)
            line.refuse("this belongs after a @goal");
        return *step(line).goal;
    }

    static std::string titleIn(const Phrase& title)
    {
        if (title.isEmpty())
            title.refuse("this heading has no text");
        return std::string(title.text());
    }

    void readTitle(const Phrase& title)
    {
        if (!m_lesson.title.empty())
            title.refuse("a lesson has one `#` title; a step starts with `##`");
        m_lesson.title = titleIn(title);
    }

    void startStep(const Phrase& title)
    {
        if (m_lesson.title.empty())
            title.refuse("give the lesson a `# Title` before its first step");
        if (std::ssize(m_lesson.steps) == kMaxSteps)
            title.refuse(fmt::format("a lesson has at most {} steps", kMaxSteps));
        Step next{.title = titleIn(title), .span = title.span()};
        if (!m_lesson.steps.empty()) {
            finishStep();
            const Step& last = m_lesson.steps.back();
            next.code = last.goal ? last.goal->solution : last.code;
            next.codeLines = last.codeLines;
            next.shown = last.shown;
        }
        m_lesson.steps.push_back(std::move(next));
        m_isConcluding = false;
        m_mayTakeCode = true;
    }

    void finishStep() const
    {
        const Step& last = m_lesson.steps.back();
        if (last.codeLines.empty())
            refuse(last.span, "this step needs its code, between two lines of ```");
        if (last.question && (last.question->choices.size() < 2 || last.question->rightChoice == kNone))
            refuse(last.span, "this step's question needs at least two choices, `- [ ] wrong` and `- [x] right`");
        if (last.goal && last.goal->solution == last.code)
            refuse(last.goal->span, "this goal needs a @solution that changes the code");
    }

    void readCode(const Phrase& fence)
    {
        Step& current = step(fence);
        if (!std::exchange(m_mayTakeCode, false))
            fence.refuse("a step has one block of code, before any @set, @show or @goal");
        current.code.clear();
        current.codeLines.clear();
        current.shown = {};
        while (m_next < m_lines.size()) {
            const Phrase line = nextLine();
            if (line.text() == kFence)
                return;
            current.code += std::string(line.span().in(m_text)) + '\n';
            current.codeLines.push_back(line.span());
        }
        fence.refuse("this block of code has no closing ```");
    }

    void readDirective(const Phrase& name, const Phrase& value)
    {
        static const std::map<std::string, Directive> directives{
            {"@ask", &Reader::readQuestion},      {"@goal", &Reader::readGoal},      {"@hint", &Reader::readHint},
            {"@set", &Reader::readSliders},       {"@show", &Reader::readShown},     {"@then", &Reader::readThen},
            {"@solution", &Reader::readSolution}, {"@timings", &Reader::readTimings}};
        const auto found = directives.find(name.words());
        if (found == directives.end()) {
            std::vector<std::string> names;
            names.reserve(directives.size());
            for (const auto& [known, directive] : directives)
                names.push_back(known);
            name.refuseUnknown("directive", names);
        }
        if (value.isEmpty() && found->second != &Reader::readThen)
            name.refuse(fmt::format("{} needs something after it on its line", found->first));
        (this->*found->second)(value);
    }

    void readTimings(const Phrase& name)
    {
        if (m_lesson.timings || name.text().find_first_of("/\\:") != std::string_view::npos)
            name.refuse("a lesson names one file of timings, in its own folder");
        m_lesson.timings = {std::string(name.text()), name.span()};
    }

    void readSliders(const Phrase& values)
    {
        Step& current = step(values);
        if (current.goal)
            values.refuse("put @set before the @goal");
        current.code = withSliders(current.code, readSliderValues(values), values.span());
        m_mayTakeCode = false;
    }

    void readShown(const Phrase& access)
    {
        step(access).shown = readAccessName(access);
        m_mayTakeCode = false;
    }

    Step& stepWithoutTask(const Phrase& line)
    {
        if (step(line).question || step(line).goal)
            line.refuse("a step has one @ask or one @goal; start another step");
        return step(line);
    }

    void readQuestion(const Phrase& text) { addProse(text, stepWithoutTask(text).question.emplace().text); }

    void readChoice(const Phrase& line)
    {
        std::optional<Question>& question = step(line).question;
        const auto parts = line.splitAt("]");
        const std::string mark = parts ? parts->first.words() : "";
        if (!question || (mark != "[" && mark != "[x") || parts->second.isEmpty())
            line.refuse("a choice follows an @ask, as `- [ ] wrong` or `- [x] right`");
        if (std::ssize(question->choices) == kMaxChoices)
            line.refuse(fmt::format("a question has at most {} choices", kMaxChoices));
        if (mark == "[x" && std::exchange(question->rightChoice, static_cast<int>(question->choices.size())) != kNone)
            line.refuse("only one choice can be right");
        addProse(parts->second, question->choices.emplace_back());
    }

    void readGoal(const Phrase& aims)
    {
        Step& current = stepWithoutTask(aims);
        current.goal = {.solution = current.code, .span = aims.span()};
        for (const Phrase& aim : aims.items())
            current.goal->aims.push_back(readAim(aim));
        m_mayTakeCode = false;
    }

    void readHint(const Phrase& text) { addProse(text, goal(text).hint); }

    void readSolution(const Phrase& change)
    {
        Goal& current = goal(change);
        const auto parts = change.splitAt("=>");
        if (!parts) {
            current.solution = withSliders(current.solution, readSliderValues(change), change.span());
            return;
        }
        const std::string_view old = parts->first.text();
        const std::size_t at = current.solution.find(old);
        if (old.empty() || at == std::string::npos || at != current.solution.rfind(old))
            change.refuse(fmt::format("`{}` must stand exactly once in the code", old));
        current.solution.replace(at, old.size(), parts->second.text());
        current.allowsEdits = true;
    }

    void readThen(const Phrase& text)
    {
        if (!step(text).question && !step(text).goal)
            text.refuse("@then belongs after an @ask or a @goal");
        m_isConcluding = true;
        if (!text.isEmpty())
            readText(text, false);
    }

    void readText(const Phrase& line, bool continuesParagraph)
    {
        if (m_lesson.steps.empty())
            return readSummary(line);
        Prose& prose = m_isConcluding ? step(line).conclusion : step(line).text;
        if (!m_isConcluding && (step(line).question || step(line).goal))
            line.refuse("text after an @ask or a @goal needs a @then before it; it is shown afterwards");
        addProse(line, continuesParagraph ? prose.back() : prose.emplace_back());
        m_isInParagraph = true;
    }

    void readSummary(const Phrase& line)
    {
        std::vector<Claim> claims;
        readProse(line, m_lesson.summary, claims);
        if (!claims.empty())
            line.refuse("a figure belongs in a step, whose code it can be checked against");
    }

    void addProse(const Phrase& line, Paragraph& paragraph)
    {
        Step& current = step(line);
        const std::size_t earlier = current.claims.size();
        readProse(line, paragraph, current.claims);
        for (Claim& claim : std::span(current.claims).subspan(earlier))
            claim.isOfSolution = m_isConcluding && current.goal;
    }

    std::string_view m_text;
    std::vector<Span> m_lines;
    std::size_t m_next = 0;
    Lesson m_lesson;
    bool m_isInParagraph = false;
    bool m_isConcluding = false;
    bool m_mayTakeCode = false;
};

} // namespace

Expected<Lesson> readLesson(std::string_view text)
{
    return catchRefusal([&] {
        checkText(text, kMaxLessonBytes);
        return Reader(text).read();
    });
}

} // namespace warplens::lessons
