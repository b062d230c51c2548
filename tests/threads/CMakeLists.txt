# The system's oneTBB and Qt are not built with ThreadSanitizer, so it cannot see how they hand work from thread to
# thread. These objects tell it, in every program that analyses or has a window. They are not built with it either.
add_library(warplens_tbb_order OBJECT TbbOrder.cpp)
target_link_libraries(warplens_tbb_order PRIVATE TBB::tbb)
target_link_libraries(warplens_analysis INTERFACE $<TARGET_OBJECTS:warplens_tbb_order>)

add_library(warplens_qt_order OBJECT QtOrder.cpp)
target_link_libraries(warplens_qt_order PRIVATE Qt6::Core)
target_link_libraries(warplens_window INTERFACE $<TARGET_OBJECTS:warplens_qt_order>)

set_target_properties(warplens_tbb_order warplens_qt_order PROPERTIES CXX_VISIBILITY_PRESET hidden)

warplens_test(PlantedRacesTest WINDOW LINK warplens_window)
