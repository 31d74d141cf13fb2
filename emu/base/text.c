#include "emu/base/text.h"

#include <stdbool.h>
#include <string.h>

enum {
    LONGEST = 64, /* only this much of a name is compared */
    MOST_MATCHES = 4,
    SHORTEST_PART = 3,
    LETTERS_PER_SLIP = 3,
    MOST_SLIPS = 3,
};

/* Goes by bytes, for the speed of traces. In UTF-8, the C1 controls are C2h 80h to C2h 9Fh. */
static char *blank_controls(const char *bytes, const char *spared)
{
    char *text = text_valid(bytes), *out = text;
    for (const unsigned char *at = (unsigned char *)text; *at; at++) {
        bool c1 = at[0] == 0xC2 && at[1] <= 0x9F;
        bool blank = c1 || (g_ascii_iscntrl(*at) && !strchr(spared, *at));
        *out++ = (char)(blank ? ' ' : *at);
        at += c1;
    }
    *out = '\0';
    return text;
}

char *text_one_line(const char *bytes)
{
    return blank_controls(bytes, "");
}

char *text_printable(const char *bytes)
{
    return blank_controls(bytes, "\t\n");
}

/* Insertions, deletions, changes and swaps of neighbours that turn `a` into `b`. */
static unsigned edit_distance(const char *a, const char *b)
{
    size_t rows = MIN(strlen(a), (size_t)LONGEST);
    size_t columns = MIN(strlen(b), (size_t)LONGEST);
    unsigned cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            unsigned best = (unsigned)(i + j);
            if (i > 0 && j > 0) {
                best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = MIN(best, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

static bool has_part(const char *whole, const char *part)
{
    return strlen(part) >= SHORTEST_PART && strstr(whole, part);
}

char *text_either(const char *const *words)
{
    GString *text = g_string_new(words[0]);
    for (size_t i = 1; words[i]; i++)
        g_string_append_printf(text, "%s%s", words[i + 1] ? ", " : " or ", words[i]);
    return g_string_free(text, false);
}

bool text_add_once(GPtrArray *lines, const char *line)
{
    g_autofree char *valid = text_valid(line);
    if (g_ptr_array_find_with_equal_func(lines, valid, g_str_equal, NULL))
        return false;
    g_ptr_array_add(lines, g_steal_pointer(&valid));
    return true;
}

struct match {
    const char *name;
    unsigned distance;
};

static int compare_matches(const void *left, const void *right)
{
    const struct match *a = left;
    const struct match *b = right;
    return a->distance != b->distance ? (int)a->distance - (int)b->distance
                                      : strcmp(a->name, b->name);
}

char *text_near_matches(const char *wanted, const char *const *names, size_t count)
{
    g_autofree char *typed = g_ascii_strdown(wanted, -1);
    size_t slips = CLAMP(strlen(typed) / LETTERS_PER_SLIP, 1, MOST_SLIPS);
    g_autoptr(GArray) matches = g_array_new(false, false, sizeof(struct match));
    for (size_t i = 0; i < count; i++) {
        g_autofree char *name = g_ascii_strdown(names[i], -1);
        struct match match = {names[i], edit_distance(typed, name)};
        if (match.distance <= slips || has_part(name, typed) || has_part(typed, name))
            g_array_append_val(matches, match);
    }
    if (matches->len == 0)
        return NULL;
    g_array_sort(matches, compare_matches);
    const char *shown[MOST_MATCHES + 1] = {0};
    for (size_t i = 0; i < MIN(matches->len, MOST_MATCHES); i++)
        shown[i] = g_array_index(matches, struct match, i).name;
    return text_either(shown);
}
