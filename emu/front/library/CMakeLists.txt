# Only what emu13.h declares is exported: everything else is built with hidden visibility.
add_library(emu13 SHARED emu13.c profile.c)
target_link_libraries(emu13 PRIVATE emu13_tool_profile)
set_property(GLOBAL APPEND PROPERTY EMU13_PORTABLE_OBJECTS $<TARGET_OBJECTS:emu13>)
target_link_options(emu13 PRIVATE LINKER:--as-needed)
target_include_directories(emu13 PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/emu/include>)
set_target_properties(emu13 PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                                       PUBLIC_HEADER ${PROJECT_SOURCE_DIR}/emu/include/emu13.h)
