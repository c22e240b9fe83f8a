find_package(Qt6 REQUIRED COMPONENTS Test)
set(PYTHON python3 CACHE STRING "A Python with PyYAML, for the tests of the command line")

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${sources})
target_link_libraries(test_support PUBLIC nodefit_core Qt6::Test)
target_compile_definitions(test_support PUBLIC TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data/"
                                               EXAMPLES="${PROJECT_SOURCE_DIR}/resources/examples/"
                                               SANITIZED=$<BOOL:${NODEFIT_SANITIZE}>)
# The tests spend their time in the libraries, so optimising their own code would only slow the build.
target_compile_options(test_support PRIVATE $<$<CONFIG:Release>:-O0>)

# One program for each library, since linking is slow. CTest runs each tst_*.cpp in it as a test of its own.
function(nodefit_test_program folder library)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_executable(${folder}-tests ${sources})
    target_link_libraries(${folder}-tests PRIVATE ${library} test_support)
    target_compile_options(${folder}-tests PRIVATE $<$<CONFIG:Release>:-O0>)
    target_precompile_headers(${folder}-tests PRIVATE <QtTest> ${ARGN})
    set_target_properties(${folder}-tests PROPERTIES AUTOMOC ON)
    nodefit_unity(${folder}-tests)
    list(FILTER sources INCLUDE REGEX "/tst_[^/]*$")
    foreach(source IN LISTS sources)
        get_filename_component(suite ${source} NAME_WE)
        add_test(NAME ${folder}/${suite} COMMAND ${folder}-tests ${suite})
    endforeach()
endfunction()

nodefit_test_program(core nodefit_core)
nodefit_test_program(ui nodefit_ui <QtWidgets>)

add_test(NAME cli COMMAND ${PYTHON} -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR}/cli -t ${PROJECT_SOURCE_DIR})
set_tests_properties(cli PROPERTIES ENVIRONMENT NODEFIT=$<TARGET_FILE:nodefit>)

add_executable(placements EXCLUDE_FROM_ALL conformance/placements.cpp)
target_link_libraries(placements PRIVATE nodefit_core)

add_executable(fuzz EXCLUDE_FROM_ALL fuzz/main.cpp)
target_link_libraries(fuzz PRIVATE test_support)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)

file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp bench/*.h)
add_executable(bench EXCLUDE_FROM_ALL ${sources})
target_link_libraries(bench PRIVATE nodefit_ui test_support)
target_precompile_headers(bench REUSE_FROM nodefit_ui)
add_dependencies(bench nodefit)

add_executable(screenshots EXCLUDE_FROM_ALL screenshots/main.cpp ui/user.cpp)
target_link_libraries(screenshots PRIVATE nodefit_ui test_support)
