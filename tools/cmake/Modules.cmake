# emu13_layer(NAME [LIBRARY...]): gives the target NAME this folder's headers, and links LIBRARYs.
#
# The checkout is on no include path. Each part has a folder of stand-ins for its own headers, which
# it passes on to whatever links it, so a header of a part that is not linked cannot be found. A
# part may link only parts that were added before it, and a tool no other tool.
function(emu13_layer name)
  foreach(library ${ARGN})
    if(library MATCHES "^emu13_" AND NOT TARGET ${library}
       OR library MATCHES "^emu13_tool_" AND name MATCHES "^emu13_tool_")
      message(FATAL_ERROR "${name} may not depend on ${library}; see docs/architecture.md")
    endif()
  endforeach()
  set(folder ${PROJECT_BINARY_DIR}/headers/${name})
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} *.h)
  foreach(header ${headers})
    file(CONFIGURE OUTPUT ${folder}/${header} CONTENT "#include \"@PROJECT_SOURCE_DIR@/@header@\"\n")
  endforeach()
  target_include_directories(${name} PUBLIC ${folder})
  target_link_libraries(${name} PUBLIC ${ARGN})
  if(NOT name STREQUAL emu13_host) # for tests/host
    set_property(GLOBAL APPEND PROPERTY EMU13_PORTABLE_OBJECTS $<TARGET_OBJECTS:${name}>)
  endif()
endfunction()

# emu13_library(NAME [LIBRARY...]): a static library of every C file in and below this folder.
function(emu13_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  add_library(${name} STATIC ${sources})
  emu13_layer(${name} ${ARGN})
endfunction()

# emu13_embed(TARGET SYMBOL FILE): builds FILE into TARGET as `const unsigned char SYMBOL[]` and
# `const size_t SYMBOL_size`. A zero byte, which the size leaves out, follows the contents.
function(emu13_embed target symbol file)
  get_filename_component(file ${file} ABSOLUTE)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  set(script ${PROJECT_SOURCE_DIR}/tools/cmake/Embed.cmake)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${source} -DSYMBOL=${symbol} -P ${script}
    DEPENDS ${file} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${source})
endfunction()

# emu13_tests([LIBRARY...]): a cmocka program and a CTest test for each test_*.c in this folder.
# The folder's other C files are linked into each of them.
function(emu13_tests)
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB programs CONFIGURE_DEPENDS test_*.c)
  file(GLOB support CONFIGURE_DEPENDS *.c)
  list(FILTER support EXCLUDE REGEX "/test_[^/]*$")
  set(libraries ${ARGN} emu13_testing)
  if(support)
    add_library(${folder}_support STATIC ${support})
    target_link_libraries(${folder}_support PUBLIC ${libraries})
    set(libraries ${folder}_support)
  endif()
  foreach(source ${programs})
    get_filename_component(name ${source} NAME_WE)
    string(REGEX REPLACE "^test_" "${folder}_" name ${name})
    add_executable(test_${name} ${source})
    target_link_libraries(test_${name} PRIVATE ${libraries})
    add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endforeach()
endfunction()
