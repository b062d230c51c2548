warplens_library(report
    SOURCES
        ComparisonReport.cpp Csv.cpp FixJsonReport.cpp FixTextReport.cpp GpuReport.cpp JsonReport.cpp Markdown.cpp
        SweepReport.cpp Terminal.cpp TextReport.cpp
    LINK warplens_fixes nlohmann_json::nlohmann_json)
