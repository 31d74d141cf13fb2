file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.asm *.inc *.bin)
set(rom ${CMAKE_CURRENT_BINARY_DIR}/bios.rom)
set(labels ${CMAKE_CURRENT_BINARY_DIR}/bios_labels.c)
add_custom_command(
  OUTPUT ${rom} ${labels}
  BYPRODUCTS bios.map
  COMMAND ${NASM} -f bin -w+error -I ${CMAKE_CURRENT_SOURCE_DIR}/ -o ${rom}
          ${CMAKE_CURRENT_SOURCE_DIR}/bios.asm
  COMMAND ${CMAKE_COMMAND} -DHEADER=${CMAKE_CURRENT_SOURCE_DIR}/bios.h -DMAP=bios.map
          -DOUTPUT=${labels} -P ${CMAKE_CURRENT_SOURCE_DIR}/Labels.cmake
  DEPENDS ${sources} bios.h Labels.cmake
  VERBATIM)

add_library(emu13_bios STATIC ${labels})
emu13_layer(emu13_bios)
emu13_embed(emu13_bios bios_rom ${rom})
