emu13_library(emu13_base PkgConfig::GLIB PNG::PNG m)
