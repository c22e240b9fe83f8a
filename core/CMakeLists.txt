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
nodefit_warnings(nodefit_core)
nodefit_unit(nodefit_core output OPTIMISATION -Og FOLDERS export present)
nodefit_unit(nodefit_core input OPTIMISATION -Og FOLDERS hub import yarn)
nodefit_unit(nodefit_core planfile OPTIMISATION -Og FOLDERS planfile)
nodefit_unit(nodefit_core model FOLDERS base catalogue kube model nomad spark units)
nodefit_unit(nodefit_core fit FOLDERS checks fit workloads)
nodefit_unit(nodefit_core scheduler FOLDERS scheduler simulation)
nodefit_unit(nodefit_core planning FOLDERS menu planning)
nodefit_unit(nodefit_core formats OPTIMISATION -O1 FOLDERS formats history usage)

qt_add_resources(nodefit_core catalogue PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources OPTIONS --no-compress
                 FILES ${PROJECT_SOURCE_DIR}/resources/catalogue/instances.csv
                       ${PROJECT_SOURCE_DIR}/resources/catalogue/prices.csv
                       ${PROJECT_SOURCE_DIR}/resources/catalogue/disks.csv)
