/* Reads commands: from a terminal with libedit, and otherwise line by line. */
#include <errno.h>
#include <histedit.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

#include "emu/front/cli/debug/session.h"

enum { REMEMBERED_LINES = 1000, LONGEST_LINE = 1 << 16, MOST_LISTED_WORDS = 200 };

static char PROMPT[] = "(emu13) ";

/* Ctrl-C ends only the command. Any other signal ends the session. */
static void take_signal(struct session *session)
{
    cli_clear_interrupt();
    session->over |= cli_interrupted() || ferror(stdout);
}

bool prompt_execute(struct session *session, const char *line)
{
    g_autoptr(GError) error = NULL;
    bool succeeded = command_run(session, line, &error);
    if (!succeeded)
        cli_note("%s", error->message);
    take_signal(session);
    return succeeded;
}

static void run_asked(struct session *session)
{
    g_autofree char *line = g_steal_pointer(&session->asked);
    if (!line)
        return;
    session_print(session, "%s%s\n", PROMPT, line);
    prompt_execute(session, line);
}

void prompt_obey_window(struct session *session)
{
    while (!session->over && !cli_interrupted()) {
        session_await(session, -1);
        run_asked(session);
    }
}

/* ---- A pipe or a file ---- */

/* A script that was saved on Windows or DOS may have a byte-order mark and an end-of-file byte. */
static bool run_script_line(struct session *session, GString *line, bool succeeded)
{
    g_string_replace(line, "\xEF\xBB\xBF", "", 0);
    g_string_replace(line, "\x1A", "", 0);
    const char *text = g_strstrip(line->str);
    if (line->len > LONGEST_LINE) {
        cli_note("a command can be at most %d bytes long", LONGEST_LINE);
        succeeded = false;
    } else if (*text && *text != '#') {
        succeeded = prompt_execute(session, text);
    }
    g_string_truncate(line, 0);
    return succeeded;
}

static bool read_script(struct session *session, bool succeeded)
{
    g_autoptr(GString) line = g_string_new(NULL);
    while (!session->over) {
        if (!session_await(session, STDIN_FILENO)) {
            take_signal(session);
            run_asked(session);
            continue;
        }
        char bytes[BUFSIZ];
        ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
        if (count == 0 || (count < 0 && errno != EINTR))
            return run_script_line(session, line, succeeded);
        for (ssize_t i = 0; i < count && !session->over; i++) {
            if (bytes[i] == '\n' || bytes[i] == '\r')
                succeeded = run_script_line(session, line, succeeded);
            else if (line->len <= LONGEST_LINE)
                g_string_append_c(line, bytes[i]);
        }
    }
    return succeeded;
}

/* ---- A terminal ---- */

struct terminal {
    struct session *session;
    bool broken_off;
    char *typed; /* when the window broke in */
};

static struct terminal *terminal_of(EditLine *editor)
{
    struct terminal *terminal;
    el_get(editor, EL_CLIENTDATA, &terminal);
    return terminal;
}

static char *give_prompt(EditLine *editor)
{
    (void)editor;
    return PROMPT;
}

static int read_character(EditLine *editor, wchar_t *character)
{
    struct terminal *terminal = terminal_of(editor);
    mbstate_t state = {0};
    for (char byte; session_await(terminal->session, STDIN_FILENO);) {
        if (read(STDIN_FILENO, &byte, 1) != 1)
            return 0;
        size_t used = mbrtowc(character, &byte, 1, &state);
        if (used <= 1)
            return 1;
        if (used == (size_t)-1)
            state = (mbstate_t){0};
    }
    const LineInfo *line = el_line(editor);
    terminal->broken_off = true;
    if (terminal->session->asked)
        terminal->typed = g_strndup(line->buffer, line->lastchar - line->buffer);
    return -1;
}

static unsigned char complete(EditLine *editor, int key)
{
    (void)key;
    const LineInfo *info = el_line(editor);
    g_autofree char *line = g_strndup(info->buffer, info->cursor - info->buffer);
    const char *word = line + strlen(line);
    while (word > line &&
           (word - line == (ptrdiff_t)strcspn(line, " ") || !strchr(" ,:*&[(+/=<>!|", word[-1])))
        word--;
    g_autoptr(GPtrArray) words = command_words(terminal_of(editor)->session, line);
    g_autoptr(GString) common = NULL, listed = g_string_new(NULL);
    unsigned count = 0;
    for (unsigned i = 0; i < words->len; i++) {
        const char *candidate = words->pdata[i];
        if (!g_str_has_prefix(candidate, word))
            continue;
        common = count++ ? common : g_string_new(candidate);
        while (!g_str_has_prefix(candidate, common->str))
            g_string_truncate(common, common->len - 1);
        if (count <= MOST_LISTED_WORDS)
            g_string_append_printf(listed, "%s  ", candidate);
    }
    if (!count)
        return CC_ERROR;
    if (count == 1)
        g_string_append_c(common, ' ');
    if (el_insertstr(editor, common->str + strlen(word)) == 0)
        return CC_REFRESH;
    printf("\n%s\n", listed->str);
    return CC_REDISPLAY;
}

/* What an empty line means after this one, as in gdb. g_free() it. */
static char *repetition_of(const char *line)
{
    const char *text;
    const struct command *command = command_find(line, &text, NULL);
    unsigned traits = command ? command->traits : 0;
    return g_strdup(traits & COMMAND_GOES_ON   ? command->name
                    : traits & COMMAND_REPEATS ? line
                                               : "");
}

static void take_line(struct session *session, History *lines, const char *typed, char **repetition)
{
    g_autofree char *line = g_strstrip(g_strdup(typed));
    if (!*line) {
        prompt_execute(session, *repetition);
        return;
    }
    history(lines, &(HistEvent){0}, H_ENTER, line);
    g_free(*repetition);
    *repetition = prompt_execute(session, line) ? repetition_of(line) : g_strdup("");
}

static void read_terminal(struct session *session)
{
    struct terminal terminal = {.session = session};
    History *lines = history_init();
    history(lines, &(HistEvent){0}, H_SETSIZE, REMEMBERED_LINES);
    history(lines, &(HistEvent){0}, H_SETUNIQUE, 1);
    EditLine *editor = el_init("emu13", stdin, stdout, stderr);
    el_set(editor, EL_CLIENTDATA, &terminal);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_PROMPT, give_prompt);
    el_set(editor, EL_HIST, history, lines);
    el_set(editor, EL_GETCFN, read_character);
    /* Not el_set(), which leaks its copies of these names. */
    el_wset(editor, EL_ADDFN, L"complete", L"Complete a word", complete);
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_source(editor, NULL);
    g_autofree char *repetition = g_strdup("");
    while (!session->over) {
        int length;
        el_resize(editor);
        const char *line = el_gets(editor, &length);
        if (terminal.broken_off || !line)
            fputs(session->asked ? "\r\033[K" : "\n", stdout);
        if (terminal.broken_off) {
            take_signal(session);
            run_asked(session);
        } else if (line) {
            take_line(session, lines, line, &repetition);
        } else {
            session->over = true;
        }
        if (terminal.typed && *terminal.typed)
            el_push(editor, terminal.typed);
        g_clear_pointer(&terminal.typed, g_free);
        terminal.broken_off = false;
    }
    el_end(editor);
    history_end(lines);
}

bool prompt_run(struct session *session, bool succeeded)
{
    if (!isatty(STDIN_FILENO))
        return read_script(session, succeeded);
    read_terminal(session);
    return true;
}
