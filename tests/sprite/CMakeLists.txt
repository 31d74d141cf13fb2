emu13_tests(emu13_sprite)
