/* Labels and constants, by name and by place. */
#include <string.h>

#include "emu/base/text.h"
#include "emu/source/internal.h"

enum { MOST_LABELS_LISTED = 8, LONGEST_PARENT = 256 };

void source_add_symbol(struct source *source, const char *name, enum source_symbol_kind kind,
                       uint32_t value, uint32_t offset)
{
    struct source_symbol symbol = {
        .name = source_keep(source, name, -1), .kind = kind, .value = value, .offset = offset};
    g_array_append_val(source->symbols, symbol);
}

/* "gfx.init" is local only if "gfx" is a label too. */
static enum source_symbol_kind kind_of_label(const char *name, GHashTable *names)
{
    if (g_str_has_prefix(name, "..")) /* NASM's own, such as "..start" */
        return name[2] == '@' ? SOURCE_MACRO_LABEL : SOURCE_LABEL;
    for (const char *dot = strchr(name, '.'); dot && dot - name < LONGEST_PARENT;
         dot = strchr(dot + 1, '.')) {
        g_autofree char *parent = g_strndup(name, (size_t)(dot - name));
        if (dot == name || g_hash_table_contains(names, parent))
            return SOURCE_LOCAL_LABEL;
    }
    return SOURCE_LABEL;
}

/* The sort is stable, and puts the label that wins at an offset last. */
static int compare_symbols(const void *left, const void *right)
{
    const struct source_symbol *a = left;
    const struct source_symbol *b = right;
    if (a->kind == SOURCE_CONSTANT || b->kind == SOURCE_CONSTANT)
        return (a->kind == SOURCE_CONSTANT) - (b->kind == SOURCE_CONSTANT);
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    return (int)b->kind - (int)a->kind;
}

/* Of an .EXE only the variables, and NULL for a value that they have in several segments. */
static void index_by_value(struct source *source, struct source_symbol *label)
{
    void *key = GUINT_TO_POINTER(label->value), *other = NULL;
    if (source_header_size(source) > 0) {
        const struct source_span *span = source_span_at(source, label->offset);
        if (span ? !span->data : source->compiled && !label->variable)
            return;
        if (g_hash_table_lookup_extended(source->labels_by_value, key, NULL, &other) &&
            (!other || ((struct source_symbol *)other)->offset != label->offset))
            label = NULL;
    }
    g_hash_table_insert(source->labels_by_value, key, label);
}

void source_index_symbols(struct source *source)
{
    struct source_symbol *symbols = (struct source_symbol *)source->symbols->data;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < source->symbols->len; i++)
        g_hash_table_add(names, (void *)symbols[i].name);
    for (size_t i = 0; i < source->symbols->len; i++) {
        if (symbols[i].kind != SOURCE_CONSTANT) {
            symbols[i].kind = kind_of_label(symbols[i].name, names);
            source->label_count++;
        }
    }
    g_array_sort(source->symbols, compare_symbols);
    for (size_t i = 0; i < source->label_count; i++)
        if (symbols[i].kind != SOURCE_MACRO_LABEL)
            index_by_value(source, &symbols[i]);
}

const struct source_symbol *source_symbols(const struct source *source, size_t *count)
{
    *count = source->symbols->len;
    return (const struct source_symbol *)source->symbols->data;
}

unsigned source_symbol_unit(const struct source *source, const struct source_symbol *symbol)
{
    const struct source_span *span = source_span_at(source, symbol->offset);
    return span && span->data ? span->unit : symbol->unit;
}

static bool fits_loosely(const char *name, const char *typed)
{
    size_t skipped = 0;
    if (typed[0] == '.' && strlen(name) > strlen(typed))
        skipped = strlen(name) - strlen(typed);
    return g_ascii_strcasecmp(name + skipped, typed) == 0;
}

/* The first few routines, for a name that is near to none. */
static char *list_labels(const struct source *source)
{
    GString *list = g_string_new(NULL);
    unsigned listed = 0;
    for (size_t i = 0; i < source->label_count && listed <= MOST_LABELS_LISTED; i++) {
        const struct source_symbol *label =
            &g_array_index(source->symbols, struct source_symbol, i);
        if (label->kind != SOURCE_LABEL || strchr(label->name, '@'))
            continue;
        g_string_append(list, listed++ ? ", " : "it has ");
        g_string_append(list, listed > MOST_LABELS_LISTED ? "and more" : label->name);
    }
    if (listed == 0)
        g_string_append(list, "it has no labels");
    return g_string_free(list, false);
}

static void fail_unknown(const struct source *source, const char *name, GError **error)
{
    size_t count = 0;
    const struct source_symbol *symbols = source_symbols(source, &count);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < count; i++)
        if (!strchr(symbols[i].name, '@'))
            g_ptr_array_add(names, (void *)symbols[i].name);
    g_autofree char *near = text_near_matches(name, (const char *const *)names->pdata, names->len);
    g_autofree char *hint = near ? g_strdup_printf("did you mean %s?", near) : list_labels(source);
    base_fail(error, BASE_ERROR_INPUT, "no label '%s' in %s; %s", name, source->path, hint);
}

const struct source_symbol *source_find_symbol(const struct source *source, const char *name,
                                               GError **error)
{
    size_t count = 0;
    const struct source_symbol *symbols = source_symbols(source, &count);
    const struct source_symbol *loose = NULL;
    size_t loose_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(symbols[i].name, name) == 0)
            return &symbols[i];
        if (fits_loosely(symbols[i].name, name)) {
            loose = &symbols[i];
            loose_count++;
        }
    }
    if (loose_count == 1)
        return loose;
    /* MASM's source writes a label within a procedure without a dot. */
    g_autofree char *local = loose_count == 0 && *name != '.' ? g_strconcat(".", name, NULL) : NULL;
    loose = local ? source_find_symbol(source, local, NULL) : NULL;
    if (loose)
        return loose;
    if (error)
        fail_unknown(source, name, error);
    return NULL;
}

const struct source_symbol *source_label_before(const struct source *source, uint32_t offset,
                                                enum source_symbol_kind finest)
{
    const struct source_symbol *labels = (const struct source_symbol *)source->symbols->data;
    const struct source_section *section = source_section_at(source, offset);
    size_t low = 0;
    size_t high = section ? source->label_count : 0;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (labels[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    while (section && low-- > 0 && labels[low].offset >= section->offset)
        if (labels[low].kind <= finest)
            return &labels[low];
    return NULL;
}
