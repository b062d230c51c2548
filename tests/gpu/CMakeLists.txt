add_library(warplens_mock_driver MODULE MockDriver.cpp)
target_link_libraries(warplens_mock_driver PRIVATE warplens_options)

warplens_library(test_gpu PCH test SOURCES Texts.cpp LINK warplens_test_support Qt6::Test)
target_compile_definitions(warplens_test_gpu
    PRIVATE WARPLENS_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    INTERFACE WARPLENS_MOCK_DRIVER="$<TARGET_FILE:warplens_mock_driver>")
add_dependencies(warplens_test_gpu warplens_mock_driver)

warplens_test(MeasurementTest LINK warplens_gpu warplens_test_support)
warplens_test(EmitTest LINK warplens_compile warplens_gpu warplens_test_gpu)
target_compile_definitions(EmitTest PRIVATE WARPLENS_CXX="${CMAKE_CXX_COMPILER}")
warplens_test(MeasureCommandTest LINK warplens_measurement warplens_test_cli warplens_test_gpu)
warplens_test(DeviceTest LINK warplens_gpu warplens_test_cli warplens_test_gpu)

if(WARPLENS_WINDOW)
    add_executable(warplens_mock_child MockChild.cpp)
    target_link_libraries(warplens_mock_child PRIVATE warplens_options)
    warplens_test(OverlayTest WINDOW LINK warplens_window_driver warplens_test_gpu Qt6::Charts)
    target_compile_definitions(OverlayTest PRIVATE WARPLENS_MOCK_CHILD="$<TARGET_FILE:warplens_mock_child>")
    add_dependencies(OverlayTest warplens_mock_child warplens-cli)
endif()
