#include "emu/tools/test/boundary.h"

#include <string.h>

#include "emu/base/bytes.h"
#include "emu/source/disassembly.h"

struct search {
    const struct source *source;
    const struct source_span *end;  /* of all spans */
    GHashTable *called, *jumped_to; /* offsets */
};

/* All zero for data. */
static struct disassembly decode(const struct source *source, const struct source_span *span)
{
    if (span->data || !span->size || span->offset + span->size > source_size(source))
        return (struct disassembly){0};
    return disassemble(source_bytes(source) + span->offset, span->size,
                       (uint16_t)(SOURCE_COM_ORIGIN + span->offset), false, NULL);
}

static void note_target(const struct search *search, const struct source_span *span)
{
    struct disassembly code = decode(search->source, span);
    if (code.relative)
        g_hash_table_add(code.flow == DISASSEMBLY_CALL ? search->called : search->jumped_to,
                         GUINT_TO_POINTER(code.target - SOURCE_COM_ORIGIN));
}

static bool has_label(const struct source *source, const struct source_span *span,
                      enum source_symbol_kind finest)
{
    const struct source_symbol *label = source_label_before(source, span->offset, finest);
    return label && label->offset == span->offset;
}

/* `last` is the span of the test's last gap or, before END_TEST, of its last check. */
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
    enum disassembly_flow flow = decode(source, span).flow;
    return flow == DISASSEMBLY_NEXT || flow == DISASSEMBLY_CALL;
}

static const struct suite_gap *gap_of(const struct suite *suite, const struct source_span *span)
{
    return g_hash_table_lookup(suite->gap_at, GUINT_TO_POINTER(SOURCE_COM_ORIGIN + span->offset));
}

/* Goes backwards from each assertion, against the flow, as far as the ends of tests. */
static void find_checks(const struct search *search, struct suite *suite,
                        const struct source_span *spans)
{
    const struct source *source = search->source;
    size_t count = search->end - spans;
    /* For each span, a list of those that jump to it or call it, as indexes from 1. */
    g_autofree size_t *first_comer = g_new0(size_t, count), *next_comer = g_new0(size_t, count);
    g_autofree bool *leads = g_new0(bool, count);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        const struct suite_gap *gap = gap_of(suite, &spans[i]);
        struct disassembly code = decode(source, &spans[i]);
        const struct source_span *to =
            code.relative ? source_span_at(source, code.target - SOURCE_COM_ORIGIN) : NULL;
        if (to) {
            next_comer[i] = first_comer[to - spans];
            first_comer[to - spans] = i + 1;
        }
        if (gap && gap->action && gap->action->role == ACTION_ASSERTS)
            g_ptr_array_add(pending, (void *)&spans[i]);
    }
    suite->checks = g_new0(bool, TARGET_SEGMENT_SIZE);
    while (pending->len) {
        const struct source_span *span = g_ptr_array_steal_index(pending, pending->len - 1);
        const struct suite_gap *gap = gap_of(suite, span);
        if (leads[span - spans] || (gap && !gap->action))
            continue;
        leads[span - spans] = true;
        if (span > spans && !span[-1].data && falls_through(source, span - 1))
            g_ptr_array_add(pending, (void *)(span - 1));
        for (size_t i = first_comer[span - spans]; i; i = next_comer[i - 1]) {
            const struct source_span *comer = &spans[i - 1];
            g_ptr_array_add(pending, (void *)comer);
            suite->checks[(uint16_t)(SOURCE_COM_ORIGIN + comer->offset)] =
                decode(source, comer).flow == DISASSEMBLY_CALL;
        }
    }
}

static void find_end(const struct search *search, const struct suite *suite,
                     struct suite_test *test)
{
    const struct source *source = search->source;
    const struct source_span *first =
        source_span_at(source, suite->gaps[test->first].record->gap - SOURCE_COM_ORIGIN);
    const struct source_span *last =
        source_span_at(source, suite->gaps[test->end - 1].record->gap - SOURCE_COM_ORIGIN);
    bool marked =
        test->end < suite->records->len && strcmp(suite->gaps[test->end].record->kind, "end") == 0;
    for (uint16_t ip = marked ? suite->gaps[test->end].record->gap : 0;
         last && ip > SOURCE_COM_ORIGIN + last->offset; ip--) {
        if (suite->checks[ip])
            last = source_span_at(source, ip - SOURCE_COM_ORIGIN);
    }
    bool passed_foreign = false;
    for (const struct source_span *span = first; first && last && ++span < search->end;) {
        uint32_t ip = SOURCE_COM_ORIGIN + span->offset;
        const struct suite_gap *gap = gap_of(suite, span);
        test->own_end = MIN(ip, UINT16_MAX);
        if (ip > UINT16_MAX || (gap && !gap->action))
            return;
        if (!is_foreign(search, span, last))
            continue;
        if (!passed_foreign && falls_through(source, span - 1))
            test->boundary = ip;
        passed_foreign = true;
        if (!marked && span > last)
            return;
    }
}

/* Whether the address of a label is a word of the program, as in a table or a MOV. */
static bool is_address_taken(const struct source *source, uint32_t offset)
{
    const uint8_t *bytes = source_bytes(source);
    size_t size = MIN(source_size(source), TARGET_SEGMENT_SIZE - SOURCE_COM_ORIGIN);
    for (size_t i = 0; i + 1 < size; i++) {
        if (bytes_word(bytes + i) == SOURCE_COM_ORIGIN + offset)
            return true;
    }
    return false;
}

static bool is_target(const struct search *search, const struct source_span *span)
{
    return g_hash_table_contains(search->called, GUINT_TO_POINTER(span->offset)) ||
           g_hash_table_contains(search->jumped_to, GUINT_TO_POINTER(span->offset));
}

/* An included file may hold helpers that this file has no use for. */
static bool is_in_use(const struct search *search, const struct source_span *routine)
{
    return g_hash_table_contains(search->called, GUINT_TO_POINTER(routine->offset)) ||
           (has_label(search->source, routine, SOURCE_LABEL) &&
            (g_hash_table_contains(search->jumped_to, GUINT_TO_POINTER(routine->offset)) ||
             routine->at.file != source_file(search->source, 0))) ||
           (has_label(search->source, routine, SOURCE_LOCAL_LABEL) &&
            is_address_taken(search->source, routine->offset));
}

static const struct suite_gap *find_orphan(const struct search *search, const struct suite *suite,
                                           const struct source_span *spans)
{
    const struct source *source = search->source;
    bool in_test = false, in_routine = false, reached = false;
    for (const struct source_span *span = spans; span < search->end; span++) {
        const struct suite_gap *gap = gap_of(suite, span);
        if (gap && !gap->action) {
            in_test = strcmp(gap->record->kind, "test") == 0;
            in_routine = reached = false;
        }
        if (in_test || span->data)
            continue;
        if (!reached && has_label(source, span, SOURCE_LABEL))
            in_routine = false;
        if (!reached && (has_label(source, span, SOURCE_LOCAL_LABEL) || is_target(search, span)))
            reached = in_routine = in_routine || is_in_use(search, span);
        if (gap && gap->action && gap->action->role != ACTION_PREPARES && !reached)
            return gap;
        reached = reached && falls_through(source, span);
    }
    return NULL;
}

const struct suite_gap *boundary_find_all(struct suite *suite, const struct source *source)
{
    size_t count;
    const struct source_span *spans = source_spans(source, &count);
    g_autoptr(GHashTable) called = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) jumped_to = g_hash_table_new(NULL, NULL);
    const struct search search = {source, spans + count, called, jumped_to};
    for (size_t i = 0; i < count; i++)
        note_target(&search, &spans[i]);
    find_checks(&search, suite, spans);
    for (size_t i = 0; i < suite->tests->len; i++)
        find_end(&search, suite, &g_array_index(suite->tests, struct suite_test, i));
    return suite->tests->len ? find_orphan(&search, suite, spans) : NULL;
}
