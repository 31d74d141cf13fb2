/* Lets a command finish its files before Ctrl-C or its kin ends the program. */
#ifndef EMU_HOST_INTERRUPT_H
#define EMU_HOST_INTERRUPT_H

#include <stdbool.h>

/* From this call on, Ctrl-C, a request to end, a hang-up and a closed pipe are only noted, and end
 * a blocking read: poll host_interrupted() and finish in good order. */
void host_catch_interrupts(void);
bool host_interrupted(void);
int host_interrupted_status(void); /* what a shell will then report: 130 for Ctrl-C */

/* Forgets a Ctrl-C, for a prompt where it ends only the current command. */
void host_clear_interrupt(void);

/* Ends the program as the interrupt would have, if there was one. */
void host_end_if_interrupted(void);

#endif
