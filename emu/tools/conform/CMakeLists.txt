emu13_library(emu13_tool_conform emu13_target ZLIB::ZLIB)
