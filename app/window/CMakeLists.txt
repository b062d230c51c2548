warplens_library(window PCH window
    SOURCES
        MainWindow.cpp
        builder/Pattern.cpp builder/PatternBuilder.cpp
        comparison/ComparisonDialog.cpp comparison/ComparisonModel.cpp
        completion/Completer.cpp completion/Suggestions.cpp
        editor/Editor.cpp editor/Highlighter.cpp editor/LineVerdicts.cpp editor/Underlines.cpp
        export/ExportCommand.cpp export/ExportMenus.cpp export/ExportOptions.cpp export/Exports.cpp export/Figure.cpp
        export/GridSheet.cpp export/Sheet.cpp
        fixes/BaselinePanel.cpp fixes/BitsDiagram.cpp fixes/FixCard.cpp fixes/FixesFeature.cpp fixes/FixesPanel.cpp
        fixes/LayoutExplorer.cpp fixes/Reviewer.cpp fixes/SweepPanel.cpp fixes/Variant.cpp
        fixes/WritersPicture.cpp
        frame/Arguments.cpp frame/Features.cpp frame/FileCommands.cpp frame/Menus.cpp
        gallery/CardDelegate.cpp gallery/Gallery.cpp gallery/GalleryModel.cpp gallery/Welcome.cpp
        help/HelpWindow.cpp help/Manual.cpp help/Typesetting.cpp
        lessons/LessonCard.cpp lessons/LessonFile.cpp lessons/LessonPage.cpp lessons/LessonRun.cpp
        lessons/LessonWindow.cpp lessons/ProseLabel.cpp lessons/QuestionPage.cpp lessons/TaskBox.cpp
        lessons/TimingPanel.cpp
        measure/ChildProcess.cpp measure/CostChart.cpp measure/MeasureButton.cpp measure/MeasureCommands.cpp
        measure/MeasuredPanel.cpp measure/MeasureSettings.cpp measure/Measuring.cpp measure/ReadingChart.cpp
        measure/Timings.cpp
        kernel/ArgumentForm.cpp kernel/CompiledMode.cpp kernel/KernelPanel.cpp kernel/PtxPanel.cpp
        model/Anticipation.cpp model/Document.cpp model/Examples.cpp model/FirstLook.cpp model/Focus.cpp model/Job.cpp
        model/Padding.cpp model/Result.cpp model/Selection.cpp model/Session.cpp model/TextFile.cpp
        panels/AccessDelegate.cpp panels/AccessModel.cpp panels/AccessesPanel.cpp panels/DataChoices.cpp
        panels/FindingsPanel.cpp panels/GpuButton.cpp panels/LaunchBar.cpp panels/LaunchLimits.cpp panels/Notices.cpp
        panels/ParametersPanel.cpp panels/StatusLine.cpp panels/Stepper.cpp panels/VerdictPanel.cpp
        pasting/MentionNotices.cpp pasting/Pasting.cpp
        presentation/CodeView.cpp presentation/Excerpt.cpp presentation/Playback.cpp presentation/Presentation.cpp
        presentation/Slide.cpp
        safety/Draft.cpp safety/Recovery.cpp safety/Reloader.cpp
        theme/FlatStyle.cpp theme/Painting.cpp theme/Theme.cpp
        views/Arrangement.cpp views/ArrayPicture.cpp views/BanksPicture.cpp views/Bubble.cpp views/Cell.cpp
        views/CellPainter.cpp views/GridLayout.cpp views/GridView.cpp views/Legend.cpp views/Picture.cpp
        views/PicturePainter.cpp views/SegmentsPicture.cpp views/Stage.cpp views/ThreadsPicture.cpp
        widgets/Controls.cpp widgets/FlowLayout.cpp widgets/NoticeList.cpp widgets/NumberBox.cpp
        widgets/PanelColumn.cpp widgets/Pill.cpp widgets/Remark.cpp widgets/Section.cpp widgets/ValueSlider.cpp
    LINK warplens_analysis warplens_compile warplens_emit warplens_fixes warplens_load warplens_recorded_times
        warplens_report Qt6::Charts Qt6::Svg Qt6::Widgets)

set(examples_folder ${PROJECT_SOURCE_DIR}/resources/examples)
include(${examples_folder}/examples.cmake)
qt_add_resources(warplens_window examples PREFIX /examples BASE ${examples_folder} FILES ${examples})

set(lessons_folder ${PROJECT_SOURCE_DIR}/resources/lessons)
include(${lessons_folder}/lessons.cmake)
qt_add_resources(warplens_window lessons PREFIX /lessons BASE ${lessons_folder} FILES ${lessons})

file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
qt_add_resources(warplens_window manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR}/docs FILES ${manual})
qt_add_resources(warplens_window icons BASE ${PROJECT_SOURCE_DIR}/resources PREFIX /
    FILES ${PROJECT_SOURCE_DIR}/resources/icons/warplens.svg)

add_subdirectory(desktop)

add_executable(warplens WIN32 main.cpp)
warplens_configure(warplens window warplens_desktop warplens_window)
target_compile_definitions(warplens PRIVATE WARPLENS_VERSION="${PROJECT_VERSION}")
