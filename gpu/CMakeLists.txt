# Nothing here needs CUDA to build: its libraries are loaded when first used.
warplens_library(shared_library SOURCES SharedLibrary.cpp LINK ${CMAKE_DL_LIBS})
add_subdirectory(compile)
