#include "app/window/editor/Highlighter.h"

#include "app/window/theme/Theme.h"

#include <QRegularExpression>

namespace warplens::ui {
namespace {

constexpr int kInsideComment = 1;
/// In characters. Colouring all of a huge file would double the time that it takes to open.
constexpr int kMostColoured = 1 << 19;

enum Group { Setting = 1, LineComment, CommentStart, Literal, Keyword, BuiltIn };

const QRegularExpression& tokenPattern()
{
    static const QRegularExpression pattern(
        R"re((//@\s*\w*)|(//.*)|(/\*)|("(?:\\.|[^"\\])*+"?|\b\d[\w.]*))re"
        R"re(|(#\s*\w+|\b(?:__(?:global|device|host|shared|constant|restrict|align|forceinline)__|if|else|for|while|do|)re"
        R"re(switch|case|default|break|continue|return|const|constexpr|volatile|extern|static|inline|struct|typedef|)re"
        R"re(using|template|typename|auto|void|bool|signed|unsigned|sizeof|\w+_cast|size_t|u?int\d+_t|)re"
        R"re((?:u?(?:char|short|int|long)|float|double|half)[1-4]?)\b))re"
        R"re(|\b(threadIdx|blockIdx|blockDim|gridDim|warpSize|[tb][xyz]|tid|lane|warp|__\w+|atomic[A-Z]\w*|)re"
        R"re((?:ld|st)matrix_\w+|cp_async\w*|swizzle)\b)re");
    return pattern;
}

} // namespace

void Highlighter::highlightBlock(const QString& text)
{
    if (currentBlock().position() > kMostColoured)
        return;
    setCurrentBlockState(0);
    const auto colourComment = [&](qsizetype begin, qsizetype searchFrom) {
        const qsizetype close = text.indexOf("*/", searchFrom);
        const qsizetype end = close < 0 ? text.size() : close + 2;
        setFormat(static_cast<int>(begin), static_cast<int>(end - begin), theme().muted);
        setCurrentBlockState(close < 0 ? kInsideComment : 0);
        return end;
    };
    // Each match checks the whole line for valid UTF-16, which is quadratic on a line of megabytes.
    const QString head = text.left(2000);
    qsizetype at = previousBlockState() == kInsideComment ? colourComment(0, 0) : 0;
    while (at < head.size()) {
        const QRegularExpressionMatch match = tokenPattern().match(head, at);
        if (!match.hasMatch())
            return;
        const int group = match.lastCapturedIndex();
        at = group == CommentStart ? colourComment(match.capturedStart(), match.capturedEnd()) : match.capturedEnd();
        const QColor colour = group == Literal                       ? theme().number
                              : group == Keyword                     ? theme().keyword
                              : group == BuiltIn || group == Setting ? theme().builtIn
                                                                     : theme().muted;
        setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()), colour);
    }
}

} // namespace warplens::ui
