add_library(emu13_guest_lib STATIC ${CMAKE_CURRENT_BINARY_DIR}/guest_lib.c)
emu13_layer(emu13_guest_lib)

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.inc)
set(declarations "")
set(entries "")
foreach(file ${files})
  string(MAKE_C_IDENTIFIER "guest_lib_${file}" symbol)
  emu13_embed(emu13_guest_lib ${symbol} ${file})
  string(APPEND declarations "extern const unsigned char ${symbol}[];\n"
                             "extern const size_t ${symbol}_size;\n")
  string(APPEND entries "    {\"${file}\", ${symbol}, &${symbol}_size},\n")
endforeach()
configure_file(guest_lib.c.in guest_lib.c @ONLY)
