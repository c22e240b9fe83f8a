file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(nodefit_ui STATIC ${sources})
target_link_libraries(nodefit_ui PUBLIC nodefit_core Qt6::Widgets Qt6::Svg Qt6::PrintSupport)
target_precompile_headers(nodefit_ui PRIVATE <QtWidgets>)
nodefit_warnings(nodefit_ui)

set(resource_dir ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resources CONFIGURE_DEPENDS ${resource_dir}/examples/* ${resource_dir}/icons/*.svg)
qt_add_resources(nodefit_ui resources PREFIX / BASE ${resource_dir} FILES ${resources})
