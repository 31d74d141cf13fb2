#include "tests/debug/subject.h"

#include <zlib.h>

enum { KEY_A = 0x1E, KEY_COUNT = 20, SCREEN_BYTES = 1024 };

struct subject *subject_new(enum machine_id id)
{
    bool is_auto = id == MACHINE_COUNT;
    struct machine_config config = {.id = is_auto ? MACHINE_8086 : id,
                                    .later = is_auto ? MACHINE_LATER_CARRY_ON : 0};
    struct subject *subject = g_new0(struct subject, 1);
    subject->guest =
        guest_open(&config, SUBJECT_PATH, (const char *[]){is_auto ? "LATER" : NULL, NULL});
    for (unsigned i = 0; i < 2 * KEY_COUNT; i++)
        machine_key(subject->guest->machine, 0.02 * (i + 1), KEY_A + i / 2 % 8, i % 2 == 0);
    subject->debugger = debugger_new(
        &(struct target){.machine = subject->guest->machine, .source = subject->guest->source},
        past_new(subject->guest->machine));
    return subject;
}

void subject_free(struct subject *subject)
{
    debugger_free(subject->debugger);
    guest_free(subject->guest);
    g_free(subject);
}

struct trap *subject_trap(struct subject *subject, struct trap trap)
{
    if (trap.kind == TRAP_CODE)
        trap.addresses =
            g_array_append_val(g_array_new(false, false, sizeof trap.where), trap.where);
    struct trap *copy = g_memdup2(&trap, sizeof trap);
    debugger_add(subject->debugger, copy);
    return copy;
}

uint32_t subject_fingerprint(const struct subject *subject)
{
    struct cpu_state state;
    cpu_save(subject->guest->cpu, &state);
    state.announced_clock = 0;
    uint8_t screen[SCREEN_BYTES];
    machine_read(subject->guest->machine, MACHINE_VIDEO_START, screen, sizeof screen);
    uLong sum = crc32(0, (const uint8_t *)&state, sizeof state);
    sum = crc32(sum, screen, sizeof screen);
    return crc32(sum, machine_ram(subject->guest->machine),
                 machine_linear(DOS_PSP_SEGMENT, UINT16_MAX));
}
