if(TARGET emu13_machine)
  emu13_library(emu13_inspect emu13_machine emu13_source PkgConfig::JANSSON ZLIB::ZLIB)
endif()
