# Fails unless LIBRARY exports emu13_new, and nothing without that prefix.
execute_process(COMMAND ${NM} --dynamic --defined-only ${LIBRARY} OUTPUT_VARIABLE symbols
                COMMAND_ERROR_IS_FATAL ANY)
if(NOT symbols MATCHES " emu13_new\n")
  message(FATAL_ERROR "emu13_new is not exported")
endif()
# Names that begin with an underscore are the linker's and the sanitizers'.
string(REGEX REPLACE "[^\n]* (emu13)?_[^\n ]*\n" "" others "${symbols}")
if(others)
  message(FATAL_ERROR "Exported by mistake:\n${others}")
endif()
