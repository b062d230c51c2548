warplens_library(nvrtc SOURCES Nvrtc.cpp Toolkit.cpp LINK warplens_base warplens_shared_library ${CMAKE_DL_LIBS})
warplens_library(compile
    SOURCES Cache.cpp CompilerLog.cpp FrontEnd.cpp KernelChoice.cpp PackedText.cpp Probes.cpp SettingsUse.cpp
        SourceFiles.cpp StandIns.cpp Unit.cpp
    LINK warplens_nvrtc warplens_outline warplens_ptx warplens_load)
