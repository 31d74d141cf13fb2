file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.asm *.inc *.bin)
set(rom ${CMAKE_CURRENT_BINARY_DIR}/bios.rom)
add_custom_command(
  OUTPUT ${rom}
  COMMAND ${NASM} -f bin -w+error -I ${CMAKE_CURRENT_SOURCE_DIR}/ -o ${rom}
          ${CMAKE_CURRENT_SOURCE_DIR}/bios.asm
  DEPENDS ${sources}
  VERBATIM)

add_library(emu13_bios STATIC)
emu13_layer(emu13_bios)
emu13_embed(emu13_bios bios_rom ${rom})
