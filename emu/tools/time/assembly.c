/* Assembles a target. The names in NASM's errors tell which variables to create and which of the
 * setup's labels to rename, so it runs again for as long as they lead to a change. */
#include <string.h>

#include "emu/base/file.h"
#include "emu/target/load.h"
#include "emu/target/needs.h"
#include "emu/tools/time/routine.h"

/* The gap keeps other code from starting at the end, and moves none of it to an odd address. */
static const char end_text[] = "[section .text]\n" ROUTINE_END_LABEL ": times 16 nop\n";

enum { MOST_NAMES_SHOWN = 12 };

struct additions {
    const char *setup_path; /* NULL unless the setup is in another file */
    GString *variables;     /* an EQU for each that is created */
    GString *renames;       /* a %define for each label of the setup that clashes */
    GHashTable *handled;    /* their names */
};

static char *make_epilogue(const struct additions *additions)
{
    if (!additions->setup_path)
        return g_strdup(end_text);
    g_autofree char *whole = g_canonicalize_filename(additions->setup_path, NULL);
    g_autofree char *quoted = source_quote(whole);
    return g_strdup_printf("%s%ssection .text\n" ROUTINE_SETUP_LABEL ":\n%%include %s\n"
                           "[section .text]\n" ROUTINE_SETUP_END_LABEL ": nop\nalign 16\n",
                           end_text, additions->renames->str, quoted);
}

/* The name that error `index` is about, or NULL. A name that is defined twice has a note that
 * shows the other place. */
static const char *name_in_error(const GPtrArray *diagnostics, unsigned index, bool *twice)
{
    const struct source_diagnostic *error = diagnostics->pdata[index];
    const struct source_diagnostic *next =
        index + 1 < diagnostics->len ? diagnostics->pdata[index + 1] : NULL;
    *twice = next && next->severity == SOURCE_NOTE && g_strcmp0(next->subject, error->subject) == 0;
    return error->severity == SOURCE_ERROR ? error->subject : NULL;
}

/* Creates variables and renames labels; a local label follows its parent's new name. Returns
 * whether there was anything to do. */
static bool add_remedies(const struct routine *routine, const GPtrArray *diagnostics,
                         struct additions *additions)
{
    unsigned before = g_hash_table_size(additions->handled);
    for (unsigned i = 0; i < diagnostics->len; i++) {
        bool twice = false;
        const char *name = name_in_error(diagnostics, i, &twice);
        int index = name ? settings_find_variable(&routine->settings, name) : -1;
        bool curable = twice ? name && additions->setup_path : index >= 0;
        if (!curable || !g_hash_table_add(additions->handled, g_strdup(name)))
            continue;
        if (twice)
            g_string_append_printf(additions->renames, "%%define %s %s" ROUTINE_SETUP_SUFFIX "\n",
                                   name, name);
        else
            g_string_append_printf(additions->variables, "$%s equ %d\n", name,
                                   setting_slot(routine->slots, (size_t)index));
    }
    return g_hash_table_size(additions->handled) > before;
}

static struct source *open_target(const struct routine *routine,
                                  const struct source_options *options, GError **error)
{
    const struct timing_target *target = routine->target;
    const char *name = target->path        ? target->path
                       : target->text_name ? target->text_name
                                           : target->name;
    return needs_open(name, target->path ? NULL : target->text, options, routine->machine, error);
}

/* Whether the first error goes away once its name is a variable. Only NASM can tell. */
static bool lacks_variable(const struct routine *routine, struct source_options options,
                           const struct source_diagnostic *failure)
{
    g_autofree char *prologue =
        g_strdup_printf("%s$%s equ 0\n", options.prologue, failure->subject);
    g_autoptr(GPtrArray) diagnostics = options.diagnostics = source_diagnostics_new();
    options.prologue = prologue;
    source_free(open_target(routine, &options, NULL));
    for (unsigned i = 0; i < diagnostics->len; i++) {
        const struct source_diagnostic *left = diagnostics->pdata[i];
        if (left->severity == SOURCE_ERROR &&
            (left->line == 0 || g_strcmp0(left->subject, failure->subject) == 0))
            return false;
    }
    return true;
}

static void advise_on_variables(const struct routine *routine, struct source_options options,
                                GError *failure)
{
    const struct source_diagnostic *first = source_first_error(options.diagnostics);
    if (!first->subject || !lacks_variable(routine, options, first))
        return;
    /* The others are those with the same message about another name. */
    const char *rest = strrchr(first->message, '\'');
    g_autoptr(GString) advice = g_string_new(NULL);
    unsigned count = 0;
    for (unsigned i = 0; i < options.diagnostics->len && count < MOST_NAMES_SHOWN; i++) {
        const struct source_diagnostic *other = options.diagnostics->pdata[i];
        if (!other->subject || !g_str_has_suffix(other->message, rest))
            continue;
        g_autofree char *option = g_strdup_printf(" --set %s=0", other->subject);
        if (!strstr(advice->str, option)) {
            g_string_append(advice, option);
            count++;
        }
    }
    g_autofree char *said = failure->message;
    failure->message = g_strdup_printf("%s; for %s, add%s", said,
                                       count > 1 ? "variables" : "a variable", advice->str);
}

static bool assemble_until_settled(struct routine *routine, struct source_options options,
                                   struct additions *additions, GError **error)
{
    for (;;) {
        g_autoptr(GPtrArray) diagnostics = source_diagnostics_new();
        g_autofree char *epilogue = make_epilogue(additions);
        g_autoptr(GError) failure = NULL;
        options.prologue = additions->variables->str;
        options.epilogue = epilogue;
        options.diagnostics = diagnostics;
        routine->source = open_target(routine, &options, &failure);
        if (routine->source)
            return true;
        if (!add_remedies(routine, diagnostics, additions)) {
            advise_on_variables(routine, options, failure);
            g_propagate_error(error, g_steal_pointer(&failure));
            return false;
        }
    }
}

bool routine_assemble(struct routine *routine, const struct timing_request *request,
                      uint16_t origin, GError **error)
{
    routine->machine = &request->machine;
    const char *setup_path = request->setup ? request->setup->path : NULL;
    g_autofree char *own = routine->target->path ? file_find(routine->target->path) : NULL;
    if (setup_path && own && file_same(own, setup_path))
        setup_path = NULL;
    g_autoptr(GBytes) readable =
        setup_path ? file_read(setup_path, SOURCE_MAX_TEXT_SIZE, error) : NULL;
    if (setup_path && !readable)
        return false;
    g_autoptr(GString) variables = g_string_new(NULL);
    g_autoptr(GString) renames = g_string_new(NULL);
    g_autoptr(GHashTable) handled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct additions additions = {setup_path, variables, renames, handled};
    struct source_options options = request->source;
    options.second_source = setup_path;
    options.origin = origin;
    if (!assemble_until_settled(routine, options, &additions, error))
        return false;
    if (setup_path && (!target_is_flat(routine->source) ||
                       !source_find_symbol(routine->source, ROUTINE_SETUP_LABEL, NULL)))
        return base_fail(error, BASE_ERROR_INPUT,
                         "a setup from another file can only be added to flat NASM source; put it "
                         "in the source of %s, and give its label",
                         source_path(routine->source));
    return true;
}
