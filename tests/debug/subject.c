#include "tests/debug/subject.h"

#include <zlib.h>

enum { KEY_A = 0x1E, KEY_COUNT = 20, SCREEN_BYTES = 1024 };

static void take_output(void *context, enum dos_stream stream, const uint8_t *bytes, size_t size)
{
    (void)stream;
    g_string_append_len(((struct subject *)context)->output, (const char *)bytes, (gssize)size);
}

struct subject *subject_new(enum machine_id id)
{
    bool is_auto = id == MACHINE_COUNT;
    const struct source_options options = {.defines =
                                               (const char *[]){is_auto ? "LATER" : NULL, NULL}};
    struct subject *subject = g_new0(struct subject, 1);
    subject->source = source_open(SUBJECT_PATH, &options, NULL);
    g_assert(subject->source);
    subject->machine = machine_new(&(struct machine_config){
        .id = is_auto ? MACHINE_8086 : id, .later = is_auto ? MACHINE_LATER_CARRY_ON : 0});
    subject->output = g_string_new(NULL);
    subject->hooks = (struct machine_hooks){.context = subject, .output = take_output};
    machine_add_hooks(subject->machine, &subject->hooks);
    g_assert(machine_load(subject->machine, NULL, "subject.com", source_bytes(subject->source),
                          source_size(subject->source), NULL));
    for (unsigned i = 0; i < 2 * KEY_COUNT; i++)
        machine_key(subject->machine, 0.02 * (i + 1), KEY_A + i / 2 % 8, i % 2 == 0);
    subject->debugger = debugger_new(&(struct target){subject->machine, subject->source},
                                     past_new(subject->machine));
    return subject;
}

void subject_free(struct subject *subject)
{
    debugger_free(subject->debugger);
    machine_free(subject->machine);
    source_free(subject->source);
    g_string_free(subject->output, true);
    g_free(subject);
}

uint32_t subject_address(const struct subject *subject, const char *label)
{
    return target_linear(&subject->debugger->target,
                         source_find_symbol(subject->source, label, NULL)->offset);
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
    cpu_save(machine_cpu(subject->machine), &state);
    state.announced_clock = 0;
    uint8_t screen[SCREEN_BYTES];
    machine_read(subject->machine, MACHINE_VIDEO_START, screen, sizeof screen);
    uLong sum = crc32(0, (const uint8_t *)&state, sizeof state);
    sum = crc32(sum, screen, sizeof screen);
    return crc32(sum, machine_ram(subject->machine), machine_linear(DOS_PSP_SEGMENT, UINT16_MAX));
}
