emu13_tests(emu13_capture)
