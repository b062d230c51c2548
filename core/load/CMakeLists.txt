warplens_library(load SOURCES Load.cpp LaunchLimits.cpp LINK warplens_execution warplens_sketch warplens_source)
