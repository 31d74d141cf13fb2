# The system's Python comes first, since the modules that tools/dev installs are for that one.
find_program(PYTHON python3 HINTS /usr/bin REQUIRED)
if(EMU13_SANITIZE OR EMU13_FUZZ)
  set(selection -m "not release")
endif()

file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file ${files})
  get_filename_component(name ${file} NAME_WE)
  string(REGEX REPLACE "^test_" "e2e_" name ${name})
  add_test(NAME ${name}
           COMMAND ${PYTHON} -B -m pytest -q -ra -p no:cacheprovider ${selection} ${file}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT EMU13_BIN=$<TARGET_FILE:emu13_cli>
                                          SKIP_RETURN_CODE 5) # no case was selected
endforeach()
