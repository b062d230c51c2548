warplens_library(source PCH engine
    SOURCES Brackets.cpp Lexer.cpp Lookalikes.cpp Numbers.cpp PastLimits.cpp SettingEdits.cpp SettingLine.cpp Settings.cpp
        TypedOverrides.cpp
    LINK warplens_base)
# What a CUDA file declares, found without compiling it.
warplens_library(outline SOURCES AccessText.cpp DeviceCode.cpp Kernels.cpp Outline.cpp LINK warplens_source)
