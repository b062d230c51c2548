warplens_library(window_driver PCH window SOURCES WindowDriver.cpp LINK warplens_window Qt6::Test)

warplens_test(CompiledModeTest WINDOW LINK warplens_window_driver warplens_compiled_support)
warplens_test(ExamplesTest WINDOW LINK warplens_window_driver)
warplens_test(FilesTest WINDOW LINK warplens_window_driver)
warplens_test(PostsTest WINDOW LINK warplens_window_driver)
warplens_test(RandomActionsTest WINDOW LINK warplens_window_driver)
warplens_test(TeachingTest WINDOW LINK warplens_window_driver)
warplens_test(WindowTest WINDOW LINK warplens_window_driver)
