/* Assembles a target. NASM's complaints tell which variables to create and which of the setup's
 * labels to rename, so it runs again for as long as they lead to a change. */
#include <string.h>

#include "emu/base/file.h"
#include "emu/tools/time/routine.h"

/* The gap keeps other code from starting at the end, and moves none of it to an odd address. */
static const char end_text[] = "[section .text]\n" ROUTINE_END_LABEL ": times 16 nop\n";

enum { MOST_NAMES_SHOWN = 12 };

struct additions {
    GString *variables;  /* an EQU for each that is created */
    GString *renames;    /* a %define for each label of the setup that clashes */
    GHashTable *handled; /* their names */
};

static bool same_file(const char *a, const char *b)
{
    g_autofree char *found_a = a ? file_find(a) : NULL;
    g_autofree char *found_b = file_find(b);
    g_autofree char *whole_a = found_a ? g_canonicalize_filename(found_a, NULL) : NULL;
    g_autofree char *whole_b = found_b ? g_canonicalize_filename(found_b, NULL) : NULL;
    return whole_a && g_strcmp0(whole_a, whole_b) == 0;
}

static char *make_epilogue(const char *setup_path, const struct additions *additions)
{
    if (!setup_path)
        return g_strdup(end_text);
    g_autofree char *whole = g_canonicalize_filename(setup_path, NULL);
    g_autofree char *quoted = source_quote(whole);
    return g_strdup_printf("%s%ssection .text\n" ROUTINE_SETUP_LABEL ":\n%%include %s\n"
                           "[section .text]\n" ROUTINE_SETUP_END_LABEL ": nop\nalign 16\n",
                           end_text, additions->renames->str, quoted);
}

static bool create_variables(const struct routine *routine, const GPtrArray *undefined,
                             struct additions *additions)
{
    bool created = false;
    for (unsigned i = 0; i < undefined->len; i++) {
        const char *name = undefined->pdata[i];
        int index = settings_find_variable(&routine->settings, name);
        if (index >= 0 && g_hash_table_add(additions->handled, g_strdup(name))) {
            g_string_append_printf(additions->variables, "$%s equ %d\n", name,
                                   setting_slot(routine->slots, (size_t)index));
            created = true;
        }
    }
    return created;
}

/* A local label follows its parent's new name. */
static bool rename_labels(const GPtrArray *redefined, struct additions *additions)
{
    bool renamed = false;
    for (unsigned i = 0; i < redefined->len; i++) {
        const char *name = redefined->pdata[i];
        if (g_hash_table_add(additions->handled, g_strdup(name))) {
            g_string_append_printf(additions->renames, "%%define %s %s" ROUTINE_SETUP_SUFFIX "\n",
                                   name, name);
            renamed = true;
        }
    }
    return renamed;
}

static void advise_on_variables(const GPtrArray *undefined, GError *failure)
{
    if (undefined->len == 0 || !strstr(failure->message, "' not defined"))
        return;
    GString *message = g_string_new(failure->message);
    g_string_append(message, undefined->len > 1 ? "; for variables, add" : "; for a variable, add");
    for (unsigned i = 0; i < MIN(undefined->len, MOST_NAMES_SHOWN); i++)
        g_string_append_printf(message, " --set %s=0", (const char *)undefined->pdata[i]);
    g_free(failure->message);
    failure->message = g_string_free(message, false);
}

static struct source *open_target(const struct timing_target *target,
                                  const struct source_options *options, GError **error)
{
    if (target->path)
        return source_open(target->path, options, error);
    return source_assemble(target->text_name ? target->text_name : target->name, target->text,
                           options, error);
}

static bool assemble_until_settled(struct routine *routine, struct source_options options,
                                   const char *setup_path, struct additions *additions,
                                   GError **error)
{
    for (;;) {
        g_autoptr(GPtrArray) undefined = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GPtrArray) redefined = g_ptr_array_new_with_free_func(g_free);
        g_autofree char *epilogue = make_epilogue(setup_path, additions);
        g_autoptr(GError) failure = NULL;
        options.prologue = additions->variables->str;
        options.epilogue = epilogue;
        options.undefined = undefined;
        options.redefined = redefined;
        routine->source = open_target(routine->target, &options, &failure);
        if (routine->source)
            return true;
        bool renamed = setup_path && rename_labels(redefined, additions);
        if (!create_variables(routine, undefined, additions) && !renamed) {
            advise_on_variables(undefined, failure);
            g_propagate_error(error, g_steal_pointer(&failure));
            return false;
        }
    }
}

bool routine_assemble(struct routine *routine, const struct timing_request *request,
                      uint16_t origin, GError **error)
{
    const char *setup_path = request->setup ? request->setup->path : NULL;
    if (setup_path && same_file(routine->target->path, setup_path))
        setup_path = NULL;
    g_autoptr(GBytes) readable =
        setup_path ? file_read(setup_path, SOURCE_MAX_TEXT_SIZE, error) : NULL;
    if (setup_path && !readable)
        return false;
    g_autoptr(GString) variables = g_string_new(NULL);
    g_autoptr(GString) renames = g_string_new(NULL);
    g_autoptr(GHashTable) handled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct additions additions = {variables, renames, handled};
    struct source_options options = {
        .defines = request->defines, .include_dirs = request->include_dirs, .origin = origin};
    if (!assemble_until_settled(routine, options, setup_path, &additions, error))
        return false;
    if (setup_path && !source_find_symbol(routine->source, ROUTINE_SETUP_LABEL, NULL))
        return base_fail(error, BASE_ERROR_INPUT,
                         "a setup from another file cannot be added to the binary %s; give its "
                         "source",
                         source_path(routine->source));
    return true;
}
