emu13_library(emu13_tool_sprite emu13_target GIF::GIF PkgConfig::SDL2)
