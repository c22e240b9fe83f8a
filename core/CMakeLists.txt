file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(nodefit_core STATIC ${sources})
target_include_directories(nodefit_core SYSTEM PRIVATE ${CSV_INCLUDE_DIR} ${DTL_INCLUDE_DIR} ${RAPIDJSON_INCLUDE_DIR})
target_link_libraries(nodefit_core PUBLIC Qt6::Core PRIVATE yaml-cpp::yaml-cpp ${CSV_LIBRARY} ZLIB::ZLIB)
# What most folders include. All of QtCore would take half as long again.
target_precompile_headers(nodefit_core PRIVATE <QFileInfo> <QJsonArray> <QJsonObject> <QRegularExpression> <QSet> <set>
                          fit/evaluation.h formats/files.h model/edits.h planfile/fields.h units/display.h)
target_compile_options(nodefit_core PRIVATE $<$<BOOL:${NODEFIT_SANITIZE}>:-fsanitize=fuzzer-no-link>)
# RapidJSON 1.1 adds to a null pointer to learn that its stack must grow.
set_source_files_properties(formats/jsonrecords.cpp PROPERTIES
                            COMPILE_OPTIONS $<$<BOOL:${NODEFIT_SANITIZE}>:-fno-sanitize=pointer-overflow>)
# Before 1.21, dtl has a mistake in a function that nothing calls, and Clang 19 would look at it.
set_source_files_properties(formats/linediff.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS
                            "$<$<CXX_COMPILER_ID:Clang,AppleClang>:-fdelayed-template-parsing;-w>")
nodefit_warnings(nodefit_core)
nodefit_unity(nodefit_core)

qt_add_resources(nodefit_core catalogue PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources OPTIONS --no-compress
                 FILES ${PROJECT_SOURCE_DIR}/resources/catalogue/instances.csv
                       ${PROJECT_SOURCE_DIR}/resources/catalogue/prices.csv
                       ${PROJECT_SOURCE_DIR}/resources/catalogue/disks.csv)
