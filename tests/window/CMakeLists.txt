if(TARGET emu13_window)
  emu13_tests(emu13_window)
endif()
