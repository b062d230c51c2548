warplens_library(test_support SOURCES MeasuredRequests.cpp Sketches.cpp LINK warplens_analysis)
target_compile_definitions(warplens_test_support PRIVATE WARPLENS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
