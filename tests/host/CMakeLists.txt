get_property(objects GLOBAL PROPERTY EMU13_PORTABLE_OBJECTS)
add_test(NAME host_portable
         COMMAND ${CMAKE_COMMAND} -DCC=${CMAKE_C_COMPILER} -DNM=${CMAKE_NM} "-DOBJECTS=${objects}"
                 -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/Portable.cmake)

# A part finds a header from below it, and none from above or beside it.
function(test_reach part below above)
  set(flags "-I$<JOIN:$<TARGET_PROPERTY:emu13_${part},INCLUDE_DIRECTORIES>,;-I>")
  add_test(NAME host_reach_of_${part} COMMAND_EXPAND_LISTS
           COMMAND ${CMAKE_C_COMPILER} "${flags}" -fsyntax-only -xc /dev/null
                   -include ${below} -include ${above})
  set_tests_properties(host_reach_of_${part} PROPERTIES
                       PASS_REGULAR_EXPRESSION "${above}(: No such file|' file not found)")
endfunction()
test_reach(cpu cpu/cpu.h vga/vga.h)
test_reach(machine cpu/cpu.h emu/source/source.h)
test_reach(target emu/machine/machine.h emu/tools/debug/past.h)
test_reach(tool_time emu/target/target.h emu/tools/profile/profile.h)
test_reach(tool_debug emu/target/target.h emu/front/window/player.h)

file(CONFIGURE OUTPUT LinkUpwards.cmake CONTENT [[
cmake_minimum_required(VERSION 3.21)
include(@PROJECT_SOURCE_DIR@/tools/cmake/Modules.cmake)
emu13_layer(emu13_machine emu13_target)
]] @ONLY)
add_test(NAME host_link_upwards COMMAND ${CMAKE_COMMAND} -P LinkUpwards.cmake)
set_tests_properties(host_link_upwards PROPERTIES PASS_REGULAR_EXPRESSION "may not depend on")

# A file of the command line that missed cli.h would print control characters as they are.
add_test(NAME host_printing COMMAND ${CMAKE_NM} -A -u $<TARGET_OBJECTS:emu13_cli> COMMAND_EXPAND_LISTS)
set_tests_properties(host_printing PROPERTIES FAIL_REGULAR_EXPRESSION " U (__)?(v?printf|puts)")
