cmake_minimum_required(VERSION 3.22)
project(nodefit VERSION 0.3.0 LANGUAGES CXX)

option(NODEFIT_WERROR "Treat the compiler's warnings about the program as errors" OFF)
option(NODEFIT_SANITIZE "Build for ASan, UBSan and libFuzzer; needs Clang" OFF)
option(NODEFIT_UNITY "Compile each folder as one unit" ON)
option(BUILD_TESTING "Build the tests and the benchmark" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Svg PrintSupport)
find_package(yaml-cpp REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp) # Before 0.8 the target has no namespace.
    add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)
find_package(ZLIB REQUIRED)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(QT_RESTRICTED_CAST_FROM_ASCII QT_NO_CAST_TO_ASCII NODEFIT_VERSION="${PROJECT_VERSION}")
# The classic policy must round as Python does, so a multiplication and an addition may not be fused.
add_compile_options(-ffp-contract=off)
# Libraries and programs need the same flags to share a precompiled header.
add_compile_options(-fPIC $<$<CONFIG:Release>:-O2>)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Without this setting, ccache passes over every file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
    add_compile_options("$<$<CXX_COMPILER_ID:Clang,AppleClang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

add_compile_definitions($<$<OR:$<CONFIG:Debug>,$<BOOL:${NODEFIT_SANITIZE}>>:_GLIBCXX_ASSERTIONS>)
if(NODEFIT_SANITIZE)
    add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
endif()

function(nodefit_warnings target)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
                           $<$<BOOL:${NODEFIT_WERROR}>:-Werror>)
    # Clang blames us for a deprecated call inside libstdc++ 12's stable_sort.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endfunction()

# Compiles each folder as one unit, since most of the compiler's time goes on the templates that its files share. So their
# file-local names must differ.
function(nodefit_unity target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${NODEFIT_UNITY} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME unit)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${unit}")
    endforeach()
endfunction()

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
include(cmake/packaging.cmake)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
