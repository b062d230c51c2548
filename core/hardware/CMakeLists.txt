warplens_library(hardware PCH engine
    SOURCES Banks.cpp Basis.cpp Cost.cpp Gpu.cpp GpuNames.cpp Occupancy.cpp Schedule.cpp Transactions.cpp
    LINK warplens_base)
