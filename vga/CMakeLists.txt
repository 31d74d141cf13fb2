emu13_library(emu13_vga)
