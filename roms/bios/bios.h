/* The ROM at F000:0000, which the build assembles from bios.asm. */
#ifndef ROMS_BIOS_BIOS_H
#define ROMS_BIOS_BIOS_H

extern const unsigned char bios_rom[]; /* 64 KiB */

#endif
