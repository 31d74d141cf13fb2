emu13_library(emu13_host PkgConfig::GLIB)
