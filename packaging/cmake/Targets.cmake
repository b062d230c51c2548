# The options that every target shares, and the functions that declare targets with them.

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(WARPLENS_CCACHE ccache)
if(WARPLENS_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # ccache accepts precompiled headers only with this sloppiness; base_dir lets checkouts share one cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${WARPLENS_CCACHE})
endif()

add_library(warplens_options INTERFACE)
target_include_directories(warplens_options INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(warplens_options INTERFACE fmt::fmt)
if(MSVC)
    target_compile_options(warplens_options INTERFACE /W4 /utf-8 /bigobj /DNOMINMAX)
else()
    # Designated initialisers leave members at their defaults on purpose.
    target_compile_options(warplens_options INTERFACE -fPIC -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
    # Qt needs -fPIC, under which GCC would inline no function that another library could replace.
    target_compile_options(warplens_options INTERFACE -fno-semantic-interposition)
endif()
if(WARPLENS_SANITIZE)
    target_compile_options(warplens_options INTERFACE -fsanitize=${WARPLENS_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(warplens_options INTERFACE -fsanitize=${WARPLENS_SANITIZE})
endif()

# A precompiled header that other targets reuse by its name.
function(warplens_precompile name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LINK")
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled/${name}.cpp CONTENT "")
    add_library(warplens_pch_${name} OBJECT ${PROJECT_BINARY_DIR}/precompiled/${name}.cpp)
    target_link_libraries(warplens_pch_${name} PRIVATE warplens_options ${arg_LINK})
    target_precompile_headers(warplens_pch_${name} PRIVATE <algorithm> <array> <bit> <bitset> <chrono> <cmath>
        <expected> <filesystem> <functional> <map> <memory> <numeric> <optional> <set> <span> <stop_token> <string>
        <unordered_map> <variant> <vector> <fmt/format.h> ${arg_HEADERS})
endfunction()

# The engine is optimised in every build: the tests run whole launches through it. Its loops over lanes should be
# vectorised and unrolled, but not the code around them, where a vector load of freshly stored fields stalls.
add_library(warplens_optimised INTERFACE)
target_compile_options(warplens_optimised INTERFACE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O2 -U_GLIBCXX_ASSERTIONS>
    $<$<CXX_COMPILER_ID:GNU>:-fno-math-errno -fvect-cost-model=dynamic -fpeel-loops -fno-tree-slp-vectorize>)

warplens_precompile(core)
warplens_precompile(engine LINK warplens_optimised)
if(WARPLENS_WINDOW)
    warplens_precompile(window HEADERS <QtWidgets> LINK Qt6::Widgets)
endif()

# Compiles a target's sources folder by folder, each as one file, so file-local names must be unique within a folder.
# Most of a small file's compile and lint time goes on the templates that it shares with its neighbours. With relative
# paths in those files, checkouts share a compiler cache.
function(warplens_join_sources target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP UNITY_BUILD_RELOCATABLE ON)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source NORMALIZE OUTPUT_VARIABLE path)
        cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        cmake_path(GET path PARENT_PATH folder)
        string(MAKE_C_IDENTIFIER ${folder} folder)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endforeach()
endfunction()

function(warplens_configure target pch)
    if(WARPLENS_JOIN_SOURCES)
        warplens_join_sources(${target})
    endif()
    target_link_libraries(${target} PUBLIC warplens_options ${ARGN})
    target_precompile_headers(${target} REUSE_FROM warplens_pch_${pch})
    if(pch STREQUAL "engine")
        target_link_libraries(${target} PRIVATE warplens_optimised)
    elseif(pch MATCHES "window|test")
        set_target_properties(${target} PROPERTIES AUTOMOC ON AUTORCC ON)
    endif()
endfunction()

# warplens_library(NAME [PCH core|engine|window] SOURCES ... LINK ...) declares the static library warplens_NAME.
function(warplens_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PCH" "SOURCES;LINK")
    if(NOT arg_PCH)
        set(arg_PCH core)
    endif()
    add_library(warplens_${name} STATIC ${arg_SOURCES})
    warplens_configure(warplens_${name} ${arg_PCH} ${arg_LINK})
endfunction()
