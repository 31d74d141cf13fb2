emu13_tests(emu13_source)
