#include "emu/tools/test/boundary.h"

#include "emu/source/disassembly.h"

struct search {
    const struct source *source;
    const struct source_span *end; /* of all spans */
    GHashTable *called;            /* offsets */
};

static struct disassembly decode(const struct source *source, const struct source_span *span)
{
    return disassemble(source_bytes(source) + span->offset, span->size,
                       (uint16_t)(SOURCE_COM_ORIGIN + span->offset), false, NULL);
}

static bool is_code(const struct source *source, const struct source_span *span)
{
    return !span->data && span->size && span->offset + span->size <= source_size(source);
}

static void note_call(const struct search *search, const struct source_span *span)
{
    enum { OPCODE_CALL = 0xE8 };
    if (is_code(search->source, span) && source_bytes(search->source)[span->offset] == OPCODE_CALL)
        g_hash_table_add(search->called,
                         GUINT_TO_POINTER(decode(search->source, span).target - SOURCE_COM_ORIGIN));
}

static bool has_label(const struct source *source, const struct source_span *span,
                      enum source_symbol_kind finest)
{
    const struct source_symbol *label = source_label_before(source, span->offset, finest);
    return label && label->offset == span->offset;
}

/* `last` is the span of the test's last gap. */
static bool is_foreign(const struct search *search, const struct source_span *span,
                       const struct source_span *last)
{
    const struct source *source = search->source;
    if (g_hash_table_contains(search->called, GUINT_TO_POINTER(span->offset)))
        return has_label(source, span, SOURCE_LABEL);
    if (span <= last)
        return false;
    return span->data ? has_label(source, span, SOURCE_LOCAL_LABEL)
                      : span->at.file != last->at.file && has_label(source, span, SOURCE_LABEL);
}

static bool falls_through(const struct source *source, const struct source_span *span)
{
    enum disassembly_flow flow =
        is_code(source, span) ? decode(source, span).flow : DISASSEMBLY_NEXT;
    return flow == DISASSEMBLY_NEXT || flow == DISASSEMBLY_CALL;
}

static uint16_t find(const struct search *search, const struct suite *suite,
                     const struct suite_test *test)
{
    const struct source *source = search->source;
    const struct source_span *first =
        source_span_at(source, suite->gaps[test->first].record->gap - SOURCE_COM_ORIGIN);
    const struct source_span *last =
        source_span_at(source, suite->gaps[test->end - 1].record->gap - SOURCE_COM_ORIGIN);
    for (const struct source_span *span = first; first && last && ++span < search->end;) {
        uint32_t ip = SOURCE_COM_ORIGIN + span->offset;
        const struct suite_gap *gap = g_hash_table_lookup(suite->gap_at, GUINT_TO_POINTER(ip));
        if (ip > UINT16_MAX || (gap && !gap->action))
            break;
        if (is_foreign(search, span, last))
            return falls_through(source, span - 1) ? (uint16_t)ip : 0;
    }
    return 0;
}

void boundary_find_all(struct suite *suite, const struct source *source)
{
    size_t count;
    const struct source_span *spans = source_spans(source, &count);
    g_autoptr(GHashTable) called = g_hash_table_new(NULL, NULL);
    const struct search search = {source, spans + count, called};
    for (size_t i = 0; i < count; i++)
        note_call(&search, &spans[i]);
    for (size_t i = 0; i < suite->tests->len; i++) {
        struct suite_test *test = &g_array_index(suite->tests, struct suite_test, i);
        test->boundary = find(&search, suite, test);
    }
}
