emu13_library(emu13_capture emu13_machine emu13_base GIF::GIF)
