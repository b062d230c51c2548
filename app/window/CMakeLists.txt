warplens_library(window PCH window
    SOURCES
        MainWindow.cpp
        builder/Pattern.cpp builder/PatternBuilder.cpp
        comparison/ComparisonDialog.cpp comparison/ComparisonModel.cpp
        editor/Editor.cpp editor/Highlighter.cpp editor/LineVerdicts.cpp editor/Underlines.cpp
        frame/Features.cpp frame/FileCommands.cpp frame/Menus.cpp
        measure/ChildProcess.cpp measure/MeasureButton.cpp measure/MeasureCommands.cpp measure/MeasuredPanel.cpp
        measure/MeasureSettings.cpp measure/Measuring.cpp measure/ReadingChart.cpp measure/Timings.cpp
        kernel/ArgumentForm.cpp kernel/CompiledMode.cpp kernel/KernelPanel.cpp kernel/PtxPanel.cpp
        model/Document.cpp model/Examples.cpp model/Focus.cpp model/Job.cpp model/Padding.cpp model/Result.cpp
        model/Selection.cpp model/Session.cpp model/TextFile.cpp
        panels/AccessDelegate.cpp panels/AccessModel.cpp panels/AccessesPanel.cpp panels/DataChoices.cpp
        panels/FindingsPanel.cpp panels/GpuButton.cpp panels/LaunchBar.cpp panels/LaunchLimits.cpp panels/Notices.cpp
        panels/ParametersPanel.cpp panels/StatusLine.cpp panels/Stepper.cpp panels/VerdictPanel.cpp
        pasting/MentionNotices.cpp pasting/Pasting.cpp
        theme/FlatStyle.cpp theme/Painting.cpp theme/Theme.cpp
        views/ArrayPicture.cpp views/BanksPicture.cpp views/Bubble.cpp views/Cell.cpp views/GridLayout.cpp
        views/GridView.cpp views/Legend.cpp views/Picture.cpp views/PicturePainter.cpp views/SegmentsPicture.cpp
        views/Stage.cpp views/ThreadsPicture.cpp
        widgets/Controls.cpp widgets/FlowLayout.cpp widgets/NoticeList.cpp widgets/NumberBox.cpp
        widgets/PanelColumn.cpp widgets/Pill.cpp widgets/Remark.cpp widgets/Section.cpp widgets/ValueSlider.cpp
    LINK warplens_analysis warplens_compile warplens_emit warplens_load Qt6::Charts Qt6::Widgets)

set(examples_folder ${PROJECT_SOURCE_DIR}/resources/examples)
include(${examples_folder}/examples.cmake)
qt_add_resources(warplens_window examples PREFIX /examples BASE ${examples_folder} FILES ${examples})

add_executable(warplens WIN32 main.cpp)
warplens_configure(warplens window warplens_window)
target_compile_definitions(warplens PRIVATE WARPLENS_VERSION="${PROJECT_VERSION}")
