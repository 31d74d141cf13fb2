add_library(emu13_guest STATIC guest.c)
target_link_libraries(emu13_guest PUBLIC emu13_target emu13_testing)
