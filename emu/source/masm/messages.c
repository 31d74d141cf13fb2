#include "emu/source/masm/messages.h"

enum { MOST_MESSAGES = 1000, LONGEST_MESSAGE = 1000 };

/* TASM:          **Error** game.asm(4) PLOT(1) Operand types do not match
 * The others:    game.asm(4): error A2009: Symbol not defined: WIDE */
static const char message_form[] =
    "^\\*+(?<kind>Error|Fatal|Warning)\\*+ (?:(?<file>[^(]+)\\((?<line>\\d+)\\) )?(?<text>.*)|"
    "^(?:(?<file>[^(]+)\\((?<line>\\d+)\\) ?: )?(?:fatal )?(?<kind>error|warning) A?\\d+: "
    "(?<text>.*)|"
    "^(?<file>[^( ]+)\\((?<line>\\d+)\\): (?<text>Out of memory)|"
    "^(?<text>Include file .* not found|Open (?:procedure|segment)s: .*)";

/* These are about how ML is run here, and not about the source. */
static const char idle_form[] = "ML\\.ERR$|^line number information for segment without class";

static const char missing_form[] =
    "(?:Can't locate file:|Include file not found:|Cannot open file ?:) \"?(?<name>[^\"]+)|"
    "Include file (?<name>.*?) +not found";

static GRegex *compile(const char *form)
{
    return g_regex_new(form, G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_DUPNAMES, 0, NULL);
}

static char *part(const GMatchInfo *match, const char *name)
{
    char *text = g_match_info_fetch_named(match, name);
    return text ? g_strstrip(text) : g_strdup("");
}

/* A message that names something ends with a colon and that. */
static char *subject_of(const char *text)
{
    const char *colon = g_strrstr(text, ": ");
    return colon && !strchr(colon + 2, ' ') ? g_utf8_make_valid(colon + 2, -1) : NULL;
}

static void add_message(const struct masm_copies *copies, const GMatchInfo *match, const char *text,
                        GPtrArray *diagnostics)
{
    g_autofree char *kind = part(match, "kind"), *file = part(match, "file");
    g_autofree char *line = part(match, "line");
    const struct source_document *document = masm_copies_find(copies, file);
    source_diagnose(diagnostics, g_ascii_tolower(*kind) == 'w' ? SOURCE_WARNING : SOURCE_ERROR,
                    document ? document->file.name : copies->workspace->source->path,
                    document ? (unsigned)g_ascii_strtoull(line, NULL, 10) : 0, text)
        ->subject = subject_of(text);
}

char *masm_read_messages(const struct masm_copies *copies, const char *printed,
                         GPtrArray *diagnostics)
{
    g_autoptr(GRegex) form = compile(message_form), missing = compile(missing_form),
                      idle = compile(idle_form);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *lines = g_strdup(printed);
    char *rest = lines;
    for (char *line;
         diagnostics->len < MOST_MESSAGES && (line = source_next_token(&rest, "\r\n"));) {
        g_autoptr(GMatchInfo) match = NULL, name = NULL;
        line[MIN(strlen(line), LONGEST_MESSAGE)] = '\0';
        /* Each pass may say the same. */
        if (!g_regex_match(form, line, 0, &match) || !g_hash_table_add(seen, line))
            continue;
        g_autofree char *text = part(match, "text");
        if (g_regex_match(idle, text, 0, NULL))
            continue;
        add_message(copies, match, text, diagnostics);
        if (g_regex_match(missing, text, 0, &name))
            return part(name, "name");
    }
    return NULL;
}
