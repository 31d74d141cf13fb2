emu13_tests(emu13_inspect)
