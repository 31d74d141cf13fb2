/* The commands that list and change the breakpoints and watchpoints that are set. */
#include <inttypes.h>
#include <string.h>

#include "emu/front/cli/debug/session.h"
#include "emu/target/location.h"

static struct trap *take_trap(struct session *session, const char **text, GError **error)
{
    int64_t number;
    if (!command_take_number(session, text, "the breakpoint's number", 1, INT32_MAX, &number,
                             error))
        return NULL;
    const GPtrArray *traps = session->debugger->traps;
    for (unsigned i = 0; i < traps->len; i++) {
        struct trap *trap = traps->pdata[i];
        if (trap->number == number)
            return trap;
    }
    base_fail(error, BASE_ERROR_INPUT, "there is no breakpoint %" PRId64 "; see 'info breakpoints'",
              number);
    return NULL;
}

/* N, or N-M for those of that range which exist. */
static bool choose_traps(struct session *session, const char **text, GPtrArray *chosen,
                         GError **error)
{
    g_autofree char *word = g_strndup(*text, strcspn(*text, " \t,"));
    *text += strlen(word);
    *text += strspn(*text, " \t,");
    g_auto(GStrv) ends = g_strsplit(word, "-", 2);
    const char *from = *word ? ends[0] : "", *to = *word && ends[1] ? ends[1] : from;
    const struct trap *first = take_trap(session, &from, error);
    int64_t last;
    if (!first || !command_end(from, error) ||
        !command_take_number(session, &to, "the range's end", first->number, INT32_MAX, &last,
                             error))
        return false;
    const GPtrArray *traps = session->debugger->traps;
    for (unsigned i = 0; i < traps->len; i++) {
        struct trap *trap = traps->pdata[i];
        if (trap->number >= first->number && trap->number <= last &&
            !g_ptr_array_find(chosen, trap, NULL))
            g_ptr_array_add(chosen, trap);
    }
    return command_end(to, error);
}

enum change { CHANGE_DELETE, CHANGE_DISABLE, CHANGE_ENABLE };

/* One wrong number leaves them all as they are. */
static bool change_traps(struct session *session, const char *text, enum change change,
                         GError **error)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    command_take(&text, "breakpoints");
    if (!*text)
        g_ptr_array_extend(chosen, session->debugger->traps, NULL, NULL);
    while (*text) {
        if (!choose_traps(session, &text, chosen, error))
            return false;
    }
    for (unsigned i = 0; i < chosen->len; i++) {
        struct trap *trap = chosen->pdata[i];
        trap->disabled = change == CHANGE_DISABLE;
        if (change == CHANGE_DELETE)
            g_ptr_array_remove(session->debugger->traps, trap);
    }
    return true;
}

static bool delete_traps(struct session *session, const char *text, GError **error)
{
    return change_traps(session, text, CHANGE_DELETE, error);
}

static bool disable_traps(struct session *session, const char *text, GError **error)
{
    return change_traps(session, text, CHANGE_DISABLE, error);
}

static bool enable_traps(struct session *session, const char *text, GError **error)
{
    return change_traps(session, text, CHANGE_ENABLE, error);
}

static bool clear_traps(struct session *session, const char *text, GError **error)
{
    uint32_t address;
    if (!location_parse_first(session->target, *text ? text : "pc", NULL, &address, error))
        return false;
    GPtrArray *traps = session->debugger->traps;
    unsigned before = traps->len;
    for (unsigned i = before; i-- > 0;) {
        const struct trap *trap = traps->pdata[i];
        for (unsigned j = 0; trap->addresses && j < trap->addresses->len; j++) {
            if (g_array_index(trap->addresses, uint32_t, j) == address) {
                g_ptr_array_remove_index(traps, i);
                break;
            }
        }
    }
    return traps->len < before ||
           base_fail(error, BASE_ERROR_INPUT, "no breakpoint is there; see 'info breakpoints'");
}

static bool set_condition(struct session *session, const char *text, GError **error)
{
    /* The number ends at a space, or `1 -1 == ax` would begin with a subtraction. */
    g_auto(GStrv) parts = g_strsplit(text, " ", 2);
    const char *number = *text ? parts[0] : "";
    struct trap *trap = take_trap(session, &number, error);
    struct expression *condition =
        trap && parts[1]
            ? expression_parse(session->target, parts[1], EXPRESSION_VALUE, NULL, error)
            : NULL;
    if (!trap || (parts[1] && !condition))
        return false;
    expression_free(trap->condition);
    trap->condition = condition;
    return true;
}

static bool set_ignore(struct session *session, const char *text, GError **error)
{
    struct trap *trap = take_trap(session, &text, error);
    int64_t count;
    if (!trap || !command_take_number(session, &text, "the count", 0, INT64_MAX, &count, error) ||
        !command_end(text, error))
        return false;
    trap->ignore = count;
    return true;
}

bool info_breakpoints(struct session *session, const char *text, GError **error)
{
    const GPtrArray *traps = session->debugger->traps;
    if (!traps->len)
        session_print(session, "No breakpoints or watchpoints.\n");
    for (unsigned i = 0; i < traps->len; i++) {
        const struct trap *trap = traps->pdata[i];
        session_print(session, "%s %u: %s", trap_title(trap), trap->number, trap->name);
        if (trap->condition)
            session_print(session, " if %s", expression_text(trap->condition));
        if (trap->log)
            session_print(session, " log %s", trap->log);
        if (trap->ignore)
            session_print(session, ", ignoring %" PRIu64, trap->ignore);
        session_print(session, "%s%s; hit %" PRIu64 " time%s\n", trap->temporary ? ", once" : "",
                      trap->disabled ? ", disabled" : "", trap->hits, trap->hits == 1 ? "" : "s");
    }
    return command_end(text, error);
}

const struct command trap_list_commands[] = {
    {"delete", "d", delete_traps, "[N | N-M]...", "Delete these breakpoints, or all", NULL, 0},
    {"clear", "", clear_traps, "[PLACE]", "Delete those at a place", NULL, 0},
    {"disable", "dis", disable_traps, "[N]...", "Turn them off", NULL, 0},
    {"enable", "en", enable_traps, "[N]...", "Turn them on", NULL, 0},
    {"condition", "", set_condition, "N [EXPRESSION]", "Change or remove a condition", NULL, 0},
    {"ignore", "", set_ignore, "N COUNT", "Pass a breakpoint so many times", NULL, 0},
    {0},
};
