warplens_library(load SOURCES Kernel.cpp LaunchLimits.cpp Load.cpp
    LINK utf8cpp warplens_execution warplens_sketch warplens_source)
