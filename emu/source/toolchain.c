#include "emu/source/toolchain.h"

#include "emu/source/statement.h"

/* The first is for source that shows no sign of any. */
static const struct toolchain *const toolchains[] = {
    &nasm_toolchain,
    &fasm_toolchain,
};

static unsigned count_lines(const char *pattern, const struct source_file *file)
{
    g_autoptr(GRegex) signs = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    unsigned count = 0;
    for (struct source_location at = {file, 1}; at.line <= file->line_count; at.line++) {
        g_autofree char *text = statement_tidy(source_text(at));
        count += g_regex_match(signs, text, 0, NULL);
    }
    return count;
}

static const struct toolchain *guess(const struct source_file *file)
{
    const struct toolchain *best = toolchains[0];
    unsigned most = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(toolchains); i++) {
        unsigned count = count_lines(toolchains[i]->signs, file);
        best = count > most ? toolchains[i] : best;
        most = MAX(most, count);
    }
    for (size_t i = 0; most == 0 && i < G_N_ELEMENTS(toolchains); i++)
        if (toolchains[i]->hints && count_lines(toolchains[i]->hints, file) > 0)
            return toolchains[i];
    return best;
}

static const struct toolchain *named(const char *assembler, GError **error)
{
    g_autofree char *name = g_path_get_basename(assembler);
    for (size_t i = 0; i < G_N_ELEMENTS(toolchains); i++) {
        g_auto(GStrv) known = g_strsplit(toolchains[i]->assemblers, " ", 0);
        for (char **start = known; *start; start++)
            if (g_ascii_strncasecmp(name, *start, strlen(*start)) == 0)
                return toolchains[i];
    }
    base_fail(error, BASE_ERROR_INPUT, "'%s' is no assembler that emu13 knows", assembler);
    return NULL;
}

struct module *toolchain_assemble(const char *name, const char *folder, GBytes *text,
                                  const struct source_options *given, GError **error)
{
    struct source_options options = *given;
    g_autoptr(GPtrArray) messages = options.diagnostics = source_diagnostics_new();
    g_autoptr(Module) module = module_new(name);
    g_autoptr(Workspace) workspace = workspace_new(module->source, folder, text, &options, error);
    if (!workspace)
        return NULL;
    const struct toolchain *toolchain =
        options.assembler ? named(options.assembler, error) : guess(source_file(module->source, 0));
    GError *failure = NULL;
    bool made = toolchain && toolchain->assemble(workspace, module, &failure);
    if (failure)
        g_propagate_error(error, failure);
    else if (toolchain && !made)
        source_fail_with(messages, error);
    source_show_warnings(module->source, messages);
    g_ptr_array_extend_and_steal(given->diagnostics, g_steal_pointer(&messages));
    return made ? g_steal_pointer(&module) : NULL;
}
