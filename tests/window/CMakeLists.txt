warplens_library(window_driver PCH window SOURCES WindowDriver.cpp LINK warplens_window Qt6::Test)

warplens_test(ClosingTest WINDOW LINK warplens_window_driver warplens_compiled_support)
warplens_test(CompiledModeTest WINDOW LINK warplens_window_driver warplens_compiled_support)
warplens_test(ExamplesTest WINDOW LINK warplens_window_driver)
warplens_test(FilesTest WINDOW LINK warplens_window_driver)
warplens_test(FixesWindowTest WINDOW LINK warplens_window_driver)
warplens_test(FollowingTest WINDOW LINK warplens_window_driver)
warplens_test(PostsTest WINDOW LINK warplens_window_driver)
warplens_test(TeachingTest WINDOW LINK warplens_window_driver)
warplens_test(WindowTest WINDOW LINK warplens_window_driver)
warplens_test(HelpTest WINDOW LINK warplens_window_driver)
warplens_test(SafetyTest WINDOW LINK warplens_window_driver)

warplens_test(RandomActionsTest WINDOW SOURCES Monkey.cpp Transcript.cpp LINK warplens_window_driver warplens_test_gpu)
add_dependencies(RandomActionsTest warplens-cli)

warplens_test(ExportTest WINDOW LINK warplens_window_driver)
target_compile_definitions(ExportTest PRIVATE WARPLENS_WINDOW="$<TARGET_FILE:warplens>"
    WARPLENS_BINARY_DIR="${PROJECT_BINARY_DIR}" WARPLENS_CMAKE="${CMAKE_COMMAND}")
add_dependencies(ExportTest warplens warplens-cli)

if(LINUX)
    find_package(Qt6 REQUIRED COMPONENTS DBus)
    warplens_test(DesktopTest WINDOW LINK warplens_desktop warplens_window_driver)
endif()
