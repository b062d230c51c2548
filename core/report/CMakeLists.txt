warplens_library(report
    SOURCES
        ComparisonReport.cpp FixJsonReport.cpp FixTextReport.cpp GpuReport.cpp JsonReport.cpp SweepReport.cpp
        Terminal.cpp TextReport.cpp
    LINK warplens_fixes nlohmann_json::nlohmann_json)
