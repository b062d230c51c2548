warplens_library(lessons
    SOURCES Check.cpp Figure.cpp Goal.cpp Lesson.cpp Outputs.cpp Phrase.cpp Prose.cpp Reader.cpp
    LINK warplens_analysis)
