# Writes to OUTPUT a definition of each `bios_at_LABEL` in HEADER, from LABEL's line in NASM's MAP.
# Versions of NASM encode some instructions differently, so no offset can be assumed.
file(READ ${HEADER} header)
file(READ ${MAP} map)
string(REGEX MATCHALL "bios_at_[a-z0-9_]+" names "${header}")
set(source "#include \"roms/bios/bios.h\"\n")
foreach(name ${names})
  string(REPLACE bios_at_ "" label ${name})
  if(NOT map MATCHES " ([0-9A-F]+) +${label}\n")
    message(FATAL_ERROR "the ROM has no label ${label}, which ${HEADER} asks for")
  endif()
  string(APPEND source "const uint16_t ${name} = 0x${CMAKE_MATCH_1};\n")
endforeach()
file(WRITE ${OUTPUT} "${source}")
