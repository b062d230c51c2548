warplens_library(analysis PCH engine
    SOURCES
        Analysis.cpp Comparison.cpp Coverage.cpp Explanation.cpp Findings.cpp Glimpse.cpp GlobalCauses.cpp
        Inspection.cpp Irregular.cpp Pattern.cpp Places.cpp RaceDetector.cpp SharedCauses.cpp Support.cpp Sweep.cpp
        Tally.cpp Totals.cpp Trace.cpp
    LINK warplens_load TBB::tbb)
