emu13_library(emu13_base emu13_host PNG::PNG ZLIB::ZLIB m)
