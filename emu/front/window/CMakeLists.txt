pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2>=2.0.18)
emu13_library(emu13_window emu13_capture emu13_machine PkgConfig::SDL2)
