emu13_tests(emu13 PkgConfig::GLIB)

file(GLOB files CONFIGURE_DEPENDS test_*.asm)
add_test(NAME guest_asm COMMAND emu13_cli test ${files})
