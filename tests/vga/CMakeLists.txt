emu13_tests(emu13_vga PkgConfig::GLIB)
