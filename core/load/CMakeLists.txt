warplens_library(load SOURCES Load.cpp LaunchLimits.cpp LINK utf8cpp warplens_execution warplens_sketch warplens_source)
