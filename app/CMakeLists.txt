file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(nodefit ${sources})
target_link_libraries(nodefit PRIVATE nodefit_ui)
target_precompile_headers(nodefit REUSE_FROM nodefit_ui)
nodefit_warnings(nodefit)
# Each library and each exported symbol slows the start. But ASan's allocator must be seen by the shared libraries.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT NODEFIT_SANITIZE)
    target_link_options(nodefit PRIVATE LINKER:--as-needed LINKER:--exclude-libs,ALL)
endif()
