/* For host code that serves the ROM's calls (roms/bios/host.inc), between two instructions.
 *
 * A service reads the machine as anyone may. It changes the guest only through cpu_set_register(),
 * cpu_set_segment(), cpu_set_flags(), cpu_jump(), machine_write(), machine_poke() and the functions
 * here. The journal records those effects of a DOS call, and a replay applies them without calling
 * DOS again, so DOS's own state on the host needs no snapshot. */
#ifndef EMU_MACHINE_SERVICE_H
#define EMU_MACHINE_SERVICE_H

#include "emu/machine/machine.h"

enum { MACHINE_HOST_DOS = 0xC0, MACHINE_HOST_DOS_COUNT = 32 };

/* Ends the program: the run stops with MACHINE_STOP_EXIT. */
void machine_exit(struct machine *machine, uint8_t code);
/* Ends it with MACHINE_STOP_UNSUPPORTED, _FAULT or _NO_KEY, and the line that says why. */
void machine_abort(struct machine *machine, enum machine_stop stop, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Gives the owner a notice, unless one with the same text has been given. Its place is the INT by
 * which the program entered the ROM. */
void machine_notify(struct machine *machine, enum machine_notice_kind kind, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

void machine_output(struct machine *machine, enum machine_stream stream, const uint8_t *bytes,
                    size_t size);
bool machine_input_redirected(const struct machine *machine);
int machine_input(struct machine *machine); /* a byte, or MACHINE_END_OF_INPUT */

#endif
