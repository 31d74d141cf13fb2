#include "emu/host/interrupt.h"

#include <glib.h>
#include <signal.h>
#include <unistd.h>

static volatile sig_atomic_t caught; /* a handler can reach nothing but a global */

/* A wait that begins just after the signal would last for ever, so an alarm follows to end it. */
static void note_signal(int number)
{
    if (number == SIGALRM)
        return;
    caught = number;
    alarm(1);
}

void host_catch_interrupts(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGALRM};
    const struct sigaction action = {.sa_handler = note_signal};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction before;
        sigaction(numbers[i], NULL, &before);
        if (numbers[i] != SIGHUP || before.sa_handler != SIG_IGN) /* as under nohup */
            sigaction(numbers[i], &action, NULL);
    }
}

bool host_interrupted(void)
{
    return caught != 0;
}

int host_interrupted_status(void)
{
    enum { SHELL_SIGNAL_BASE = 128 };
    return SHELL_SIGNAL_BASE + caught;
}

void host_clear_interrupt(void)
{
    if (caught != SIGINT)
        return;
    alarm(0);
    caught = 0;
}

void host_end_if_interrupted(void)
{
    if (!caught)
        return;
    signal(caught, SIG_DFL);
    raise(caught);
}
