warplens_library(nvrtc SOURCES Nvrtc.cpp Toolkit.cpp LINK warplens_base warplens_shared_library ${CMAKE_DL_LIBS})
