if(TARGET emu13_capture)
  emu13_tests(emu13_capture)
endif()
