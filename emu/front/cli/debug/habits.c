/* Words that gdb's users type, and that mean nothing here. */
#include <string.h>

#include "emu/front/cli/debug/prompt.h"

const char *habit_advice(const char *word)
{
    static const struct {
        const char *word, *advice;
    } habits[] = {
        {"commands", "use 'break PLACE log TEXT' to print and go on, or 'display'"},
        {"jump", "use 'set pc = PLACE' and then 'continue'"},
        {"call", "'emu13 time FILE:LABEL' runs one routine"},
        {"return", "use 'finish'"},
        {"record", "the whole run is recorded, so just go backwards"},
        {"source", "give the file on stdin: emu13 debug PROGRAM < FILE"},
        {"catch", "use 'break int 21h' or 'break port N'"},
        {"layout", "use 'display/3i pc' or 'list'"},
        {"locals", "use 'info registers' or 'info variables'"},
        {"args", "use 'info registers' or 'x/8xh sp'"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(habits); i++) {
        if (strcmp(habits[i].word, word) == 0)
            return habits[i].advice;
    }
    return NULL;
}

/* Each asks for what the debugger does anyway. */
bool habit_is_idle_setting(const char *text)
{
    return g_regex_match_simple("^((pagination|confirm) +off|(height|width) +(0|unlimited)|"
                                "disassembly-flavor +intel|architecture +i8086)$",
                                text, 0, 0);
}
