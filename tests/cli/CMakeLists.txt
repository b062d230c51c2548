warplens_library(test_cli PCH test SOURCES Cli.cpp LINK warplens_test_support Qt6::Test)
target_compile_definitions(warplens_test_cli PRIVATE WARPLENS_CLI="$<TARGET_FILE:warplens-cli>")
add_dependencies(warplens_test_cli warplens-cli)

warplens_test(AnalyzeTest LINK warplens_test_cli)
warplens_test(CasesTest LINK warplens_test_cli)
warplens_test(FixCommandTest LINK warplens_test_cli)
warplens_test(FormatsTest LINK warplens_test_cli warplens_report)
