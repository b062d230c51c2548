# What `cmake --install` puts where, and the Debian package that CPack makes of it.

set(documents ${CMAKE_INSTALL_DATAROOTDIR}/doc/warplens)
set(programs warplens-cli)
if(WARPLENS_WINDOW)
    list(APPEND programs warplens)
endif()

install(TARGETS ${programs})
install(DIRECTORY resources/ DESTINATION ${CMAKE_INSTALL_DATADIR}/warplens PATTERN icons EXCLUDE PATTERN *.cmake EXCLUDE)
install(DIRECTORY docs DESTINATION ${documents})
install(FILES packaging/copyright DESTINATION ${documents})
install(FILES README.md CHANGELOG.md DESTINATION ${documents} OPTIONAL)

if(WIN32)
    foreach(program IN LISTS programs)
        target_sources(${program} PRIVATE ${PROJECT_SOURCE_DIR}/packaging/windows/utf8.manifest)
        # The parsers recurse, and Windows gives the main thread 1 MiB.
        target_link_options(${program} PRIVATE $<IF:$<BOOL:${MSVC}>,/STACK:16777216,-Wl$<COMMA>--stack$<COMMA>16777216>)
    endforeach()
endif()
if(UNIX)
    foreach(program IN LISTS programs)
        set(page ${PROJECT_BINARY_DIR}/man/${program}.1)
        configure_file(packaging/linux/${program}.1.in ${page} @ONLY)
        # The raw format stores no names, and refuses the default encoding for them.
        file(ARCHIVE_CREATE OUTPUT ${page}.gz PATHS ${page} FORMAT raw ENCODING OEM COMPRESSION GZip COMPRESSION_LEVEL 9)
        install(FILES ${page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    endforeach()
endif()
if(NOT LINUX)
    return()
endif()

# The packages keep their libraries in this folder. Unlike a RUNPATH, an RPATH also serves those libraries' own needs.
set_target_properties(${programs} PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/warplens" INSTALL_RPATH_USE_LINK_PATH ON)
set_property(TARGET ${programs} APPEND PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags)

if(WARPLENS_BUNDLE_RUNTIME)
    foreach(name libstdc++.so.6 libgcc_s.so.1)
        execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name} OUTPUT_VARIABLE library
            OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
        execute_process(COMMAND ${CMAKE_STRIP} --strip-unneeded -o ${PROJECT_BINARY_DIR}/${name} ${library}
            COMMAND_ERROR_IS_FATAL ANY)
        install(FILES ${PROJECT_BINARY_DIR}/${name} DESTINATION lib/warplens)
    endforeach()
endif()
if(WARPLENS_WINDOW)
    install(FILES packaging/linux/warplens.desktop DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications)
    install(FILES packaging/linux/warplens.xml DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/mime/packages)
    install(FILES resources/icons/warplens.svg DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps)
endif()
foreach(package libcli11-dev libutfcpp-dev nlohmann-json3-dev)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${documents}/third-party RENAME ${package} OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME warplens)
set(CPACK_PACKAGE_CONTACT "The WarpLens developers" CACHE STRING "The Maintainer field of the Debian package")
set(CPACK_PACKAGE_DESCRIPTION "WarpLens draws the bank conflicts and the coalescing of a CUDA kernel's memory
accesses, explains them and finds layouts that remove them. It needs no GPU.
It uses NVRTC and the NVIDIA driver if they are installed.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(WARPLENS_WINDOW)
    # What is loaded at run time, which dpkg-shlibdeps cannot see.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-inter, fonts-jetbrains-mono")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland")
endif()
include(CPack)
