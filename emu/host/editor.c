#include "emu/host/editor.h"

#include <histedit.h>
#include <string.h>
#include <wchar.h>

#include "emu/host/channel.h"

enum { REMEMBERED_LINES = 1000, MOST_LISTED_WORDS = 200 };

struct host_editor {
    struct host_editor_hooks hooks;
    EditLine *edit;
    History *lines;
    char *unfinished; /* the line that was broken off */
};

static struct host_editor *editor_of(EditLine *edit)
{
    struct host_editor *editor;
    el_get(edit, EL_CLIENTDATA, &editor);
    return editor;
}

static const char *give_prompt(EditLine *edit)
{
    return editor_of(edit)->hooks.prompt;
}

static int read_character(EditLine *edit, wchar_t *character)
{
    struct host_editor *editor = editor_of(edit);
    mbstate_t state = {0};
    for (char byte; editor->hooks.await(editor->hooks.context);) {
        if (!host_channel_read(&host_standard_input, &byte, 1))
            return 0;
        size_t used = mbrtowc(character, &byte, 1, &state);
        if (used <= 1)
            return 1;
        if (used == (size_t)-1)
            state = (mbstate_t){0};
    }
    const LineInfo *line = el_line(edit);
    g_free(editor->unfinished);
    editor->unfinished = g_strndup(line->buffer, line->lastchar - line->buffer);
    return -1;
}

static unsigned char complete(EditLine *edit, G_GNUC_UNUSED int key)
{
    const struct host_editor_hooks *hooks = &editor_of(edit)->hooks;
    const LineInfo *info = el_line(edit);
    g_autofree char *line = g_strndup(info->buffer, info->cursor - info->buffer);
    const char *word;
    g_autoptr(GPtrArray) words = hooks->words(hooks->context, line, &word);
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
    if (el_insertstr(edit, common->str + strlen(word)) == 0)
        return CC_REFRESH;
    printf("\n%s\n", listed->str);
    return CC_REDISPLAY;
}

struct host_editor *host_editor_new(const struct host_editor_hooks *hooks)
{
    struct host_editor *editor = g_new(struct host_editor, 1);
    EditLine *edit = el_init("emu13", stdin, stdout, stderr);
    *editor = (struct host_editor){*hooks, edit, history_init(), NULL};
    history(editor->lines, &(HistEvent){0}, H_SETSIZE, REMEMBERED_LINES);
    history(editor->lines, &(HistEvent){0}, H_SETUNIQUE, 1);
    el_set(edit, EL_CLIENTDATA, editor);
    el_set(edit, EL_EDITOR, "emacs");
    el_set(edit, EL_PROMPT, give_prompt);
    el_set(edit, EL_HIST, history, editor->lines);
    el_set(edit, EL_GETCFN, read_character);
    /* Not el_set(), which leaks its copies of these names. */
    el_wset(edit, EL_ADDFN, L"complete", L"Complete a word", complete);
    el_set(edit, EL_BIND, "^I", "complete", NULL);
    el_set(edit, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(edit, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_source(edit, NULL);
    return editor;
}

void host_editor_free(struct host_editor *editor)
{
    el_end(editor->edit);
    history_end(editor->lines);
    g_free(editor);
}

char *host_editor_read(struct host_editor *editor, const char *draft, bool *entered)
{
    if (draft && *draft)
        el_push(editor->edit, draft);
    el_resize(editor->edit);
    const char *typed = el_gets(editor->edit, &(int){0});
    *entered = typed && !editor->unfinished;
    if (!*entered)
        return g_steal_pointer(&editor->unfinished);
    char *line = g_strstrip(g_strdup(typed));
    if (*line)
        history(editor->lines, &(HistEvent){0}, H_ENTER, line);
    return line;
}
