warplens_library(sketch_cases SOURCES Cases.cpp LINK warplens_test_support)
target_compile_definitions(warplens_sketch_cases PRIVATE WARPLENS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

warplens_test(LanguageTest LINK warplens_sketch_cases)
