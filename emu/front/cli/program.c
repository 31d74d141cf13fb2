/* Puts a PROGRAM into a machine, and passes on what the machine says. */
#include "emu/front/cli/program.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "emu/base/file.h"
#include "emu/base/text.h"
#include "emu/capture/keys.h"
#include "emu/target/notice.h"
#include "emu/target/start_over.h"
#include "emu/tools/test/guest_test.h"

enum { MAX_KEPT_OUTPUT = 1 << 20 };

/* ---- Notices ---- */

static char *describe_notice(const struct cli_program *program, const struct machine_notice *notice)
{
    uint32_t offset = notice->address - notice_file_address(program->machine, program->source);
    return notice_describe(program->machine, notice, program->source, offset);
}

/* A program that starts over would say the same again. */
static void warn_once(struct cli_program *program, const char *line)
{
    g_autofree char *valid = text_valid(line);
    if (g_ptr_array_find_with_equal_func(program->warnings, valid, g_str_equal, NULL))
        return;
    cli_note("%s", line);
    g_ptr_array_add(program->warnings, g_steal_pointer(&valid));
}

static void print_notice(void *context, const struct machine_notice *notice)
{
    struct cli_program *program = context;
    g_autofree char *line = describe_notice(program, notice);
    warn_once(program, line);
}

bool cli_program_check_stop(const struct cli_program *program, enum machine_stop stop,
                            GError **error)
{
    if (program->output_errno) {
        errno = program->output_errno;
        return base_fail_errno(error, "write to", "standard output");
    }
    if (stop != MACHINE_STOP_NO_KEY && stop != MACHINE_STOP_STUCK &&
        stop != MACHINE_STOP_UNSUPPORTED && stop != MACHINE_STOP_FAULT)
        return true;
    g_autofree char *line = describe_notice(program, machine_stop_notice(program->machine));
    return base_fail(error, BASE_ERROR_GUEST, "%s%s", line,
                     stop == MACHINE_STOP_NO_KEY ? "; press one with --keys, or stop with --seconds"
                                                 : "");
}

/* ---- Console output ---- */

/* A terminal gets text in its own encoding, and a pipe or a file the program's own bytes. */
static void print_output(struct cli_program *program, FILE *stream, const char *bytes, size_t size)
{
    bool terminal = isatty(fileno(stream));
    if (terminal)
        cli_clear_status();
    if (terminal && size)
        program->line_open = bytes[size - 1] != '\n';
    const char *encoding;
    g_get_charset(&encoding);
    g_autofree char *text =
        terminal ? g_convert_with_fallback(bytes, size, encoding, "CP437", "?", NULL, &size, NULL)
                 : g_memdup2(bytes, size);
    if (fwrite(text, 1, size, stream) == size && fflush(stream) == 0)
        return;
    if (errno != EPIPE && errno != EINTR)
        program->output_errno = errno;
    clearerr(stream);
}

static void take_output(void *context, enum dos_stream stream, const uint8_t *bytes, size_t size)
{
    struct cli_program *program = context;
    FILE *output = program->launch.guest_output;
    if (program->output && stream == DOS_STDOUT) {
        size_t kept = MIN(size, MAX_KEPT_OUTPUT - MIN(MAX_KEPT_OUTPUT, program->output->len));
        g_autofree char *text =
            g_convert((const char *)bytes, kept, "UTF-8", "CP437", NULL, &kept, NULL);
        g_string_append_len(program->output, text, kept);
    } else if (output) {
        print_output(program, stream == DOS_STDOUT ? output : stderr, (const char *)bytes, size);
    }
    if (program->output_errno)
        machine_request_stop(program->machine);
}

/* ---- Loading ---- */

static void choose_input(const struct cli_program *program, struct dos_options *options)
{
    bool keys_can_come = program->launch.live_input || cli_given(program->args, "keys");
    struct stat input;
    if (program->launch.keep_stdin || isatty(STDIN_FILENO) || fstat(STDIN_FILENO, &input) != 0)
        return;
    options->input_fd = STDIN_FILENO;
    options->redirect_input = !S_ISCHR(input.st_mode) || !keys_can_come; /* as for /dev/null */
    options->await_input = !keys_can_come && !cli_limited(program->args);
}

static bool choose_date(struct cli_program *program, struct dos_options *options, GError **error)
{
    enum { FIRST_DOS_YEAR = 1980, LAST_DOS_YEAR = 2099 };
    const char *text = cli_text(program->args, "date");
    if (!text)
        return true;
    g_autoptr(GTimeZone) any_zone = g_time_zone_new_utc();
    g_autofree char *whole = g_strconcat(text, strpbrk(text, "T ") ? "" : "T00:00:00", NULL);
    g_autoptr(GDateTime) when = g_ascii_strcasecmp(text, "now") == 0
                                    ? g_date_time_new_now_local()
                                    : g_date_time_new_from_iso8601(whole, any_zone);
    if (when)
        g_date_time_get_ymd(when, &options->year, &options->month, &options->day);
    if (!when || options->year < FIRST_DOS_YEAR || options->year > LAST_DOS_YEAR)
        return base_fail(
            error, BASE_ERROR_INPUT,
            "--date: cannot use '%s'; give now or YYYY-MM-DD[THH:MM:SS], from %d to %d", text,
            FIRST_DOS_YEAR, LAST_DOS_YEAR);
    int minutes = g_date_time_get_hour(when) * 60 + g_date_time_get_minute(when);
    program->config.time_of_day = minutes * 60 + g_date_time_get_second(when);
    return true;
}

/* The records of tests are for the host. */
static size_t loaded_size(const struct cli_program *program)
{
    const struct source_section *host = source_find_section(program->source, GUEST_TEST_SECTION);
    if (!host)
        return source_size(program->source);
    size_t count, size = 0;
    const struct source_section *section = source_sections(program->source, &count);
    for (; section < host; section++) {
        if (!section->reserved)
            size = MAX(size, section->offset + section->size);
    }
    return size;
}

/* The folder is made at the first write, which is too late to tell a program that saves and exits.
 */
static bool check_overlay(const char *overlay, GError **error)
{
    g_autofree char *there = g_canonicalize_filename(overlay, NULL);
    while (!g_file_test(there, G_FILE_TEST_EXISTS)) {
        g_autofree char *absent = there;
        there = g_path_get_dirname(absent);
    }
    if (g_file_test(there, G_FILE_TEST_IS_DIR) && access(there, W_OK | X_OK) == 0)
        return true;
    return base_fail(error, BASE_ERROR_INPUT,
                     "--overlay: %s is no folder that you can write to; name another", there);
}

static bool load(struct cli_program *program, GError **error)
{
    const struct cli_args *args = program->args;
    const char *path = source_path(program->source), *drive = cli_text(args, "drive");
    if (!program->launch.for_tests && source_find_section(program->source, GUEST_TEST_SECTION))
        return base_fail(error, BASE_ERROR_INPUT, "%s includes emu13.inc; run it with emu13 test",
                         path);
    g_autofree char *folder = drive ? file_find(drive) : g_path_get_dirname(path);
    if (!folder || !g_file_test(folder, G_FILE_TEST_IS_DIR))
        return base_fail(error, BASE_ERROR_INPUT, "--drive: there is no folder %s", drive);
    struct dos_options options = {.arguments = cli_guest_arguments(args),
                                  .folder = folder,
                                  .overlay = cli_text(args, "overlay"),
                                  .write_through = cli_given(args, "write-through")};
    if (options.overlay && options.write_through)
        return base_fail(error, BASE_ERROR_INPUT, "give --overlay or --write-through, not both");
    if ((options.overlay && !check_overlay(options.overlay, error)) ||
        !choose_date(program, &options, error))
        return false;
    choose_input(program, &options);
    program->machine = machine_new(&program->config);
    machine_add_hooks(program->machine, &program->hooks);
    g_autofree char *name = g_path_get_basename(path);
    return machine_load(program->machine, &options, name, source_bytes(program->source),
                        loaded_size(program), error);
}

static GArray *read_keys(const struct cli_args *args, GError **error)
{
    g_autofree char *script = g_strjoinv(" ", (char **)cli_list(args, "keys"));
    GArray *events = keys_parse(script, error);
    if (!events)
        g_prefix_error(error, "--keys: ");
    return events;
}

static bool restart(struct cli_program *program, GError **error)
{
    g_clear_pointer(&program->machine, machine_free);
    if (program->output)
        g_string_truncate(program->output, 0);
    if (!load(program, error))
        return false;
    keys_queue(program->keys, program->machine, 0);
    return true;
}

struct measurement {
    struct cli_program *program;
    cli_measure *measure;
    void *context;
    struct start_over over;
};

static bool attempt(void *context, GError **error)
{
    struct measurement *measurement = context;
    struct cli_program *program = measurement->program;
    if ((measurement->over.reason && !restart(program, error)) ||
        !measurement->measure(measurement->context, program, error))
        return false;
    const struct machine_notice *stop = machine_stop_notice(program->machine);
    if (stop->text[0] && stop->kind == MACHINE_NOTICE_SWITCH)
        start_over_ask(&measurement->over, program->machine, describe_notice(program, stop));
    return true;
}

bool cli_program_measure(struct cli_program *program, cli_measure *measure, void *context,
                         GError **error)
{
    struct measurement measurement = {program, measure, context, {.config = &program->config}};
    bool measured = start_over_repeat(&measurement.over, attempt, &measurement, error);
    g_autofree char *reason = measurement.over.reason;
    if (reason)
        warn_once(program, reason);
    return measured;
}

struct cli_program *cli_program_open(const struct cli_args *args, const char *path,
                                     const struct cli_launch *launch, GError **error)
{
    g_autoptr(CliProgram) program = g_new(struct cli_program, 1);
    *program = (struct cli_program){
        .warnings = g_ptr_array_new_with_free_func(g_free),
        .output = cli_given(args, "json") ? g_string_new(NULL) : NULL,
        .args = args,
        .launch = *launch,
        .hooks = {.context = program, .notice = print_notice, .output = take_output},
    };
    program->keys = read_keys(args, error);
    if (!program->keys || !cli_machine_config(args, launch->when_auto, &program->config, error))
        return NULL;
    program->config.live_input = launch->live_input;
    program->config.keep_last_frame = launch->keep_last_frame;

    const struct source_options options = {.defines = cli_list(args, "define"),
                                           .include_dirs = cli_list(args, "include"),
                                           .prologue = launch->prologue,
                                           .files_read = launch->files_read};
    program->source = source_open(path, &options, error);
    if (!program->source || !restart(program, error))
        return NULL;
    for (const char *const *line = source_warnings(program->source); *line; line++)
        warn_once(program, *line);
    return g_steal_pointer(&program);
}

void cli_program_free(struct cli_program *program)
{
    if (!program)
        return;
    g_clear_pointer(&program->machine, machine_free);
    g_clear_pointer(&program->source, source_free);
    g_clear_pointer(&program->keys, g_array_unref);
    g_ptr_array_unref(program->warnings);
    if (program->output)
        g_string_free(program->output, true);
    g_free(program);
}
