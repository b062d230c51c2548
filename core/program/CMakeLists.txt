warplens_library(program PCH engine
    SOURCES Arithmetic.cpp Assumptions.cpp Dependences.cpp Flow.cpp Program.cpp Targets.cpp
    LINK warplens_base)
