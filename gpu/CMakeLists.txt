# Nothing here needs CUDA to build: its libraries are loaded when first used.
warplens_library(shared_library SOURCES SharedLibrary.cpp LINK ${CMAKE_DL_LIBS})
add_subdirectory(compile)

# What a measurement is, and how it is saved and compared. The window links this, and never the driver.
warplens_library(measurement
    SOURCES measurement/Batch.cpp measurement/Captions.cpp measurement/Reading.cpp measurement/Fingerprint.cpp
        measurement/Json.cpp measurement/Means.cpp measurement/MemoryInstruction.cpp
        measurement/Pattern.cpp measurement/Recording.cpp measurement/Safety.cpp measurement/Sample.cpp
    LINK warplens_analysis nlohmann_json::nlohmann_json)

warplens_library(recorded_times SOURCES measurement/RecordedTimes.cpp LINK warplens_lessons warplens_measurement)

warplens_library(emit
    SOURCES emit/Address.cpp emit/Body.cpp emit/ControlFlow.cpp emit/DataCode.cpp emit/Expression.cpp emit/Helpers.cpp
        emit/Indices.cpp emit/KernelCode.cpp emit/LaunchPlan.cpp emit/Names.cpp emit/ProgramCode.cpp
        emit/Statement.cpp emit/Transfers.cpp emit/Usage.cpp emit/Variables.cpp
    LINK warplens_measurement)

warplens_library(gpu
    SOURCES MeasurementReport.cpp Measurer.cpp WholeKernel.cpp driver/Context.cpp driver/Driver.cpp
        replay/ReplayCode.cpp replay/Replayer.cpp replay/Tiling.cpp
    LINK warplens_emit warplens_nvrtc warplens_report warplens_shared_library Threads::Threads)
