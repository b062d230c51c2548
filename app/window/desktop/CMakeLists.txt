warplens_library(desktop PCH window SOURCES Assets.cpp SystemScheme.cpp ThemeChoice.cpp Zoom.cpp LINK warplens_window)

# From 6.10 on, Qt's private headers are a package of their own.
if(NOT TARGET Qt6::GuiPrivate)
    find_package(Qt6 REQUIRED COMPONENTS GuiPrivate)
endif()
target_link_libraries(warplens_desktop PRIVATE Qt6::GuiPrivate)

if(UNIX AND NOT APPLE)
    find_package(Qt6 REQUIRED COMPONENTS DBus)
    target_link_libraries(warplens_desktop PUBLIC Qt6::DBus)
endif()
