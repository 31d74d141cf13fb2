emu13_tests(emu13_cpu PkgConfig::GLIB m)

# The coprocessor once more, as it is built where long double is not the 80-bit format.
file(GLOB x87_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cpu/x87/*.c)
add_executable(test_host_cpu_x87_portable test_x87.c host.c ${x87_sources})
target_compile_definitions(test_host_cpu_x87_portable PRIVATE X87_NATIVE=0)
target_link_libraries(test_host_cpu_x87_portable PRIVATE emu13_testing PkgConfig::GLIB m)
set_target_properties(test_host_cpu_x87_portable PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_test(NAME host_cpu_x87_portable COMMAND test_host_cpu_x87_portable)
