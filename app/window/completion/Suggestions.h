#pragma once

#include <QString>

#include <vector>

namespace warplens::ui {

struct Suggestion {
    QString word;
    QString detail; ///< A signature, or a few words.
    QString help;
};

/// What could complete the word that ends at the caret.
struct Suggestions {
    QString typed;
    std::vector<Suggestion> words;
    /// Whether the place allows only these few words, so that they are worth showing before much is typed.
    bool isClosedChoice = false;
    bool isWhole = false; ///< What is typed is a known word already.
};

/// `before` and `after` are the text on each side of the caret, or as much of it as should be searched for names.
Suggestions suggestionsAt(const QString& before, const QString& after);

bool isWordLetter(QChar letter);

} // namespace warplens::ui
