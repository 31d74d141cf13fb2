/* A list of entries that grows at its end and is forgotten from its start. A position counts bytes
 * from the first entry there ever was, so it stays valid. All zero is an empty journal. */
#ifndef EMU_MACHINE_JOURNAL_H
#define EMU_MACHINE_JOURNAL_H

#include <stddef.h>
#include <stdint.h>

struct journal {
    uint8_t *bytes;
    size_t size, capacity;
    uint64_t start; /* the position of bytes[0] */
};

void journal_free(struct journal *journal);
/* Returns the position after the new entry. */
uint64_t journal_append(struct journal *journal, const void *entry, size_t size);
/* The entry at `*position`, aligned to eight bytes, and moves past it. NULL if there is none. */
const void *journal_next(const struct journal *journal, uint64_t *position, size_t *size);
void journal_forget_before(struct journal *journal, uint64_t position);
/* The next entry will be at `position`, even if that has been forgotten. */
void journal_forget_from(struct journal *journal, uint64_t position);

#endif
