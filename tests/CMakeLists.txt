pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka>=1.1.5)
add_compile_definitions(${EMU13_POSIX})

# Tests may look into any part.
add_library(emu13_testing INTERFACE)
target_include_directories(emu13_testing INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(emu13_testing INTERFACE PkgConfig::CMOCKA)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
