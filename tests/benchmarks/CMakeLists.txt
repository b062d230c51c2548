add_executable(FixBenchmark FixBenchmark.cpp)
warplens_configure(FixBenchmark core benchmark::benchmark)
target_compile_definitions(FixBenchmark
    PRIVATE WARPLENS_CLI="$<TARGET_FILE:warplens-cli>" WARPLENS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(FixBenchmark warplens-cli)

if(WARPLENS_WINDOW)
    add_executable(WindowBenchmark WindowBenchmark.cpp)
    warplens_configure(WindowBenchmark window warplens_window_driver benchmark::benchmark)
    target_compile_definitions(WindowBenchmark PRIVATE WARPLENS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

    add_executable(FeaturesBenchmark FeaturesBenchmark.cpp)
    warplens_configure(FeaturesBenchmark window warplens_window_driver benchmark::benchmark)
    target_compile_definitions(FeaturesBenchmark PRIVATE WARPLENS_WINDOW="$<TARGET_FILE:warplens>")
    add_dependencies(FeaturesBenchmark warplens)
endif()

add_executable(CompiledBenchmark CompiledBenchmark.cpp)
warplens_configure(CompiledBenchmark core warplens_compiled_support benchmark::benchmark)
target_compile_definitions(CompiledBenchmark PRIVATE WARPLENS_CLI="$<TARGET_FILE:warplens-cli>")
add_dependencies(CompiledBenchmark warplens-cli)

add_executable(SketchBenchmark SketchBenchmark.cpp)
warplens_configure(SketchBenchmark core warplens_load benchmark::benchmark)

add_executable(NativeBaseline NativeBaseline.cpp)
warplens_configure(NativeBaseline core)

get_directory_property(programs BUILDSYSTEM_TARGETS)
add_custom_target(benchmarks)
add_dependencies(benchmarks ${programs})
