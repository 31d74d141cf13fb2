/* From source text to a program: runs NASM until it has what it needs, and reads its results. */
#include <string.h>

#include "emu/base/number.h"
#include "emu/source/nasm/fence.h"
#include "emu/source/nasm/labels.h"
#include "emu/source/nasm/nasm.h"
#include "emu/source/toolchain.h"

enum { MOST_BUILT_DEPTH = 64, MOST_QUOTED = 60 };

enum output { FLAT_AT_OUR_ORIGIN, FLAT, OBJECT };

/* Meets the requests among the messages, and returns whether it met any. Those that it cannot meet
 * count only then, since a name may be built from a macro that another missing file defines. They
 * replace the other messages, which mostly follow from them. */
static bool supply_files(struct copies *copies, GPtrArray **messages)
{
    g_autoptr(GPtrArray) missing = source_diagnostics_new();
    bool supplied = false;
    for (unsigned i = 0; i < (*messages)->len; i++) {
        const struct source_diagnostic *message = (*messages)->pdata[i];
        const char *request = strstr(message->message, COPIES_REQUEST);
        g_autoptr(GError) failure = NULL;
        supplied |= request && copies_supply(copies, request, &failure);
        if (failure)
            source_diagnose(missing, SOURCE_ERROR, message->file, message->line, failure->message);
    }
    if (missing->len > 0) {
        g_ptr_array_unref(*messages);
        *messages = g_steal_pointer(&missing);
    }
    return supplied;
}

/* Returns the messages of the first run that had every file that can be had. */
static GPtrArray *run_with_files(struct copies *copies, enum output output, GError **error)
{
    const struct workspace *workspace = copies->workspace;
    uint16_t origin = workspace->options->origin ? workspace->options->origin : SOURCE_COM_ORIGIN;
    g_autoptr(GString) ending = g_string_new(NULL);
    if (output == FLAT_AT_OUR_ORIGIN)
        g_string_append_printf(ending, "[org %d]\n", origin);
    for (unsigned depth = 0; depth <= MOST_BUILT_DEPTH; depth++) {
        if (!copies_write(copies, NASM_INPUT, ending->str, error))
            return NULL;
        g_autoptr(GPtrArray) messages = nasm_run(workspace, output == OBJECT, error);
        if (!messages || !supply_files(copies, &messages))
            return g_steal_pointer(&messages);
    }
    base_fail(error, BASE_ERROR_LIMIT,
              "%s nests includes with built names more than %d deep; name some in full",
              workspace->source->path, MOST_BUILT_DEPTH);
    return NULL;
}

/* Our ORG comes last, so if the source has another, the error stands on none of its lines. */
static bool refuses_origin(const GPtrArray *messages)
{
    for (unsigned i = 0; i < messages->len; i++) {
        const struct source_diagnostic *message = messages->pdata[i];
        if (message->severity == SOURCE_ERROR && message->line == 0)
            return true;
    }
    return false;
}

/* "Instruction expected" names no cause. For a macro with the wrong operands, NASM gives that in a
 * warning just before; otherwise the statement shows the word that it does not know. A NASM that
 * words these otherwise is shown as it is. */
static void explain(const struct source *source, struct source_diagnostic *failure,
                    const struct source_diagnostic *before)
{
    bool at_start = strstr(failure->message, "expected at start of line");
    if (failure->line == 0 || !(at_start || strstr(failure->message, "instruction expected")))
        return;
    const struct source_file *file = source_find_file(source, failure->file);
    g_autofree char *text =
        statement_tidy(source_text((struct source_location){file, failure->line}));
    g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MOST_QUOTED));
    g_autofree char *said = failure->message;
    if (before && before->line == failure->line && strstr(before->message, "but not taking"))
        failure->message = g_strchomp(g_strndup(before->message, strcspn(before->message, "[")));
    else if (at_start && (g_ascii_isalpha(*text) || *text == '%'))
        failure->message = g_strdup_printf(
            "%s in '%s'; if a macro spells a %% directive here, write it out, and add a folder "
            "outside the project with -I",
            said, start);
    else
        failure->message = g_strdup_printf("%s in '%s'", said, start);
}

/* Returns the messages of the last run. Unless they have an error, the source has its bytes. */
static GPtrArray *make_bytes(struct copies *copies, GError **error)
{
    const struct workspace *workspace = copies->workspace;
    struct source *source = workspace->source;
    for (bool gives_origin = true;; gives_origin = false) {
        g_autoptr(GPtrArray) messages =
            run_with_files(copies, gives_origin ? FLAT_AT_OUR_ORIGIN : FLAT, error);
        if (messages && gives_origin && refuses_origin(messages))
            continue;
        if (!messages || source_first_error(messages))
            return g_steal_pointer(&messages);
        g_bytes_unref(source->bytes);
        source->bytes = workspace_result(workspace, NASM_BINARY, error);
        if (!source->bytes)
            return NULL;
        /* A boot sector or an .EXE without ORG means NASM's own origin, 0. */
        if (!gives_origin || source_format(source) == EXECUTABLE_COM)
            return g_steal_pointer(&messages);
    }
}

static GBytes *read_listing(const struct workspace *workspace, GError **error)
{
    g_autoptr(GBytes) listing = workspace_result(workspace, NASM_LISTING, error);
    if (!listing || fence_held(g_bytes_get_data(listing, NULL)))
        return g_steal_pointer(&listing);
    base_fail(error, BASE_ERROR_INPUT,
              "%s hides from emu13 which files it reads, by a macro that spells INCBIN or %%pragma "
              "list; write those out, and add a folder outside the project with -I",
              workspace->source->path);
    return NULL;
}

static bool read_program(const struct workspace *workspace, GError **error)
{
    struct source *source = workspace->source;
    if (!workspace_check_size(workspace, error))
        return false;
    g_autoptr(GBytes) map = workspace_result(workspace, NASM_MAP, error);
    g_autoptr(GBytes) listing = map ? read_listing(workspace, error) : NULL;
    if (!listing)
        return false;
    source_read_map(source, g_bytes_get_data(map, NULL));
    source_read_own_listing(source, g_bytes_get_data(listing, NULL));
    return true;
}

static bool read_object(const struct workspace *workspace, struct module *module, GError **error)
{
    g_autoptr(GBytes) listing = read_listing(workspace, error);
    g_autoptr(GBytes) file = listing ? workspace_result(workspace, NASM_BINARY, error) : NULL;
    module->object = file ? omf_object_read(workspace->source->path, file, error) : NULL;
    if (!module->object)
        return false;
    nasm_add_labels(module);
    source_read_object_listing(module, g_bytes_get_data(listing, NULL));
    return true;
}

/* Whether it has a line that is of use only with a linker. */
static bool needs_linker(const struct source *source)
{
    g_autoptr(GRegex) sign = g_regex_new(
        "^(\\.\\.start\\b|\\[?(extern|common|group) [\\w@$?.%]|\\[?(segment|section) \\S+ "
        "(.* )?(class ?=|stack\\b|public\\b|private\\b|use16\\b)|[^'\"`]*[ ,]seg [\\w@$?.])",
        G_REGEX_CASELESS, 0, NULL);
    bool segments = false, origin = false;
    for (size_t i = 0; i < source_file_count(source); i++) {
        struct source_location at = {source_file(source, i), 1};
        for (; !at.file->shipped && at.line <= at.file->line_count; at.line++) {
            g_autofree char *text = statement_tidy(source_text(at));
            const struct statement statement = statement_split(text);
            if (g_regex_match(sign, text, 0, NULL))
                return true;
            origin |= statement_word_in(statement.operation, "org");
            segments |= statement_word_in(statement.operation, "segment section") &&
                        statement.operand.text[0] != '.';
        }
    }
    return segments && !origin;
}

/* A program is flat if it can be. */
static bool assemble(struct workspace *workspace, struct module *module, GError **error)
{
    g_autoptr(Copies) copies = copies_new(workspace);
    bool as_object = module->for_linking;
    GPtrArray *messages = as_object ? NULL : make_bytes(copies, error);
    if (messages && source_first_error(messages) && needs_linker(workspace->source)) {
        g_ptr_array_unref(messages);
        as_object = true;
    }
    messages = as_object ? run_with_files(copies, OBJECT, error) : messages;
    if (!messages)
        return false;
    for (unsigned i = 0; i < messages->len; i++)
        explain(workspace->source, messages->pdata[i], i > 0 ? messages->pdata[i - 1] : NULL);
    bool failed = source_first_error(messages);
    g_ptr_array_extend_and_steal(workspace->options->diagnostics, messages);
    return !failed &&
           (as_object ? read_object(workspace, module, error) : read_program(workspace, error));
}

const struct toolchain nasm_toolchain = {
    .dialect = "NASM",
    .assemblers = "nasm",
    .signs = "^(%[a-z]|\\[(bits|org|cpu|section|segment) |(section|segment) \\.|bits \\d|cpu \\d|"
             "(global|extern) [\\w@$?.]+( ?,|$)|\\.\\.start\\b|([\\w@$?.]+:? )?res[bwd] )",
    .assemble = assemble,
};
