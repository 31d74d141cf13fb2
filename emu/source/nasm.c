#include "emu/source/nasm.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "emu/base/number.h"

#define MESSAGES "messages.txt"

enum {
    MOST_CPU_SECONDS = 5,
    MOST_SECONDS = 60, /* for a wait that takes no processor time */
    MOST_MEMORY = 512 << 20,
    MOST_LINES = 2000000, /* of one pass, with macros expanded */
    MOST_OPEN_FILES = 128,
    MOST_WARNINGS = 100,
    MOST_MESSAGES = 4096,
    SIGNAL_CHECK_MS = 20,
};

static void lower_limit(int resource, rlim_t most)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && limit.rlim_cur > most) {
        limit.rlim_cur = most;
        setrlimit(resource, &limit);
    }
}

/* Runs in the child, before it becomes NASM. */
static void set_caps(G_GNUC_UNUSED void *context)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGXFSZ, SIG_DFL);
    alarm(MOST_SECONDS);
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, MOST_CPU_SECONDS);
    lower_limit(RLIMIT_FSIZE, NASM_MAX_OUTPUT_SIZE);
    lower_limit(RLIMIT_NOFILE, MOST_OPEN_FILES);
    lower_limit(RLIMIT_AS, MOST_MEMORY);
}

/* NASM's standard output, which it does not use, closes when it ends. A signal that is held back
 * ends it early, or the user would wait for a runaway. Returns its wait status. */
static int await_nasm(const struct workspace *workspace, GPid nasm, int output)
{
    struct pollfd end = {.fd = output};
    while (poll(&end, 1, SIGNAL_CHECK_MS) <= 0) {
        int pending = workspace_held_signal(workspace);
        if (pending)
            kill(nasm, pending);
    }
    close(output);
    int status = 0;
    while (waitpid(nasm, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

static bool spawn(const struct workspace *workspace, const char *const *defines, int *status,
                  GError **error)
{
    g_autofree char *found = g_find_program_in_path("nasm");
    if (!found)
        return base_fail(error, BASE_ERROR_SYSTEM,
                         "source needs NASM, and there is no nasm on the PATH; install it "
                         "(apt install nasm) or give a .com file");
    g_autofree char *program = g_canonicalize_filename(found, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, program, "-fbin", "-Lfe", "-Z" WORKSPACE_TOP MESSAGES,
                            "-o" WORKSPACE_TOP NASM_BINARY, "-l" WORKSPACE_TOP NASM_LISTING,
                            WORKSPACE_TOP NASM_INPUT, NULL);
    g_autofree char *lines = g_strdup_printf("%d", MOST_LINES);
    g_strv_builder_add_many(builder, "--limit-lines", lines, NULL);
    for (; defines && *defines; defines++)
        g_strv_builder_add_many(builder, "-D", *defines, NULL);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    /* NASMENV holds more options, which would make one user's result differ from another's. */
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "NASMENV");
    g_autofree char *folder = workspace_path(workspace, WORKSPACE_FOLDER);
    GPid nasm = 0;
    int output = -1;
    if (!g_spawn_async_with_pipes(folder, arguments, environment,
                                  G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL, set_caps,
                                  NULL, &nasm, NULL, &output, NULL, error))
        return false;
    *status = await_nasm(workspace, nasm, output);
    return true;
}

static void free_message(void *data)
{
    struct nasm_message *message = data;
    g_free(message->place);
    g_free(message->text);
    g_free(message);
}

/* "file:line: severity: text". Notes on where a macro was defined have no severity. */
static struct nasm_message *parse_message(const char *line)
{
    static const char *const severities[] = {
        ": warning: ", ": error: ", ": fatal: ", ": critical: "};
    const char *first = NULL;
    size_t severity = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(severities); i++) {
        const char *found = strstr(line, severities[i]);
        if (found && (!first || found < first)) {
            first = found;
            severity = i;
        }
    }
    bool panic = g_str_has_prefix(line, "panic: ") || g_str_has_prefix(line, "critical: ");
    if (!first && !panic)
        return NULL;
    struct nasm_message *message = g_new(struct nasm_message, 1);
    if (panic) {
        char *text = g_strchomp(g_strconcat("NASM gave up, with ", line, NULL));
        *message = (struct nasm_message){g_strdup(""), text, .is_error = true};
        return message;
    }
    bool placed = first > line && g_ascii_isdigit(first[-1]) &&
                  !g_str_has_prefix(line, WORKSPACE_TOP NASM_INPUT);
    message->place = g_utf8_make_valid(line, placed ? first - line : 0);
    message->text = g_strchomp(g_strdup(first + strlen(severities[severity])));
    message->is_error = severity > 0;
    return message;
}

static GPtrArray *read_messages(const struct workspace *workspace)
{
    GPtrArray *messages = g_ptr_array_new_with_free_func(free_message);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *path = workspace_path(workspace, MESSAGES);
    FILE *stream = fopen(path, "r");
    if (!stream)
        return messages;
    char *line = NULL;
    size_t capacity = 0;
    while (messages->len < MOST_MESSAGES && getline(&line, &capacity, stream) > 0) {
        struct nasm_message *message = parse_message(line);
        if (message && (message->is_error || messages->len < MOST_WARNINGS) &&
            g_hash_table_add(seen, g_strdup(line)))
            g_ptr_array_add(messages, message);
        else if (message)
            free_message(message);
    }
    free(line);
    fclose(stream);
    return messages;
}

static bool has_error(const GPtrArray *messages, const char *part)
{
    for (unsigned i = 0; i < messages->len; i++) {
        const struct nasm_message *message = messages->pdata[i];
        if (message->is_error && strstr(message->text, part))
            return true;
    }
    return false;
}

static bool fail_runaway(const char *name, int amount, const char *unit, GError **error)
{
    return base_fail(error, BASE_ERROR_LIMIT,
                     "%s takes NASM past the limit of %s %s; look for a macro, %%rep, TIMES or "
                     "%%include that runs away",
                     name, number_grouped(amount).text, unit);
}

static bool check_ending(const char *name, int status, const GPtrArray *messages, GError **error)
{
    bool explained = has_error(messages, "");
    int signal_number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (signal_number == SIGXCPU || signal_number == SIGALRM)
        return fail_runaway(name, signal_number == SIGXCPU ? MOST_CPU_SECONDS : MOST_SECONDS,
                            "seconds", error);
    if (signal_number == SIGXFSZ)
        return fail_runaway(name, NASM_MAX_OUTPUT_SIZE >> 20, "MiB of output", error);
    if (has_error(messages, "out of memory"))
        return fail_runaway(name, MOST_MEMORY >> 20, "MiB of memory", error);
    if (has_error(messages, "TIMES value -" WORKSPACE_MOST_TIMES " "))
        return fail_runaway(name, SOURCE_MAX_TEXT_SIZE >> 20, "MiB of output", error);
    if (has_error(messages, "line count exceeds"))
        return fail_runaway(name, MOST_LINES, "lines", error);
    if (has_error(messages, "Too many open files"))
        return fail_runaway(name, MOST_OPEN_FILES, "open files", error);
    if (signal_number != 0 && !explained)
        return base_fail(error, BASE_ERROR_SYSTEM, "NASM was stopped while assembling %s: %s", name,
                         g_strsignal(signal_number));
    if (status != 0 && !explained)
        return base_fail(error, BASE_ERROR_SYSTEM,
                         "NASM failed on %s without a reason; check that it is 2.15 or later, and "
                         "that %s is not full",
                         name, g_get_tmp_dir());
    return true;
}

GPtrArray *nasm_run(const struct workspace *workspace, const char *name, const char *const *defines,
                    GError **error)
{
    int status = 0;
    if (!spawn(workspace, defines, &status, error))
        return NULL;
    g_autoptr(GPtrArray) messages = read_messages(workspace);
    return check_ending(name, status, messages, error) ? g_steal_pointer(&messages) : NULL;
}
