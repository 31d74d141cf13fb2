emu13_tests(emu13)

add_executable(example_routines ${PROJECT_SOURCE_DIR}/docs/examples/test_routines.c)
target_link_libraries(example_routines PRIVATE emu13 PkgConfig::CMOCKA)
add_test(NAME library_example COMMAND example_routines WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_test(NAME library_exports
         COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:emu13> -P
                 ${CMAKE_CURRENT_SOURCE_DIR}/Exports.cmake)
