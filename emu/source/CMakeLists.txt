find_package(Zydis 4 NAMES zydis Zydis REQUIRED)
emu13_library(emu13_source emu13_base emu13_guest_lib Zydis::Zydis)
