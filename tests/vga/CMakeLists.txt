emu13_tests(emu13_vga PkgConfig::GLIB)

# For tools/bench/suites/vga.py.
add_executable(run_frames bench/run_frames.c)
target_link_libraries(run_frames PRIVATE emu13_machine)
