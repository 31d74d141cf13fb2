#include "emu/target/dos_tool.h"

#include "emu/base/file.h"
#include "emu/machine/machine.h"
#include "emu/source/source.h"

/* TASM 4.1 takes two emulated seconds for 100,000 lines. */
enum { MOST_SECONDS = 20, SLICES_PER_SECOND = 20, MOST_PRINTED = 1 << 20 };

static void keep_output(void *context, enum dos_stream stream, const uint8_t *bytes, size_t size)
{
    (void)stream;
    GString *printed = context;
    for (size_t i = 0; i < size && printed->len < MOST_PRINTED; i++)
        g_string_append_c(printed, bytes[i] ? (char)bytes[i] : ' ');
}

static enum machine_stop run(struct machine *machine, const struct host_hold *hold)
{
    enum machine_stop stop = MACHINE_STOP_LIMIT;
    struct machine_limits limits = {.stop_when_stuck = true};
    while (stop == MACHINE_STOP_LIMIT && limits.seconds < MOST_SECONDS &&
           !host_hold_is_pressed(hold)) {
        limits.seconds += 1.0 / SLICES_PER_SECOND;
        stop = machine_run(machine, &limits);
    }
    return stop;
}

char *dos_tool_run(const struct host_command *command, bool *succeeded, GError **error)
{
    g_autoptr(GBytes) program = file_read(command->words[0], SOURCE_MAX_PROGRAM_SIZE, error);
    if (!program)
        return NULL;
    g_autofree char *name = g_path_get_basename(command->words[0]);
    g_autoptr(GString) printed = g_string_new(NULL);
    const struct machine_hooks hooks = {.context = printed, .output = keep_output};
    const struct dos_options dos = {
        .arguments = command->words + 1, .folder = command->folder, .write_through = true};
    g_autoptr(machine_t) machine = machine_new(&(struct machine_config){.id = MACHINE_686});
    if (!machine_load(machine, &dos, name, g_bytes_get_data(program, NULL),
                      g_bytes_get_size(program), error))
        return NULL;
    machine_add_hooks(machine, &hooks);
    enum machine_stop stop = run(machine, command->hold);
    *succeeded = machine_exit_code(machine) == 0;
    if (stop == MACHINE_STOP_EXIT)
        return g_strdup(printed->str);
    if (stop == MACHINE_STOP_LIMIT)
        base_fail(error, BASE_ERROR_LIMIT,
                  "%s is past the limit of %d emulated seconds; look for a macro, repetition or "
                  "include that runs away",
                  name, MOST_SECONDS);
    else
        base_fail(error, BASE_ERROR_INPUT, "%s does not come to its end: %s", name,
                  machine_stop_notice(machine)->text);
    return NULL;
}
