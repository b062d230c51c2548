#pragma once

#include <QString>

#include <string_view>

namespace warplens::ui {

inline QString qt(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), std::ssize(utf8));
}

/// Spans count UTF-8 bytes, while Qt counts UTF-16 units.
inline int positionAt(std::string_view utf8, std::size_t offset)
{
    return static_cast<int>(qt(utf8.substr(0, offset)).size());
}

inline std::size_t offsetAt(std::string_view utf8, int position)
{
    return qt(utf8).left(position).toUtf8().size();
}

inline QString capitalised(QString text)
{
    return text.isEmpty() ? text : text.replace(0, 1, text[0].toUpper());
}

/// Qt would read markup in a tooltip.
inline QString plainToolTip(const QString& text)
{
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

/// Qt would read an ampersand in a button or a menu entry as a mnemonic.
inline QString plainCaption(QString text)
{
    return text.replace('&', "&&");
}

} // namespace warplens::ui
