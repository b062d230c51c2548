warplens_library(source PCH engine SOURCES Lexer.cpp Numbers.cpp SettingEdits.cpp SettingLine.cpp Settings.cpp LINK warplens_base)
