/* The fast path against the exact path on every demo and workload, on every machine. */
#include "tests/support/guest.h"

/* A mode set takes ten frames on an 8086, and the later machines do far more in each. */
enum { FRAMES_ON_A_BUS = 30, FRAMES_LATER = 5 };

struct outcome {
    uint64_t frames; /* a fingerprint of all that were drawn */
    uint64_t state;
    uint64_t instructions;
};

static void add_frame(void *context, const struct vga_frame *frame)
{
    struct outcome *outcome = context;
    outcome->frames = fingerprint_add(outcome->frames, frame->pixels,
                                      sizeof *frame->pixels * frame->width * frame->height);
}

static struct outcome run(const struct source *source, struct machine_config config, bool draws)
{
    struct outcome outcome = {0};
    g_autoptr(guest_t) guest = guest_new(&config, NULL);
    struct machine_hooks hooks = {.context = &outcome, .frame = draws ? add_frame : NULL};
    bool on_a_bus = machine_type(config.id)->cpu.model < CPU_386;
    assert_null(guest_load(guest, "demo.com", source_bytes(source), source_size(source)));
    machine_add_hooks(guest->machine, &hooks);
    machine_run(guest->machine,
                &(struct machine_limits){.frames = on_a_bus ? FRAMES_ON_A_BUS : FRAMES_LATER});
    outcome.state = guest_fingerprint(guest);
    outcome.instructions = machine_instructions(guest->machine);
    return outcome;
}

static void compare_on_each_machine(const char *path)
{
    GError *error = NULL;
    struct source_options options = {.defines =
                                         (const char *const[]){"MODE=0x12", NULL}}; /* noise.asm */
    g_autoptr(Source) source = source_open(path, &options, &error);
    if (!source)
        fail_msg("%s", error->message);
    for (enum machine_id id = 0; id < MACHINE_COUNT; id++) {
        /* A slower 686 gets as far as the 386 does. */
        struct machine_config config = {.id = id, .hz = id == MACHINE_686 ? 8000000 : 0};
        struct outcome drawn = run(source, config, true), undrawn = run(source, config, false);
        config.exact_only = true;
        struct outcome exact = run(source, config, true);
        if (drawn.frames != exact.frames || drawn.state != exact.state ||
            undrawn.state != exact.state || undrawn.instructions != exact.instructions)
            fail_msg("the paths differ on %s, machine %s", path, machine_type(id)->name);
    }
}

static void paths_agree(void **state)
{
    g_autoptr(GDir) folder = g_dir_open(*state, 0, NULL);
    unsigned count = 0;
    assert_non_null(folder);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(*state, name, NULL);
        if (g_str_has_suffix(name, ".asm")) {
            compare_on_each_machine(path);
            count++;
        }
    }
    assert_true(count >= 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        {"demos", paths_agree, NULL, NULL, "roms/demos"},
        {"workloads", paths_agree, NULL, NULL, "tools/bench/workloads"},
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
