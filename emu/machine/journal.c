#include "emu/machine/journal.h"

#include <glib.h>
#include <string.h>

/* An entry is its size, its bytes and padding. */
typedef uint64_t header;

static size_t stored_size(size_t size)
{
    return sizeof(header) + (size + sizeof(header) - 1) / sizeof(header) * sizeof(header);
}

void journal_free(struct journal *journal)
{
    g_free(journal->bytes);
}

uint64_t journal_append(struct journal *journal, const void *entry, size_t size)
{
    size_t end = journal->size + stored_size(size);
    if (end > journal->capacity) {
        journal->capacity = end + end / 2;
        journal->bytes = g_realloc(journal->bytes, journal->capacity);
    }
    header *place = (header *)(journal->bytes + journal->size);
    *place = size;
    memcpy(place + 1, entry, size);
    journal->size = end;
    return journal->start + end;
}

const void *journal_next(const struct journal *journal, uint64_t *position, size_t *size)
{
    uint64_t offset = *position - journal->start;
    if (offset >= journal->size)
        return NULL;
    const header *place = (const header *)(journal->bytes + offset);
    *size = *place;
    *position += stored_size(*size);
    return place + 1;
}

void journal_forget_before(struct journal *journal, uint64_t position)
{
    uint64_t offset = position - journal->start;
    if (!offset || offset > journal->size)
        return;
    journal->size -= offset;
    memmove(journal->bytes, journal->bytes + offset, journal->size);
    journal->start = position;
}

void journal_forget_from(struct journal *journal, uint64_t position)
{
    if (position - journal->start > journal->size)
        journal->start = position;
    journal->size = position - journal->start;
}
