/* A machine's notices, in terms of the program's source. */
#ifndef EMU_TARGET_NOTICE_H
#define EMU_TARGET_NOTICE_H

#include "emu/machine/machine.h"
#include "emu/source/source.h"

/* The linear address that offset 0 of `source` has, or for an .EXE's header would have. */
static inline uint32_t notice_file_address(const struct machine *machine,
                                           const struct source *source)
{
    return dos_image_address(machine_dos(machine)) - source_header_size(source);
}

/* "scene.asm:12", "draw+0x1a" or "demo.com at 0104h"; NULL outside the program. g_free() it. */
char *notice_place(const struct source *source, uint32_t offset);

/* "scene.asm:12: SAL AX,6 needs a 186; ...", where `offset` is that of the notice's instruction in
 * the source. g_free() it. */
char *notice_describe(const struct machine *machine, const struct machine_notice *notice,
                      const struct source *source, uint32_t offset);

#endif
