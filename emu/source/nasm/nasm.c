/* NASM's wording changes between versions, so only the form of a message counts here: its place,
 * its severity, and the name that it quotes. */
#include "emu/source/nasm/nasm.h"

#include <string.h>

#include "emu/base/text.h"

#define MESSAGES "emu13@messages"
#define MOST_LINES 2000000 /* of one pass, with macros expanded */

enum { MOST_WARNINGS = 1000, MOST_MESSAGES = 10000, LONGEST_MESSAGE = 1 << 14 };

static bool run(const struct workspace *workspace, bool as_object, enum host_ending *ending,
                GError **error)
{
    g_autofree char *program = workspace_find_assembler(workspace, "nasm", error);
    if (!program)
        return false;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, program, as_object ? "-fobj" : "-fbin", "-Lfe", "-Z" MESSAGES,
                            "-o" NASM_BINARY, "-l" NASM_LISTING, NASM_INPUT, "--limit-lines",
                            G_STRINGIFY(MOST_LINES), NULL);
    if (as_object)
        g_strv_builder_add(builder, "-g");
    for (const char *const *define = workspace->options->defines; define && *define; define++)
        g_strv_builder_add_many(builder, "-D", *define, NULL);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    return workspace_run(workspace, "NASM",
                         (struct host_command){.words = (const char *const *)words}, ending, error);
}

/* The last name between ` and ', or NULL. */
static char *subject_of(const char *text)
{
    const char *open = strrchr(text, '`');
    const char *close = open ? strchr(open, '\'') : NULL;
    return close ? g_strndup(open + 1, (size_t)(close - open - 1)) : NULL;
}

/* "file:line: severity: text". Returns false if the message shows that NASM met a cap. */
static bool add_message(GPtrArray *messages, const GRegex *form, const char *line,
                        const struct workspace *workspace, GError **error)
{
    enum { PLACE_FILE = 1, PLACE_LINE, SEVERITY, TEXT };
    g_auto(GStrv) parts = g_regex_split(form, line, 0);
    const char *kind = parts[SEVERITY];
    enum source_severity severity = strcmp(kind, "warning") == 0 ? SOURCE_WARNING
                                    : strstr("info note", kind)  ? SOURCE_NOTE
                                                                 : SOURCE_ERROR;
    g_autofree char *subject = subject_of(parts[TEXT]);
    if (strcmp(kind, "critical") == 0) /* NASM keeps this severity for a failed allocation */
        return workspace_fail_runaway(workspace, "NASM", workspace_limits.memory >> 20,
                                      "MiB of memory", error);
    if (strcmp(kind, "fatal") == 0 && g_str_has_suffix(parts[TEXT], " " G_STRINGIFY(MOST_LINES)))
        return workspace_fail_runaway(workspace, "NASM", MOST_LINES, "lines", error);
    if (subject && g_str_has_prefix(subject, COPIES_TEXT)) /* it exists, yet did not open */
        return workspace_fail_runaway(workspace, "NASM", workspace_limits.open_files, "open files",
                                      error);
    /* NASM 3 goes on to complain of each label that an earlier error has moved. */
    if (strstr(parts[TEXT], "label-redef-late]") && source_first_error(messages))
        return true;
    if (severity == SOURCE_WARNING && messages->len >= MOST_WARNINGS)
        return true;
    unsigned number = (unsigned)g_ascii_strtoull(parts[PLACE_LINE], NULL, 10);
    bool placed = number > 0 && strcmp(parts[PLACE_FILE], NASM_INPUT) != 0;
    source_diagnose(messages, severity, placed ? parts[PLACE_FILE] : workspace->source->path,
                    placed ? number : 0, parts[TEXT])
        ->subject = g_steal_pointer(&subject);
    return true;
}

/* An error in a file that a macro includes is given at the macro's call. Its own place is on the
 * later line "file:line: ... from macro `NAME' defined here". */
static void move_into_file(struct source_diagnostic *message, const char *line)
{
    if (!strstr(line, COPIES_INCLUDER))
        return;
    g_auto(GStrv) parts = g_regex_split_simple("^(.*):(\\d+): ", line, G_REGEX_RAW, 0);
    if (!parts[1])
        return;
    g_free(message->file);
    message->file = text_valid(parts[1]);
    message->line = (unsigned)g_ascii_strtoull(parts[2], NULL, 10);
}

static bool read_messages(const struct workspace *workspace, GPtrArray *messages, GError **error)
{
    g_autofree char *path = g_build_filename(workspace->top, MESSAGES, NULL);
    FILE *stream = fopen(path, "r");
    if (!stream)
        return true;
    g_autoptr(GRegex) form = g_regex_new(
        "^(?:(.*?)(?::(\\d+))?: )?\?(info|note|warning|error|fatal|critical|panic): (.*)",
        G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    char line[LONGEST_MESSAGE];
    bool within_caps = true;
    struct source_diagnostic *last = NULL; /* unless it was dropped */
    while (within_caps && messages->len < MOST_MESSAGES && fgets(line, sizeof line, stream)) {
        if (!g_regex_match(form, g_strchomp(line), 0, NULL)) {
            if (last)
                move_into_file(last, line);
            continue;
        }
        unsigned before = messages->len;
        if (!g_hash_table_contains(seen, line))
            within_caps = add_message(messages, form, line, workspace, error);
        last = messages->len > before ? messages->pdata[before] : NULL;
        if (last)
            g_hash_table_add(seen, g_strdup(line));
    }
    fclose(stream);
    return within_caps;
}

GPtrArray *nasm_run(const struct workspace *workspace, bool as_object, GError **error)
{
    enum host_ending ending = HOST_FAILED;
    g_autoptr(GPtrArray) messages = source_diagnostics_new();
    if (!run(workspace, as_object, &ending, error) || !read_messages(workspace, messages, error))
        return NULL;
    if (ending == HOST_SUCCEEDED || source_first_error(messages))
        return g_steal_pointer(&messages);
    base_fail(error, BASE_ERROR_SYSTEM,
              "NASM %s on %s without a reason; check that it is 2.15 or later, and that %s is "
              "not full",
              ending == HOST_KILLED ? "was stopped" : "failed", workspace->source->path,
              g_get_tmp_dir());
    return NULL;
}
