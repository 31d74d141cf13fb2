#include "emu/source/toolchain.h"

#include "emu/base/file.h"
#include "emu/base/text.h"
#include "emu/source/clean.h"
#include "emu/source/omf/lines.h"
#include "emu/source/statement.h"

/* The first is for source that shows no sign of any. */
static const struct toolchain *const toolchains[] = {
    &nasm_toolchain,
    &fasm_toolchain,
    &masm_toolchain,
};

enum { COUNT = G_N_ELEMENTS(toolchains), NASM = 0, FASM = 1, CONVINCING = 3 };

struct survey {
    unsigned signs[COUNT], first_line[COUNT];
    unsigned best, total;
    /* The first line whose comment ends in a backslash, and is followed by a statement. */
    unsigned joining_comment;
    bool has_end_byte; /* a 1Ah within a line, at which FASM would stop reading */
};

/* Compiled once, since that takes longer than matching a small file. */
static const GRegex *pattern_of(unsigned which, bool hints)
{
    static GRegex *patterns[COUNT][2];
    const char *pattern = hints ? toolchains[which]->hints : toolchains[which]->signs;
    GRegex **kept = &patterns[which][hints];
    if (pattern && g_once_init_enter(kept))
        g_once_init_leave(kept, g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL));
    return *kept;
}

static void survey_line(struct survey *survey, const char *text, unsigned line)
{
    for (unsigned i = 0; i < COUNT; i++) {
        if (g_regex_match(pattern_of(i, false), text, 0, NULL)) {
            survey->total++;
            survey->first_line[i] = survey->signs[i]++ ? survey->first_line[i] : line;
        } else if (survey->total == 0 && survey->best == NASM && pattern_of(i, true) &&
                   g_regex_match(pattern_of(i, true), text, 0, NULL)) {
            survey->best = i;
            survey->first_line[i] = line;
        }
    }
}

static struct survey survey_text(char *text)
{
    struct survey survey = {.has_end_byte = strchr(text, '\x1A')};
    bool joins = false;
    for (unsigned line = 1; text; line++) {
        char *end = strchr(text, '\n');
        if (end)
            *end++ = '\0';
        g_autofree char *tidy = statement_tidy(text);
        if (*tidy)
            survey_line(&survey, tidy, line);
        if (*tidy && joins && !survey.joining_comment)
            survey.joining_comment = line - 1;
        joins = g_str_has_suffix(text, "\\") && !g_str_has_suffix(tidy, "\\");
        text = end;
    }
    for (unsigned i = 0; i < COUNT; i++)
        survey.best = survey.signs[i] > survey.signs[survey.best] ? i : survey.best;
    return survey;
}

/* Returns COUNT if there is none. */
static unsigned find_named(const char *assembler, GError **error)
{
    g_autofree char *name = g_path_get_basename(assembler);
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    for (unsigned i = 0; i < COUNT; i++) {
        g_auto(GStrv) known = g_strsplit(toolchains[i]->assemblers, " ", 0);
        g_strv_builder_addv(all, (const char **)known);
        for (char **start = known; *start; start++)
            if (g_ascii_strncasecmp(name, *start, strlen(*start)) == 0)
                return i;
    }
    g_auto(GStrv) names = g_strv_builder_end(all);
    g_autofree char *choices = text_either((const char *const *)names);
    base_fail(error, BASE_ERROR_INPUT,
              "--assembler: '%s' is not known; give the name or path of %s", assembler, choices);
    return COUNT;
}

/* An assembler's bare name stays a name, even if a folder has it too. */
static bool is_folder(const char *assembler)
{
    for (unsigned i = 0; i < COUNT; i++)
        if (statement_word_in((struct statement_word){assembler, strlen(assembler)},
                              toolchains[i]->assemblers))
            return false;
    return g_file_test(assembler, G_FILE_TEST_IS_DIR);
}

/* The path of the folder's one assembler. g_free() it. */
static char *find_in_folder(const char *folder, GError **error)
{
    static const char *const names[] = {"TASM.EXE", "MASM.EXE", "ML.EXE", "jwasm",
                                        "fasm",     "nasm",     NULL};
    g_autofree char *found = NULL;
    for (const char *const *name = names; *name; name++) {
        g_autofree char *wanted = g_build_filename(folder, *name, NULL);
        g_autofree char *path = file_find(wanted);
        if (!path || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        /* From version 6 on, MASM.EXE only starts ML.EXE. */
        if (found && strcmp(*name, "ML.EXE") == 0 && file_has_extension(found, "MASM.EXE"))
            continue;
        if (found) {
            base_fail(error, BASE_ERROR_INPUT, "--assembler: there are both %s and %s; give one",
                      found, path);
            return NULL;
        }
        found = g_steal_pointer(&path);
    }
    g_autofree char *choices = text_either(names);
    if (!found)
        base_fail(error, BASE_ERROR_INPUT,
                  "--assembler: the folder %s has no %s; give the assembler's own path", folder,
                  choices);
    return g_steal_pointer(&found);
}

struct job {
    const char *name, *folder;
    GBytes *text;
    bool for_linking;
};

/* If it fails with an error among the diagnostics, it leaves `error` alone. */
static struct module *assemble_with(unsigned which, const struct job *job,
                                    const struct source_options *options, GError **error)
{
    g_autoptr(Module) module = module_new(job->name);
    module->for_linking = job->for_linking;
    g_autoptr(Workspace) workspace =
        workspace_new(module->source, job->folder, job->text, options, error);
    if (!workspace || !toolchains[which]->assemble(workspace, module, error))
        return NULL;
    module->source->assembled =
        !module->object || module->spans->len > 0 || module->object->data->len == 0;
    if (!module->source->assembled)
        omf_add_spans(module);
    return g_steal_pointer(&module);
}

/* Macros can make NASM's source look like any other, so what NASM takes is NASM's. */
static struct module *try_nasm(const struct job *job, const struct survey *survey,
                               const struct source_options *given)
{
    struct source_options options = *given;
    g_autoptr(GPtrArray) messages = options.diagnostics = source_diagnostics_new();
    struct module *module = assemble_with(NASM, job, &options, NULL);
    if (!module)
        return NULL;
    g_autofree char *doubt =
        g_strdup_printf("this looks like %s, but was assembled by NASM; --assembler chooses",
                        toolchains[survey->best]->dialect);
    if (survey->signs[NASM] == 0)
        source_diagnose(given->diagnostics, SOURCE_WARNING, job->name,
                        survey->first_line[survey->best], doubt);
    g_ptr_array_extend_and_steal(given->diagnostics, g_steal_pointer(&messages));
    return module;
}

static bool has_error_at(const GPtrArray *diagnostics, const struct source_diagnostic *other)
{
    for (unsigned i = 0; i < diagnostics->len; i++) {
        const struct source_diagnostic *own = diagnostics->pdata[i];
        if (own->severity == SOURCE_ERROR && own->line == other->line &&
            strcmp(own->file, other->file) == 0)
            return true;
    }
    return false;
}

/* Where the two blame different lines, either may be blaming the other's dialect, so both are
 * heard. FASM goes first if NASM blames its line too, or if it got further. */
static void report_both(GPtrArray *of_nasm, GPtrArray **of_fasm)
{
    struct source_diagnostic *nasm = source_first_error(of_nasm),
                             *fasm = source_first_error(*of_fasm);
    if (!fasm || !fasm->line || !nasm->line ||
        (fasm->line == nasm->line && strcmp(fasm->file, nasm->file) == 0))
        return;
    const bool fasm_first = fasm->line > nasm->line || has_error_at(of_nasm, fasm);
    g_autofree char *other = source_diagnostic_text(fasm_first ? nasm : fasm);
    source_remark(fasm_first ? fasm : nasm, "if this is %s source; %s says %s; --assembler chooses",
                  fasm_first ? "FASM" : "NASM", fasm_first ? "NASM" : "FASM", other);
    if (fasm_first) {
        g_ptr_array_set_size(of_nasm, 0);
        g_ptr_array_extend_and_steal(of_nasm, g_steal_pointer(of_fasm));
    }
}

/* Small FASM programs differ from NASM's only in what their operands may leave out. */
static struct module *try_fasm(const struct job *job, const struct source_options *given)
{
    const struct source_diagnostic *refusal = source_first_error(given->diagnostics);
    struct source_options options = *given;
    g_autoptr(GPtrArray) messages = options.diagnostics = source_diagnostics_new();
    struct module *module = assemble_with(FASM, job, &options, NULL);
    if (!module) {
        report_both(given->diagnostics, &messages);
        return NULL;
    }
    g_autofree char *doubt =
        g_strdup_printf("NASM refuses this (%s), so it was assembled by FASM; --assembler chooses",
                        refusal->message);
    source_diagnose(messages, SOURCE_WARNING, refusal->file, refusal->line, doubt);
    g_ptr_array_set_size(given->diagnostics, 0);
    g_ptr_array_extend_and_steal(given->diagnostics, g_steal_pointer(&messages));
    return module;
}

static struct module *assemble_guessed(const struct job *job, const struct survey *survey,
                                       const struct source_options *options, GError **error)
{
    const unsigned best = survey->best, signs = survey->signs[best];
    const bool doubtful = best != NASM && (signs < CONVINCING || survey->signs[NASM] > 0);
    struct module *module = doubtful ? try_nasm(job, survey, options) : NULL;
    module = module ? module : assemble_with(best, job, options, error);
    bool plain = best == NASM && survey->total == 0 && !survey->has_end_byte && !job->for_linking &&
                 !options->second_source;
    if (plain && module && survey->joining_comment)
        source_diagnose(options->diagnostics, SOURCE_WARNING, job->name, survey->joining_comment,
                        "NASM takes the line after this backslash as part of the comment, and FASM "
                        "does not; --assembler chooses");
    if (plain && !*error && source_first_error(options->diagnostics))
        module = try_fasm(job, options);
    struct source_diagnostic *failure = source_first_error(options->diagnostics);
    if (failure && best != NASM && signs < CONVINCING * (survey->total - signs + 1))
        source_remark(failure, "line %u of %s made it %s source; --assembler chooses",
                      survey->first_line[best], job->name, toolchains[best]->dialect);
    return module;
}

struct module *toolchain_assemble(const char *name, const char *folder, GBytes *text,
                                  bool for_linking, const struct source_options *given,
                                  GError **error)
{
    const struct job job = {name, folder, text, for_linking};
    struct source_options options = *given;
    g_autofree char *in_folder = NULL;
    if (options.assembler && is_folder(options.assembler)) {
        options.assembler = in_folder = find_in_folder(options.assembler, error);
        if (!in_folder)
            return NULL;
    }
    g_autofree char *clean = clean_text(name, text, error);
    unsigned named = clean && options.assembler ? find_named(options.assembler, error) : NASM;
    if (!clean || named == COUNT)
        return NULL;
    const struct survey survey = survey_text(clean);
    /* Modules may be in several dialects, and the option is for those in its own. */
    if ((for_linking || options.test_segment) && survey.total > 0 && survey.signs[named] == 0)
        options.assembler = NULL;
    GError *failure = NULL;
    struct module *module = options.assembler ? assemble_with(named, &job, &options, &failure)
                                              : assemble_guessed(&job, &survey, &options, &failure);
    if (failure)
        g_propagate_error(error, failure);
    else if (!module)
        source_fail_with(options.diagnostics, error);
    return module;
}
