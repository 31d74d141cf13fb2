/* Runs FASM, and reads its one error. */
#include "emu/source/fasm/files.h"
#include "emu/source/toolchain.h"

#define INPUT "emu13@input"
#define OUTPUT "output.emu13" /* VIRTUAL AS writes files of this name with other extensions */
#define DUMP "emu13@dump"
#define MESSAGES "emu13@messages"

enum { MEMORY_KIB = 384 << 10, MOST_RUNS = 256, MESSAGES_READ = 1 << 14 };

struct run {
    struct workspace *workspace;
    struct fasm_files *files;
    char *program;
    bool succeeded;
    GBytes *dump_bytes;
    struct fasm_dump *dump;
};

static void forget_dump(struct run *run)
{
    g_clear_pointer(&run->dump, fasm_dump_free);
    g_clear_pointer(&run->dump_bytes, g_bytes_unref);
}

/* ASSERT makes no bytes, but has a row in the dump, whose address is the end of the program. */
static bool write_input(const struct run *run, const char *opening, GError **error)
{
    const char *prologue = run->workspace->options->prologue;
    g_autoptr(GString) text = g_string_new(opening);
    g_autoptr(GRegex) form =
        g_regex_new("^\\$(\\S+) equ (\\d+)$", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(form, prologue ? prologue : "", 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *constant = g_match_info_expand_references(match, "\\1 = \\2\n", NULL);
        g_string_append(text, constant);
    }
    g_autofree char *first = fasm_files_path(run->files, 0);
    g_string_append_printf(text, "include '%s'\nassert 1\n", first);
    return workspace_write(run->workspace, INPUT, text->str, text->len, error) &&
           workspace_write(run->workspace, DUMP, "", 0, error);
}

static GStrv command_words(const struct run *run)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *memory = g_strdup_printf("%d", MEMORY_KIB);
    g_strv_builder_add_many(builder, run->program, "-m", memory, "-s", DUMP, NULL);
    for (const char *const *define = run->workspace->options->defines; define && *define;
         define++) {
        g_autofree char *whole = g_strconcat(*define, strchr(*define, '=') ? "" : "=1", NULL);
        g_strv_builder_add_many(builder, "-d", whole, NULL);
    }
    g_strv_builder_add_many(builder, INPUT, OUTPUT, NULL);
    return g_strv_builder_end(builder);
}

/* Only the end of what FASM printed, since DISPLAY can print any amount first. g_free() it. */
static char *read_messages(const struct run *run)
{
    g_autoptr(GBytes) all = workspace_result(run->workspace, MESSAGES, NULL);
    size_t size = 0;
    const char *text = all ? g_bytes_get_data(all, &size) : "";
    size_t kept = MIN(size, MESSAGES_READ);
    char *end = g_malloc0(kept + 1);
    for (size_t i = 0; i < kept; i++)
        end[i] = text[size - kept + i] ? text[size - kept + i] : ' ';
    return end;
}

/* FASM leaves no dump where it cannot go on at all. */
static bool fail_without_dump(const struct run *run, GError **error)
{
    g_autofree char *messages = read_messages(run);
    if (g_str_has_suffix(messages, "error: out of memory.\n"))
        return workspace_fail_runaway(run->workspace, "FASM", MEMORY_KIB >> 10, "MiB of memory",
                                      error);
    const char *path = run->workspace->source->path;
    if (g_str_has_suffix(messages, "error: out of stack space.\n"))
        return base_fail(error, BASE_ERROR_LIMIT,
                         "%s nests too deeply for FASM; look for a macro or include that runs away",
                         path);
    return base_fail(error, BASE_ERROR_SYSTEM,
                     "FASM left no whole symbol file for %s; check that it is version 1.73, that "
                     "each -D is NAME=VALUE, and that %s is not full",
                     path, g_get_tmp_dir());
}

static bool run_once(struct run *run, const char *opening, GError **error)
{
    forget_dump(run);
    if (!write_input(run, opening, error))
        return false;
    g_autofree char *log_path = g_build_filename(run->workspace->top, MESSAGES, NULL);
    FILE *log = fopen(log_path, "w");
    if (!log)
        return base_fail_errno(error, "write", log_path);
    g_auto(GStrv) words = command_words(run);
    enum host_ending ending;
    bool ran = workspace_run(run->workspace, "FASM",
                             (struct host_command){.words = (const char *const *)words, .log = log},
                             &ending, error);
    fclose(log);
    run->dump_bytes = ran ? workspace_result(run->workspace, DUMP, error) : NULL;
    if (!run->dump_bytes)
        return false;
    run->succeeded = ending == HOST_SUCCEEDED;
    run->dump =
        fasm_dump_read(g_bytes_get_data(run->dump_bytes, NULL), g_bytes_get_size(run->dump_bytes));
    return run->dump || fail_without_dump(run, error);
}

/* ERR stops FASM after it has preprocessed, and before it assembles anything. */
static bool settle_files(struct run *run, GError **error)
{
    bool settled = false;
    if (!fasm_files_copy(run->files, error))
        return false;
    for (unsigned runs = 0; !settled; runs++) {
        if (runs == MOST_RUNS)
            return workspace_fail_runaway(run->workspace, "FASM", MOST_RUNS,
                                          "includes that macros name", error);
        if (!run_once(run, "err\n", error) ||
            !fasm_files_supply(run->files, run->dump, &settled, error))
            return false;
    }
    return true;
}

/* "FILE [LINE]:" and the line's text, then the same for each macro on the way, with its name before
 * the colon, and at last "error: TEXT.". */
static void report_error(const struct run *run)
{
    g_autofree char *messages = read_messages(run);
    GPtrArray *diagnostics = run->workspace->options->diagnostics;
    g_autoptr(GRegex) form =
        g_regex_new("(emu13@\\S+) \\[(\\d+)\\]( .*)?:$", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    struct source_location at = {0}, body = {0};
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(form, messages, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        const struct source_document *document = fasm_files_document(run->files, parts[1]);
        if (!document)
            continue;
        body = (struct source_location){&document->file, g_ascii_strtoull(parts[2], NULL, 10)};
        at = parts[3] && at.file ? at : body;
    }
    const char *said = g_strrstr(messages, "error: ");
    g_autofree char *text = g_strchomp(g_strdup(said ? said + strlen("error: ") : "FASM failed"));
    if (g_str_has_suffix(text, "."))
        text[strlen(text) - 1] = '\0';
    const char *open = strchr(text, '\''), *close = strrchr(text, '\'');
    source_diagnose(diagnostics, SOURCE_ERROR,
                    at.file ? at.file->name : run->workspace->source->path, at.line, text)
        ->subject = open != close ? g_strndup(open + 1, (size_t)(close - open - 1)) : NULL;
    if (!source_same_line(at, body))
        source_diagnose(diagnostics, SOURCE_NOTE, body.file->name, body.line,
                        "in this line of a macro");
}

static bool check_format(const struct run *run)
{
    struct fasm_token format;
    const struct fasm_line *line = fasm_find_directive(run->dump, "format", &format);
    if (!line || fasm_token_in(format, "binary mz"))
        return true;
    const struct source_document *document = fasm_files_document(run->files, line->at.file);
    source_diagnose(run->workspace->options->diagnostics, SOURCE_ERROR,
                    document ? document->file.name : run->workspace->source->path, line->at.line,
                    "this format is not for DOS; emu13 runs format binary and format MZ");
    return false;
}

static bool make_bytes(struct run *run, const char *opening, GError **error)
{
    struct source *source = run->workspace->source;
    bool settled = false;
    if (!run_once(run, opening, error) ||
        !fasm_files_supply(run->files, run->dump, &settled, error))
        return false;
    if (!settled)
        return base_fail(error, BASE_ERROR_INPUT,
                         "%s includes other files each time that it is assembled", source->path);
    fasm_files_check_data(run->files, run->dump);
    if (!run->succeeded)
        report_error(run);
    if (source_first_error(run->workspace->options->diagnostics) || !check_format(run))
        return false;
    g_bytes_unref(source->bytes);
    source->bytes = workspace_result(run->workspace, OUTPUT, error);
    return source->bytes;
}

static bool make_program(struct run *run, GError **error)
{
    struct source *source = run->workspace->source;
    if (!settle_files(run, error) || !make_bytes(run, "", error))
        return false;
    if (source_format(source) == EXECUTABLE_COM && !fasm_find_directive(run->dump, "org", NULL)) {
        uint16_t origin = run->workspace->options->origin;
        g_autofree char *opening = g_strdup_printf("org %u\n", origin ? origin : SOURCE_COM_ORIGIN);
        if (!make_bytes(run, opening, error))
            return false;
    }
    return workspace_check_size(run->workspace, error) &&
           (fasm_read_program(source, run->dump, fasm_files_document, run->files) ||
            base_fail(
                error, BASE_ERROR_INPUT,
                "FASM's symbol file does not fit the bytes that it made of %s; run those instead",
                source->path));
}

static bool assemble(struct workspace *workspace, G_GNUC_UNUSED struct module *module,
                     GError **error)
{
    g_autofree char *program = workspace_find_assembler(workspace, "fasm", error);
    if (!program)
        return false;
    g_autoptr(FasmFiles) files = fasm_files_new(workspace);
    struct run run = {.workspace = workspace, .files = files, .program = program};
    bool made = make_program(&run, error);
    forget_dump(&run);
    return made;
}

const struct toolchain fasm_toolchain = {
    .dialect = "FASM",
    .assemblers = "fasm",
    .signs = "^(format (binary|mz|pe|elf|coff|ms)|entry \\S+:|(macro|struc|rept|irps?|match) "
             ".*\\{|[{}]$|"
             "virtual( at |$)|end (if|repeat|while|virtual)$|([\\w@$?.]+:? )?(r[bwd] [\\w($]|file "
             "['\"]))",
    .hints = "^(include ['\"](?!emu8086)|[\\w@$?.]+ ?=|(repeat|while) \\d)| "
             "@[bfr]$|,[^'\"`]*[\\w)] (shl|shr|mod|and|or) [\\w(]",
    .assemble = assemble,
};
