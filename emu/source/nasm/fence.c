#include "emu/source/nasm/fence.h"

#include "emu/source/nasm/nasm.h"
#include "emu/source/nasm/row.h"
#include "emu/source/omf/link.h"

/* A macro that expands to nothing, but only after NASM has found the line to be no directive. */
#define PLAIN "emu13@plain "

/* With these, NASM 3.02 lists every statement and marks every INCBIN, as earlier ones always do. */
#define LIST_OPTIONS "-ct+efF"

/* `emu13@find REQUEST, STAND-IN, operands` defines emu13@found as the operands with the table's
 * entry for the name; an entry that is a macro is called to do so. It spells the name as numbers,
 * "emu13@wants_USE_COPY_97_46_105_0", which makes it a macro's name and carries any byte through a
 * message. %use of an unknown package is the error that shows it, since %error waits for a last
 * pass that may never come, and %fatal would show only one.
 *
 * Two of NASM's own macros are replaced: INCBIN, so that it finds files however it was spelled, and
 * AT, the only one with a line that begins with a parameter. An object has no ORG, so there it is a
 * macro that tells the linker. */
const char fence_opening[] =
    "%ifidn __OUTPUT_FORMAT__,bin\n"
    "[map all " NASM_MAP "]\n"
    "%else\n"
    "%imacro org 1\n"
    "%ifndef emu13@is_flat\n"
    "%define emu13@is_flat\n"
    "[global " LINK_FLAT_MARK "]\n" LINK_FLAT_MARK " equ 0\n"
    "[section .text]\n"
    "%endif\n"
    "%if (%1) != 100h\n"
    "%error source that is linked can have no ORG but 100h\n"
    "%endif\n"
    "%endmacro\n"
    "%endif\n"
    "[pragma list options " LIST_OPTIONS "]\n"
    "%define " PLAIN "\n"
    "%macro emu13@find 3-4+\n"
    "%xdefine emu13@found %2\n"
    "%ifstr %3\n"
    "  %substr emu13@start %3 1,10\n"
    "  %ifidn emu13@start,'" COPIES_DATA "'\n"
    "    %xdefine emu13@found %3\n"
    "  %else\n"
    "    %xdefine emu13@key %1\n"
    "    %strlen emu13@length %3\n"
    "    %assign emu13@at 0\n"
    "    %rep emu13@length\n"
    "      %assign emu13@at emu13@at + 1\n"
    "      %substr emu13@byte %3 emu13@at\n"
    "      %assign emu13@byte emu13@byte\n"
    "      %xdefine emu13@key %[emu13@key]_%[emu13@byte]\n"
    "    %endrep\n"
    "    %ifdef %[emu13@key]_0\n"
    "      %xdefine emu13@found %[emu13@key]_0\n"
    "      %ifid emu13@found\n"
    "        emu13@found\n"
    "      %endif\n"
    "    %else\n"
    "      %use %[emu13@key]_0\n"
    "    %endif\n"
    "  %endif\n"
    "%else\n"
    "  %error expected a file name in quotes\n"
    "%endif\n"
    "%if %0 > 3\n"
    "  %xdefine emu13@found emu13@found,%4\n"
    "%endif\n"
    "%endmacro\n"
    "%unimacro incbin 1-2+\n"
    "%imacro incbin 1+\n"
    "emu13@find " COPIES_REQUEST "_0_0, '" COPIES_NO_DATA "', %1\n"
    "incbin emu13@found\n"
    "%endmacro\n"
    "%unimacro at 1-2+\n"
    "%imacro at 1-2+\n"
    "%xdefine emu13@field %1\n"
    "%defstr emu13@start %1\n"
    "%substr emu13@start emu13@start 1\n"
    "%ifidn emu13@start,'.'\n"
    "  %xdefine emu13@field %$strucname%1\n"
    "%endif\n"
    "times %$strucstart - $ + (emu13@field - %$strucname) db 0\n" PLAIN "%2\n"
    "%endmacro\n";
G_STATIC_ASSERT(sizeof COPIES_DATA - 1 == 10 && STATEMENT_INCBIN == 0);

/* Takes one line as NASM would: a backslash at its end joins the next to it. */
static char *take_line(const char **text, unsigned *joined)
{
    GString *line = g_string_new(NULL);
    for (*joined = 0;; ++*joined) {
        size_t length = strcspn(*text, "\n\r\x1A");
        bool continues = length > 0 && (*text)[length - 1] == '\\' && (*text)[length] == '\n';
        g_string_append_len(line, *text, (gssize)(length - continues));
        *text += length + ((*text)[length] != '\0');
        if (!continues)
            break;
    }
    if (g_str_has_suffix(line->str, "\\"))
        g_string_append_c(line, ' ');
    return g_string_free(line, false);
}

/* The line with a first word that is what it seems, whatever macros do. */
static char *fix_first_word(const char *line)
{
    const char *word = line;
    while (*word && (unsigned char)*word <= ' ')
        word++;
    if (*word != '%')
        return g_strdup(line);
    int length = 1 + (int)strspn(word + 1, G_CSET_a_2_z G_CSET_A_2_Z);
    if (length == 1)
        return g_strconcat(PLAIN, word, NULL);
    return g_strdup_printf("%.*s%s%s", length, word, word[length] == '%' ? " " : "", word + length);
}

static void append_line(struct copies *copies, GString *out, unsigned from, const char *line,
                        unsigned lines_before)
{
    struct statement_file file = statement_find_file(line);
    g_autofree char *name = file.name;
    bool binary = file.use == STATEMENT_INCBIN;
    /* A missing file is no error yet, since NASM may skip the line. */
    const char *copy = name ? copies_name(copies, from, name, binary, NULL) : NULL;
    int head = (int)(file.operands - line);
    if (copy)
        g_string_append_printf(out, "%.*s'%s'%s\n", head, line, copy,
                               binary ? file.after_name : "");
    else if (file.stands_alone)
        g_string_append_printf(
            out, "emu13@find " COPIES_REQUEST "_%d_%u, %s, %s\n%%line %u+1\n%.*s emu13@found\n",
            file.use, from, binary ? "'" COPIES_NO_DATA "'" : "", file.operands, lines_before,
            binary ? head : 0, line);
    else
        g_string_append_printf(out, "%s\n", statement_steers_reports(line) ? "" : line);
}

void fence_append(struct copies *copies, GString *out, unsigned from, const char *text)
{
    for (unsigned lines_before = 0, joined; text && *text; lines_before += 1 + joined) {
        g_autofree char *whole = take_line(&text, &joined), *line = fix_first_word(whole);
        append_line(copies, out, from, line, lines_before);
        for (unsigned i = 0; i < joined; i++)
            g_string_append_c(out, '\n');
    }
}

/* A statement that changes the options is still listed, unless padding pushes it off its row. */
static bool has_other_options(const char *listing)
{
    return g_regex_match_simple(";;;(?:[\\s[]{900}|\\s*\\[\\s*pragma"
                                "(?!\\s+(?!list)\\w+\\s| list options (?-i)\\Q" LIST_OPTIONS
                                "]\\E))",
                                listing, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

/* The row that marks an INCBIN shows the statement as the assembler got it, in which the first
 * string is the file's name. More marks may follow on rows without text. */
bool fence_held(const char *listing)
{
#define MARKS " *-?\\d+ [0-9A-F]+ (<(bin|rep) \\w+>)+-? *(<\\d+>)?"
    const GRegexCompileFlags flags = G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_ANCHORED;
    g_autoptr(GRegex) of_copy =
        g_regex_new(MARKS " +;;; [^'\"`]*incbin[ \\t]*'" COPIES_DATA "\\d+'", flags, 0, NULL);
    g_autoptr(GRegex) more = g_regex_new(MARKS "$", flags, 0, NULL);
    bool in_copy = false;
    for (const char *row = listing; *row;) {
        gssize length = (gssize)strcspn(row, "\n"), number = (gssize)strspn(row, " ");
        number += (gssize)strcspn(row + number, " ");
        bool marked = g_strstr_len(row, MIN(length, number + ROW_TEXT_COLUMN), "<bin ");
        in_copy = marked && (g_regex_match_full(of_copy, row, length, 0, 0, NULL, NULL) ||
                             (in_copy && g_regex_match_full(more, row, length, 0, 0, NULL, NULL)));
        if (marked && !in_copy)
            return false;
        row += length + (row[length] == '\n');
    }
    return !has_other_options(listing);
}
