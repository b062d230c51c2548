#pragma once

#include <QString>

#include <vector>

namespace warplens::ui {

/// A file of resources/examples. Its first line is the comment "Topic: Title".
struct Example {
    QString name; ///< The file's, without its number and its ending.
    QString topic;
    QString title;
    QString text;
};

/// In the order of the numbers that their files start with. The window opens on the first.
const std::vector<Example>& allExamples();

} // namespace warplens::ui
