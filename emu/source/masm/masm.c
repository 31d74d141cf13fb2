/* MASM and TASM source: tries the assemblers at hand until one makes an object of it. */
#include "emu/base/text.h"
#include "emu/source/masm/assembler.h"
#include "emu/source/masm/listing.h"
#include "emu/source/masm/messages.h"
#include "emu/source/toolchain.h"

enum { MOST_SUPPLIED = 64, MOST_QUOTED = 200 };

/* A file whose name a macro makes is known only once the assembler has missed it. If it cannot be
 * had, the reason takes the place of the assembler's message. */
static bool supply(struct masm_copies *copies, const char *name, struct source_diagnostic *message)
{
    struct source_location at = {source_find_file(copies->workspace->source, message->file),
                                 message->line};
    g_autoptr(GError) refusal = NULL;
    if (masm_copies_supply(copies, at, name, &refusal))
        return true;
    g_free(message->message);
    message->message = text_valid(refusal->message);
    return false;
}

/* Returns its messages, which have an error unless it succeeded. */
static GPtrArray *attempt(const struct assembler *assembler, const char *switches,
                          struct masm_copies *copies, GError **error)
{
    for (unsigned supplied = 0;; supplied++) {
        bool succeeded = false;
        g_autofree char *printed = assembler_run(assembler, switches, copies, &succeeded, error);
        if (!printed)
            return NULL;
        g_autoptr(GPtrArray) messages = source_diagnostics_new();
        g_autofree char *missed = masm_read_messages(copies, printed, messages);
        if (missed && supplied < MOST_SUPPLIED &&
            supply(copies, missed, messages->pdata[messages->len - 1]))
            continue;
        /* MASM gives up with a mere warning where END is missing. */
        if (!succeeded && !source_first_error(messages) && messages->len > 0)
            ((struct source_diagnostic *)messages->pdata[messages->len - 1])->severity =
                SOURCE_ERROR;
        if (!succeeded && !source_first_error(messages)) {
            g_autofree char *said = text_one_line(g_strstrip(printed));
            g_autofree char *text = g_strdup_printf("%s failed%s%.*s", assembler->name,
                                                    *said ? ": " : "", MOST_QUOTED, said);
            source_diagnose(messages, SOURCE_ERROR, copies->workspace->source->path, 0, text);
        }
        return g_steal_pointer(&messages);
    }
}

/* Returns the messages of the switches that succeed, or else of those that draw the fewest. An
 * error without a line may be about the switches, so it gives way to the next. */
static GPtrArray *try_switches(const struct assembler *assembler, struct masm_copies *copies,
                               GError **error)
{
    g_autoptr(GPtrArray) best = NULL;
    for (const char *const *switches = assembler_switches(assembler); *switches; switches++) {
        g_autoptr(GPtrArray) messages = attempt(assembler, *switches, copies, error);
        if (!messages || !source_first_error(messages))
            return g_steal_pointer(&messages);
        if (!best || source_first_error(best)->line == 0 ||
            (source_first_error(messages)->line && messages->len < best->len)) {
            g_clear_pointer(&best, g_ptr_array_unref);
            best = g_steal_pointer(&messages);
        }
    }
    return g_steal_pointer(&best);
}

static bool read_results(const struct assembler *assembler, const struct masm_copies *copies,
                         struct module *module, GError **error)
{
    g_autoptr(GBytes) object = workspace_result(copies->workspace, ASSEMBLER_OBJECT, NULL);
    g_autoptr(GBytes) listing = workspace_result(copies->workspace, ASSEMBLER_LISTING, NULL);
    if (!object || !listing)
        return base_fail(error, BASE_ERROR_INPUT, "%s made no %s of %s; is it an assembler?",
                         assembler->path, object ? "listing" : "object", module->source->path);
    module->object = omf_object_read(module->source->path, object, error);
    if (module->object)
        masm_read_listing(module, copies, listing);
    return module->object != NULL;
}

static bool assemble(struct workspace *workspace, struct module *module, GError **error)
{
    g_autoptr(GPtrArray) found = assemblers_find(workspace, error);
    g_autoptr(GPtrArray) refusal = NULL; /* the first assembler's */
    for (unsigned i = 0; found && i < found->len; i++) {
        const struct assembler *assembler = found->pdata[i];
        g_autoptr(MasmCopies) copies = masm_copies_new(workspace, assembler->kind, error);
        g_autoptr(GPtrArray) messages =
            copies ? try_switches(assembler, copies, refusal ? NULL : error) : NULL;
        if (!copies || (!messages && !refusal))
            return false;
        if (!messages || source_first_error(messages)) {
            refusal = refusal ? refusal : g_steal_pointer(&messages);
            continue;
        }
        if (refusal) {
            const struct source_diagnostic *first = source_first_error(refusal);
            g_autofree char *text =
                g_strdup_printf("assembled with %s, since %s says: %s", assembler->name,
                                ((struct assembler *)found->pdata[0])->name, first->message);
            source_diagnose(workspace->options->diagnostics, SOURCE_WARNING, first->file,
                            first->line, text);
        }
        g_ptr_array_extend_and_steal(workspace->options->diagnostics, g_steal_pointer(&messages));
        return read_results(assembler, copies, module, error);
    }
    if (refusal)
        g_ptr_array_extend_and_steal(workspace->options->diagnostics, g_steal_pointer(&refusal));
    return false;
}

const struct toolchain masm_toolchain = {
    .dialect = "MASM or TASM",
    .assemblers = "jwasm tasm masm ml",
    .signs = "^(\\.?model (tiny|small|medium|compact|large|huge)|\\.(code|data\\??|startup)$|"
             "\\.([1-6]8[67]p?|808[67])$|\\.stack( |$)|assume [c-gs]s ?:|(ideal|codeseg|dataseg)$|"
             "[\\w@$?]+ (proc|endp|ends|macro|segment)( [\\w']|$)|end( "
             "(?!if|while|repeat|virtual)[\\w@$?]+)?$|"
             "[^'\"%]*(\\b(byte|d?word) ptr\\b|, ?offset \\w))",
    .assemble = assemble,
};
