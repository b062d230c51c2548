warplens_precompile(cli HEADERS <CLI/CLI.hpp> LINK CLI11::CLI11)

add_executable(warplens-cli
    AnalyzeCommand.cpp
    Command.cpp
    CompareCommand.cpp
    Console.cpp
    DeviceCommands.cpp
    EmitCommand.cpp
    FixCommand.cpp
    Formats.cpp
    GpusCommand.cpp
    LessonCommand.cpp
    MeasureCommand.cpp
    ProgressBar.cpp
    Sampling.cpp
    SweepCommand.cpp
    main.cpp)
warplens_configure(warplens-cli cli warplens_compile warplens_gpu warplens_recorded_times warplens_report CLI11::CLI11)
target_compile_definitions(warplens-cli PRIVATE WARPLENS_VERSION="${PROJECT_VERSION}")
