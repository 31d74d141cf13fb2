#include "emu/source/masm/assembler.h"

#include <glib/gstdio.h>

#include "emu/base/file.h"
#include "emu/source/masm/syntax.h"
#include "emu/source/project.h"

#define VARIABLE "EMU13_MASM"
#define JWASM_HOME "https://github.com/Baron-von-Riedesel/JWasm"
#define MESSAGES "EMU13$.ERR"

enum { LARGEST_COMPANION = 1 << 20 };

/* Each asks for line numbers in the object, and for a listing with everything in it. */
static const struct {
    const char *start; /* of its file's name */
    const char *words, *after_source;
    const char *const *switches;
} kinds[] = {
    [ASSEMBLER_TASM] = {"tasm", "/t /zd /la", "," ASSEMBLER_OBJECT "," ASSEMBLER_LISTING,
                        (const char *const[]){"", "/m", NULL}},
    /* MASM 4 knows neither switch, and takes them for names of files. */
    [ASSEMBLER_MASM] = {"masm", "/t", "," ASSEMBLER_OBJECT "," ASSEMBLER_LISTING ";",
                        (const char *const[]){"/Zd /LA", "", NULL}},
    [ASSEMBLER_ML] = {"ml", "/nologo /c /Zd /Sa /Fo" ASSEMBLER_OBJECT " /Fl" ASSEMBLER_LISTING, "",
                      (const char *const[]){"", "/Zm", NULL}},
    /* -1 is for source that leaves it to TASM to make 8086 code of `shl ax, 4` and `push 1`. */
    [ASSEMBLER_JWASM] = {"jwasm",
                         "-q -omf -Zd -Sa -I" COPIES_FOLDER " -Fo" ASSEMBLER_OBJECT
                         " -Fl=" ASSEMBLER_LISTING " -Fw" MESSAGES,
                         "", (const char *const[]){"", "-Zm", "-1", "-1 -Zm", NULL}},
};

const char *const *assembler_switches(const struct assembler *assembler)
{
    return kinds[assembler->kind].switches;
}

/* ---- Finding ---- */

static char *find_beside(const char *path, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *wanted = g_build_filename(folder, name, NULL);
    return file_find(wanted);
}

static void free_assembler(void *data)
{
    struct assembler *assembler = data;
    g_free(assembler->path);
    g_free(assembler->name);
    g_free(assembler);
}

/* Takes over `path`, which may be NULL. */
static void add(GPtrArray *found, enum assembler_kind kind, char *path)
{
    if (!path)
        return;
    /* From version 6 on, MASM.EXE only starts ML.EXE. */
    char *later = kind == ASSEMBLER_MASM ? find_beside(path, "ML.EXE") : NULL;
    if (later) {
        g_free(path);
        path = later;
        kind = ASSEMBLER_ML;
    }
    struct assembler *assembler = g_new(struct assembler, 1);
    *assembler = (struct assembler){kind, path, g_path_get_basename(path)};
    g_ptr_array_add(found, assembler);
}

static bool add_named(GPtrArray *found, const char *given, GError **error)
{
    if (strchr(given, '/') && g_file_test(given, G_FILE_TEST_IS_DIR))
        return base_fail(error, BASE_ERROR_INPUT, "%s is a folder; give the assembler's own path",
                         given);
    g_autofree char *name = g_path_get_basename(given);
    for (enum assembler_kind kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        if (g_ascii_strncasecmp(name, kinds[kind].start, strlen(kinds[kind].start)) != 0)
            continue;
        char *path = kind == ASSEMBLER_JWASM ? g_find_program_in_path(given) : file_find(given);
        add(found, kind, path);
        return path || base_fail(error, BASE_ERROR_INPUT,
                                 "cannot find the assembler '%s'; give its file's path%s", given,
                                 kind == ASSEMBLER_JWASM ? ", or get it from " JWASM_HOME : "");
    }
    return base_fail(error, BASE_ERROR_INPUT, "'%s' is not TASM.EXE, MASM.EXE, ML.EXE or jwasm",
                     given);
}

/* Course kits often have both assemblers, and the linker of the one that is used. */
static void add_beside(GPtrArray *found, const char *source)
{
    g_autofree char *borland = find_beside(source, "TLINK.EXE");
    if (borland)
        add(found, ASSEMBLER_TASM, find_beside(source, "TASM.EXE"));
    char *later = find_beside(source, "ML.EXE");
    add(found, later ? ASSEMBLER_ML : ASSEMBLER_MASM,
        later ? later : find_beside(source, "MASM.EXE"));
    if (!borland)
        add(found, ASSEMBLER_TASM, find_beside(source, "TASM.EXE"));
}

static bool is_ideal(const struct source_file *file)
{
    for (unsigned i = 0; i < file->line_count; i++)
        if (statement_word_in(masm_split(file->lines[i]).operation, "ideal"))
            return true;
    return false;
}

/* "tasm" or "masm" alone chooses among those that are at hand. */
static bool is_wanted(const struct assembler *assembler, const char *family)
{
    bool microsoft = assembler->kind == ASSEMBLER_MASM || assembler->kind == ASSEMBLER_ML;
    return g_ascii_strcasecmp(family, "tasm") == 0 ? assembler->kind == ASSEMBLER_TASM : microsoft;
}

static bool add_at_hand(GPtrArray *found, const char *source, GError **error)
{
    const char *variable = g_getenv(VARIABLE);
    add_beside(found, source);
    if (variable && *variable && !add_named(found, variable, error)) {
        g_prefix_error(error, VARIABLE ": ");
        return false;
    }
    add(found, ASSEMBLER_JWASM, g_find_program_in_path("jwasm"));
    return true;
}

GPtrArray *assemblers_find(const struct workspace *workspace, GError **error)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(free_assembler);
    const char *path = workspace->source->path, *named = workspace->options->assembler;
    const char *family =
        named && statement_word_in((struct statement_word){named, strlen(named)}, "tasm masm ml")
            ? named
            : NULL;
    if (named && !family ? !add_named(found, named, error) : !add_at_hand(found, path, error))
        return NULL;
    bool ideal = is_ideal(source_file(workspace->source, 0));
    for (unsigned i = found->len; i-- > 0;)
        if ((ideal && !is_wanted(found->pdata[i], "tasm")) ||
            (family && !is_wanted(found->pdata[i], family)))
            g_ptr_array_remove_index(found, i);
    if (found->len > 0)
        return g_steal_pointer(&found);
    base_fail(error, BASE_ERROR_SYSTEM,
              ideal ? "%s is in IDEAL mode, which only TASM assembles; put your TASM.EXE beside "
                      "it, or name that in --assembler or " VARIABLE
                    : "%s is MASM or TASM source; put your TASM.EXE or MASM.EXE beside it, or name "
                      "one in --assembler or " VARIABLE
                      ", or put jwasm on the PATH (it is free: " JWASM_HOME ")",
              path);
    return NULL;
}

/* ---- Running ---- */

static GStrv command_line(const struct assembler *assembler, const char *switches,
                          const struct masm_copies *copies)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *program = g_canonicalize_filename(assembler->path, NULL);
    g_strv_builder_add(builder, program);
    g_autofree char *fixed = g_strjoin(" ", kinds[assembler->kind].words, switches, NULL);
    for (char *rest = fixed, *word; (word = source_next_token(&rest, " "));)
        g_strv_builder_add(builder, word);
    for (const char *const *name = copies->workspace->options->defines; name && *name; name++) {
        g_autofree char *define = g_strconcat(copies->for_dos ? "/D" : "-D", *name, NULL);
        g_strv_builder_add(builder, define);
    }
    g_autofree char *files =
        g_strconcat(copies->main_name, kinds[assembler->kind].after_source, NULL);
    g_strv_builder_add(builder, files);
    return g_strv_builder_end(builder);
}

static char *run_jwasm(const struct workspace *workspace, const char *const *words, bool *succeeded,
                       GError **error)
{
    enum host_ending ending;
    if (!workspace_run(workspace, "JWasm", (struct host_command){.words = words, .confined = true},
                       &ending, error))
        return NULL;
    *succeeded = ending == HOST_SUCCEEDED;
    g_autoptr(GBytes) said = workspace_result(workspace, MESSAGES, NULL);
    return g_strdup(said ? g_bytes_get_data(said, NULL) : "");
}

/* ML has the words of its messages in a file, and TASM may have switches in one. */
static bool copy_companion(const struct workspace *workspace, const char *beside, const char *name,
                           bool of_project, GError **error)
{
    g_autofree char *path = find_beside(beside, name);
    if (!path || (of_project && !project_has(workspace->project, path)))
        return true;
    g_autoptr(GBytes) bytes = file_read(path, LARGEST_COMPANION, error);
    return bytes && workspace_write(workspace, name, g_bytes_get_data(bytes, NULL),
                                    g_bytes_get_size(bytes), error);
}

static char *run_in_dos(const struct workspace *workspace, const char *const *words,
                        bool *succeeded, GError **error)
{
    if (!workspace->options->run_dos) {
        base_fail(error, BASE_ERROR_INPUT, "there is no machine to run %s in", words[0]);
        return NULL;
    }
    if (!copy_companion(workspace, words[0], "ML.ERR", false, error) ||
        !copy_companion(workspace, workspace->source->path, "TASM.CFG", true, error))
        return NULL;
    struct host_command command = {
        .words = words, .folder = workspace->top, .hold = workspace->hold};
    return workspace->options->run_dos(&command, succeeded, error);
}

char *assembler_run(const struct assembler *assembler, const char *switches,
                    const struct masm_copies *copies, bool *succeeded, GError **error)
{
    static const char *const results[] = {ASSEMBLER_OBJECT, ASSEMBLER_LISTING, MESSAGES};
    for (size_t i = 0; i < G_N_ELEMENTS(results); i++) {
        g_autofree char *path = g_build_filename(copies->workspace->top, results[i], NULL);
        g_remove(path);
    }
    g_auto(GStrv) words = command_line(assembler, switches, copies);
    return (copies->for_dos ? run_in_dos : run_jwasm)(copies->workspace, (const char *const *)words,
                                                      succeeded, error);
}
