emu13_library(emu13_machine emu13_cpu emu13_vga emu13_bios emu13_base m)
