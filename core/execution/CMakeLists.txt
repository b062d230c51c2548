warplens_library(execution PCH engine
    SOURCES
        Addresses.cpp Atomic.cpp Barriers.cpp BlockRange.cpp CrossLane.cpp Data.cpp Drift.cpp DriftRules.cpp
        Equivalence.cpp Executor.cpp ExecutorForesight.cpp LaneLoops.cpp Liveness.cpp MemoryUnit.cpp Plan.cpp
        Registers.cpp SkippedCode.cpp Storage.cpp Warp.cpp
    LINK warplens_program warplens_hardware)
