emu13_library(emu13_window emu13_capture emu13_machine PkgConfig::SDL2)
