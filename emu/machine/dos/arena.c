/* The chain of memory control blocks. It lives in guest memory alone, as programs walk it, edit it
 * and overwrite it; every walk moves upwards, so it ends whatever they did. */
#include <string.h>

#include "emu/machine/dos/services.h"

enum { MCB_KIND = 0, MCB_OWNER = 1, MCB_SIZE = 3, MCB_NAME = 8 };
enum { KIND_MIDDLE = 'M', KIND_LAST = 'Z' };
enum { FIRST_FIT, BEST_FIT, LAST_FIT, FIT_MASK = 0x3F };
enum { GET_STRATEGY, SET_STRATEGY, GET_UPPER_LINK };

struct block {
    uint16_t at; /* the segment of the control block, one below that of the memory */
    uint16_t owner, size;
    uint8_t kind;
};

static bool block_read(const struct dos *dos, uint16_t at, struct block *block)
{
    *block = (struct block){.at = at,
                            .kind = dos_peek(dos, at, MCB_KIND),
                            .owner = dos_peek16(dos, at, MCB_OWNER),
                            .size = dos_peek16(dos, at, MCB_SIZE)};
    return (block->kind == KIND_MIDDLE || block->kind == KIND_LAST) &&
           at + block->size < UINT16_MAX;
}

static void block_write(struct dos *dos, const struct block *block)
{
    dos_poke(dos, block->at, MCB_KIND, block->kind);
    dos_poke16(dos, block->at, MCB_OWNER, block->owner);
    dos_poke16(dos, block->at, MCB_SIZE, block->size);
}

static uint16_t block_end(const struct block *block)
{
    return block->at + 1 + block->size;
}

/* Takes in the free blocks that follow. */
static bool block_extend(struct dos *dos, struct block *block)
{
    struct block next;
    while (block->kind != KIND_LAST) {
        if (!block_read(dos, block_end(block), &next))
            return false;
        if (next.owner)
            break;
        block->size += next.size + 1;
        block->kind = next.kind;
        block_write(dos, block);
    }
    return true;
}

/* Cuts the block to `size`, which is less than it has, and returns the rest, which is free. */
static struct block block_split(struct dos *dos, struct block *block, uint16_t size)
{
    struct block rest = {
        .at = block->at + 1 + size, .size = block->size - size - 1, .kind = block->kind};
    block->size = size;
    block->kind = KIND_MIDDLE;
    block_write(dos, block);
    block_write(dos, &rest);
    return rest;
}

void dos_arena_init(struct dos *dos)
{
    struct block shell = {
        .at = DOS_ARENA_SEGMENT, .size = DOS_MEMORY_END - DOS_SHELL_SEGMENT, .kind = KIND_LAST};
    block_split(dos, &shell, DOS_FIRST_ENVIRONMENT - 1 - DOS_SHELL_SEGMENT);
    dos_arena_give(dos, DOS_SHELL_SEGMENT, DOS_SHELL_SEGMENT, "COMMAND");
}

enum dos_status dos_arena_allocate(struct dos *dos, uint16_t *size, uint16_t *segment)
{
    unsigned fit = dos->state.strategy & FIT_MASK;
    struct block block = {0}, chosen = {0};
    uint16_t largest = 0;
    for (uint16_t at = DOS_ARENA_SEGMENT; block.kind != KIND_LAST; at = block_end(&block)) {
        if (!block_read(dos, at, &block) || (!block.owner && !block_extend(dos, &block)))
            return DOS_ARENA_TRASHED;
        if (block.owner)
            continue;
        largest = MAX(largest, block.size);
        bool better = fit >= LAST_FIT || (fit == BEST_FIT && block.size < chosen.size);
        if (block.size >= *size && (!chosen.at || better))
            chosen = block;
    }
    if (!chosen.at) {
        *size = largest;
        return DOS_NO_MEMORY;
    }
    if (chosen.size > *size && fit >= LAST_FIT)
        chosen = block_split(dos, &chosen, chosen.size - *size - 1);
    else if (chosen.size > *size)
        block_split(dos, &chosen, *size);
    *segment = chosen.at + 1;
    dos_poke16(dos, chosen.at, MCB_OWNER, dos->state.psp);
    return DOS_OK;
}

enum dos_status dos_arena_resize(struct dos *dos, uint16_t segment, uint16_t *size)
{
    struct block block;
    if (!block_read(dos, segment - 1, &block))
        return DOS_BAD_BLOCK;
    if (!block_extend(dos, &block))
        return DOS_ARENA_TRASHED;
    /* DOS leaves a block that cannot grow enough as large as it could make it. */
    if (block.size < *size) {
        *size = block.size;
        return DOS_NO_MEMORY;
    }
    if (block.size > *size)
        block_split(dos, &block, *size);
    return DOS_OK;
}

void dos_arena_give(struct dos *dos, uint16_t segment, uint16_t owner, const char *name)
{
    char stem[DOS_STEM_SIZE] = {0};
    memcpy(stem, name, MIN(strcspn(name, "."), sizeof stem));
    dos_poke16(dos, segment - 1, MCB_OWNER, owner);
    dos_write(dos, dos_linear(segment - 1, MCB_NAME), stem, sizeof stem);
}

void dos_arena_free_all(struct dos *dos, uint16_t owner)
{
    struct block block = {0};
    for (uint16_t at = DOS_ARENA_SEGMENT; block.kind != KIND_LAST && block_read(dos, at, &block);
         at = block_end(&block)) {
        if (block.owner == owner)
            dos_poke16(dos, at, MCB_OWNER, 0);
    }
}

enum dos_status dos_allocate_memory(struct dos *dos)
{
    return dos_arena_allocate(dos, &dos->regs.bx, &dos->regs.ax);
}

enum dos_status dos_free_memory(struct dos *dos)
{
    struct block block;
    if (!block_read(dos, dos->regs.es - 1, &block))
        return DOS_BAD_BLOCK;
    dos_poke16(dos, block.at, MCB_OWNER, 0);
    return DOS_OK;
}

enum dos_status dos_resize_memory(struct dos *dos)
{
    dos->regs.ax = dos->regs.es; /* undocumented, and relied on */
    return dos_arena_resize(dos, dos->regs.es, &dos->regs.bx);
}

enum dos_status dos_memory_strategy(struct dos *dos)
{
    switch (dos_low(dos->regs.ax)) {
    case GET_STRATEGY:
        dos->regs.ax = dos->state.strategy;
        return DOS_OK;
    case SET_STRATEGY:
        dos->state.strategy = dos_low(dos->regs.bx);
        return DOS_OK;
    case GET_UPPER_LINK:
        dos_set_al(dos, 0);
        return DOS_OK;
    default:
        return DOS_BAD_FUNCTION; /* as from a DOS with no upper memory */
    }
}
