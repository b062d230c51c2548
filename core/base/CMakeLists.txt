warplens_library(base SOURCES Span.cpp TextEdit.cpp Wording.cpp)
