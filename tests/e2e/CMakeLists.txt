find_program(PYTHON python3 HINTS /usr/bin)
file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file ${files})
  get_filename_component(name ${file} NAME_WE)
  string(REGEX REPLACE "^test_" "e2e_" name ${name})
  add_test(NAME ${name} COMMAND ${PYTHON} -B -m pytest -q -ra -p no:cacheprovider ${file}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT EMU13_BIN=$<TARGET_FILE:emu13_cli>)
endforeach()
