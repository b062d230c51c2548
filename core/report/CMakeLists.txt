warplens_library(report
    SOURCES ComparisonReport.cpp GpuReport.cpp JsonReport.cpp Terminal.cpp TextReport.cpp
    LINK warplens_analysis nlohmann_json::nlohmann_json)
