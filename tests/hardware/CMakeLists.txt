warplens_test(HardwareTest SOURCES ReferenceRules.cpp LINK warplens_test_support)

# The toolkit's calculator is a single header. Without it, the test skips.
find_path(WARPLENS_OCCUPANCY_INCLUDE cuda_occupancy.h HINTS ENV CUDA_PATH /usr/local/cuda PATH_SUFFIXES include)
warplens_test(OccupancyTest LINK warplens_hardware)
if(WARPLENS_OCCUPANCY_INCLUDE)
    target_include_directories(OccupancyTest SYSTEM PRIVATE ${WARPLENS_OCCUPANCY_INCLUDE})
endif()
