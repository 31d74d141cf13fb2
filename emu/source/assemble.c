/* From source text to a program: runs NASM until it has what it needs, and reads its results. */
#include <string.h>

#include "emu/base/file.h"
#include "emu/base/number.h"
#include "emu/source/clean.h"
#include "emu/source/nasm.h"
#include "emu/source/statement.h"

enum { MOST_RUNS = 64, MOST_WARNINGS_SHOWN = 10, MOST_QUOTED = 60 };

enum outcome { OUTCOME_FAILED, OUTCOME_AGAIN, OUTCOME_DONE };

struct assembly {
    struct source *source;
    const struct source_options *options;
    struct workspace *workspace;
    bool gives_origin; /* until the source proves to have its own */
};

static bool write_input(const struct assembly *assembly, GError **error)
{
    const struct source_options *options = assembly->options;
    g_autoptr(GString) text = g_string_new("[map all " WORKSPACE_TOP NASM_MAP "]\n");
    if (assembly->gives_origin)
        g_string_append_printf(text, "[org %d]\n",
                               options->origin ? options->origin : SOURCE_COM_ORIGIN);
    /* Through a macro, so that the workspace leaves this name alone. */
    g_string_append_printf(text,
                           "%s\n%%define emu13@main '" WORKSPACE_TOP WORKSPACE_MAIN "'\n"
                           "%%include emu13@main\n%s\n",
                           options->prologue ? options->prologue : "",
                           options->epilogue ? options->epilogue : "");
    return workspace_write(assembly->workspace, NASM_INPUT, text->str, error);
}

/* The name in a message of the form "BEFORE`name'AFTER...", or NULL. */
static char *name_in(const struct nasm_message *message, const char *before, const char *after)
{
    if (!message->is_error || !g_str_has_prefix(message->text, before))
        return NULL;
    const char *name = message->text + strlen(before);
    const char *end = g_strrstr(name, after);
    return end ? g_strndup(name, (size_t)(end - name)) : NULL;
}

static void collect_name(GPtrArray *names, char *name)
{
    if (names && name && !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        g_ptr_array_add(names, name);
    else
        g_free(name);
}

static const char *place_of(const struct assembly *assembly, const struct nasm_message *message)
{
    return message->place[0] ? message->place : assembly->source->path;
}

/* Files that are still missing are an error only once a run brings nothing new, since the names
 * may have been built from macros that the other missing files define. */
static enum outcome supply_files(struct assembly *assembly, const GPtrArray *messages,
                                 GError **error)
{
    g_autoptr(GError) first = NULL;
    bool supplied = false;
    for (unsigned i = 0; i < messages->len; i++) {
        const struct nasm_message *message = messages->pdata[i];
        g_autofree char *text = name_in(message, "unable to open include file `", "': N");
        g_autofree char *data = name_in(message, "`incbin': unable to get length of file `", "'");
        g_autoptr(GError) failure = NULL;
        if (text || data)
            supplied |= workspace_supply(assembly->workspace, text ? text : data, !text, &failure);
        if (failure && !first)
            g_propagate_prefixed_error(&first, g_steal_pointer(&failure),
                                       "%s: ", place_of(assembly, message));
    }
    if (supplied || !first)
        return supplied ? OUTCOME_AGAIN : OUTCOME_DONE;
    g_propagate_error(error, g_steal_pointer(&first));
    return OUTCOME_FAILED;
}

/* The statement at a place of the form "file:line", or NULL. */
static char *statement_at(const struct source *source, const char *place)
{
    const char *colon = strrchr(place, ':');
    g_autofree char *name = colon ? g_strndup(place, (size_t)(colon - place)) : NULL;
    const struct source_file *file = name ? source_find_file(source, name) : NULL;
    if (!file)
        return NULL;
    unsigned line = (unsigned)g_ascii_strtoull(colon + 1, NULL, 10);
    return statement_tidy(source_text((struct source_location){file, line}));
}

/* "Instruction expected" names no cause. For a macro with the wrong operands, NASM gives that in a
 * warning; otherwise the statement shows the word that it does not know. */
static char *explain(const struct source *source, const GPtrArray *messages,
                     const struct nasm_message *failure)
{
    if (!strstr(failure->text, "instruction expected"))
        return g_strdup(failure->text);
    for (unsigned i = 0; i < messages->len; i++) {
        const struct nasm_message *message = messages->pdata[i];
        if (strcmp(message->place, failure->place) == 0 && strstr(message->text, "but not taking"))
            return g_strchomp(g_strndup(message->text, strcspn(message->text, "[")));
    }
    g_autofree char *statement = statement_at(source, failure->place);
    return statement ? g_strdup_printf("%s in '%.*s'", failure->text, MOST_QUOTED, statement)
                     : g_strdup(failure->text);
}

static void fail_with(const struct assembly *assembly, const GPtrArray *messages,
                      const struct nasm_message *first, unsigned count, GError **error)
{
    struct source_location masm = clean_find_masm(assembly->source);
    if (masm.file) {
        g_autofree char *text = statement_tidy(source_text(masm));
        base_fail(error, BASE_ERROR_INPUT,
                  "%s:%u: '%s' is MASM or TASM syntax, and emu13 assembles NASM's; convert the "
                  "source, or build it with its own assembler and give the .com or .exe",
                  masm.file->name, masm.line, text);
        return;
    }
    g_autofree char *cause = explain(assembly->source, messages, first);
    g_autofree char *text = g_utf8_make_valid(cause, -1);
    g_autofree char *more =
        g_strdup_printf(" (and %u more error%s)", count - 1, count > 2 ? "s" : "");
    base_fail(error, BASE_ERROR_INPUT, "%s: %s%s", place_of(assembly, first), text,
              count > 1 ? more : "");
}

static enum outcome judge_errors(struct assembly *assembly, const GPtrArray *messages,
                                 GError **error)
{
    g_autoptr(GPtrArray) errors = g_ptr_array_new();
    for (unsigned i = 0; i < messages->len; i++) {
        const struct nasm_message *message = messages->pdata[i];
        if (message->is_error && assembly->gives_origin &&
            strstr(message->text, "program origin")) {
            assembly->gives_origin = false;
            return OUTCOME_AGAIN;
        }
        if (message->is_error)
            g_ptr_array_add(errors, (void *)message);
    }
    if (errors->len == 0)
        return OUTCOME_DONE;
    for (unsigned i = 0; i < errors->len; i++) {
        collect_name(assembly->options->undefined,
                     name_in(errors->pdata[i], "symbol `", "' not defined"));
        collect_name(assembly->options->redefined,
                     name_in(errors->pdata[i], "label `", "' inconsistently redefined"));
    }
    fail_with(assembly, messages, errors->pdata[0], errors->len, error);
    return OUTCOME_FAILED;
}

static GBytes *read_output(const struct assembly *assembly, const char *name, size_t limit,
                           GError **error)
{
    g_autofree char *path = workspace_path(assembly->workspace, name);
    return file_read(path, limit, error);
}

static enum outcome read_binary(struct assembly *assembly, GError **error)
{
    struct source *source = assembly->source;
    g_autoptr(GError) failure = NULL;
    g_bytes_unref(source->bytes);
    source->bytes = read_output(assembly, NASM_BINARY, SOURCE_MAX_TEXT_SIZE, &failure);
    if (g_error_matches(failure, BASE_ERROR, BASE_ERROR_LIMIT)) {
        base_fail(error, BASE_ERROR_LIMIT,
                  "%s assembles to more than the limit of %s bytes; look for a TIMES, RESB or "
                  "section start that is too large",
                  source->path, number_grouped(SOURCE_MAX_TEXT_SIZE).text);
        return OUTCOME_FAILED;
    }
    if (failure) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return OUTCOME_FAILED;
    }
    if (source_size(source) == 0 && !assembly->options->allow_empty) {
        base_fail(error, BASE_ERROR_INPUT, "%s assembles to no bytes; it needs an instruction",
                  source->path);
        return OUTCOME_FAILED;
    }
    /* A boot sector or an .EXE without ORG means NASM's own origin, 0. */
    if (assembly->gives_origin && source_format(source) != EXECUTABLE_COM) {
        assembly->gives_origin = false;
        return OUTCOME_AGAIN;
    }
    return OUTCOME_DONE;
}

static void keep_warnings(const struct assembly *assembly, const GPtrArray *messages)
{
    for (unsigned i = 0; i < MIN(messages->len, MOST_WARNINGS_SHOWN); i++) {
        const struct nasm_message *message = messages->pdata[i];
        source_warn(assembly->source, "%s: %s", place_of(assembly, message), message->text);
    }
    if (messages->len > MOST_WARNINGS_SHOWN)
        source_warn(assembly->source, "%s: NASM has more warnings", assembly->source->path);
}

static enum outcome run_once(struct assembly *assembly, GError **error)
{
    if (!write_input(assembly, error))
        return OUTCOME_FAILED;
    g_autoptr(GPtrArray) messages =
        nasm_run(assembly->workspace, assembly->source->path, assembly->options->defines, error);
    enum outcome outcome = messages ? supply_files(assembly, messages, error) : OUTCOME_FAILED;
    if (outcome == OUTCOME_DONE)
        outcome = judge_errors(assembly, messages, error);
    if (outcome == OUTCOME_DONE)
        outcome = read_binary(assembly, error);
    if (outcome == OUTCOME_DONE)
        keep_warnings(assembly, messages);
    return outcome;
}

static bool run_to_end(struct assembly *assembly, GError **error)
{
    for (unsigned run = 0; run < MOST_RUNS; run++) {
        enum outcome outcome = run_once(assembly, error);
        if (outcome != OUTCOME_AGAIN)
            return outcome == OUTCOME_DONE;
    }
    return base_fail(error, BASE_ERROR_LIMIT,
                     "%s nests includes with built names more than %d deep; name some in full",
                     assembly->source->path, MOST_RUNS);
}

static bool read_names_and_lines(const struct assembly *assembly, GError **error)
{
    g_autoptr(GBytes) map = read_output(assembly, NASM_MAP, NASM_MAX_OUTPUT_SIZE, error);
    g_autoptr(GBytes) listing =
        map ? read_output(assembly, NASM_LISTING, NASM_MAX_OUTPUT_SIZE, error) : NULL;
    if (!listing)
        return false;
    source_read_map(assembly->source, g_bytes_get_data(map, NULL));
    source_read_own_listing(assembly->source, g_bytes_get_data(listing, NULL));
    source_finish(assembly->source);
    return true;
}

struct source *source_from_text(const char *name, const char *folder, GBytes *text,
                                const struct source_options *options, GError **error)
{
    g_autoptr(Source) source = source_new(name);
    g_autoptr(Workspace) workspace = workspace_new(source, folder, options, error);
    struct assembly assembly = {source, options, workspace, .gives_origin = true};
    if (workspace && workspace_add_main(workspace, name, text, error) &&
        run_to_end(&assembly, error) && read_names_and_lines(&assembly, error))
        return g_steal_pointer(&source);
    return NULL;
}
