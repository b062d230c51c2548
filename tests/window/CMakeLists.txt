warplens_library(window_driver PCH window SOURCES WindowDriver.cpp LINK warplens_window Qt6::Test)
