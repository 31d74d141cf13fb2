pkg_check_modules(SDL2_IMAGE REQUIRED IMPORTED_TARGET SDL2_image>=2.6)
find_package(GIF REQUIRED)
emu13_library(emu13_tool_sprite emu13_target PkgConfig::SDL2_IMAGE GIF::GIF)
