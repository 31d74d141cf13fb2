#include "emu/tools/sprite/search/outlook.h"

#include <string.h>

enum use {
    USE_STORED_WORD,
    USE_STORED_BYTE,
    USE_PUSHED_WORD,
    USE_PUSHED_BYTE,
    USE_PUSHED_HALF,
    USES
};

/* The worth of a use by the next write, and the 256ths of it that remain with each write that comes
 * between. These, and the caps, were tuned by trial. */
static const uint8_t worths[USES] = {42, 19, 60, 10, 8}, decays[USES] = {249, 250, 243, 236, 202};
enum { MOST_WORD = 60, MOST_BYTE = 90 };

static void add(uint16_t *worth, unsigned gain, unsigned most)
{
    *worth = MIN(*worth + (gain >> 8), most);
}

static void add_word(struct outlook *outlook, uint16_t value, unsigned gain)
{
    outlook->words[outlook->word_count++] = value;
    add(&outlook->word[value], gain, MOST_WORD);
}

/* A store goes through AX, so a register helps only with what differs from the write before. */
static void add_store(struct outlook *outlook, const struct plan_write *write, uint16_t before,
                      const unsigned *gains)
{
    uint8_t low = write->value, high = write->value >> 8;
    bool new_low = low != (before & 0xFF), new_high = write->wide && high != before >> 8;
    if (new_low != new_high)
        add(&outlook->byte[new_low ? low : high], gains[USE_STORED_BYTE], MOST_BYTE);
    if (write->wide && (new_low || new_high))
        add_word(outlook, write->value, gains[USE_STORED_WORD] / (new_low && new_high ? 1 : 2));
}

static void add_push(struct outlook *outlook, uint16_t value, const unsigned *gains)
{
    add_word(outlook, value, gains[USE_PUSHED_WORD]);
    for (int high = 0; high < 2; high++) {
        uint8_t byte = value >> 8 * high;
        add(&outlook->byte[byte], gains[USE_PUSHED_BYTE], MOST_BYTE);
        add(&outlook->half[high][byte], gains[USE_PUSHED_HALF], MOST_BYTE);
    }
}

/* A mask in a register saves less than a value does. */
static void add_mask(struct outlook *outlook, const struct plan_write *write, const unsigned *gains)
{
    if (write->wide)
        add_word(outlook, write->keep, gains[USE_STORED_WORD] / 2);
    else
        add(&outlook->byte[write->keep], gains[USE_STORED_BYTE] / 2, MOST_BYTE);
}

void outlook_update(struct outlook *outlook, const struct plan_write *last, size_t count)
{
    unsigned gains[USES];
    for (enum use use = 0; use < USES; use++)
        gains[use] = worths[use] << 8;
    while (outlook->word_count)
        outlook->word[outlook->words[--outlook->word_count]] = 0;
    memset(outlook->byte, 0, sizeof outlook->byte);
    memset(outlook->half, 0, sizeof outlook->half);
    outlook->accumulator_lasts = count && last[1].kind == PLAN_PUSH;
    uint16_t accumulator = last->value;
    for (size_t i = 1; i <= MIN(count, OUTLOOK_WRITES); i++) {
        const struct plan_write *write = &last[i];
        if (write->kind == PLAN_PUSH)
            add_push(outlook, write->value, gains);
        else if (write->kind == PLAN_MASK)
            add_mask(outlook, write, gains);
        else if (write->kind != PLAN_COPY)
            add_store(outlook, write, accumulator, gains);
        accumulator = write->wide ? write->value : (accumulator & 0xFF00) | write->value;
        for (enum use use = 0; use < USES; use++)
            gains[use] = gains[use] * decays[use] >> 8;
    }
}

static inline uint32_t mix(uint32_t value)
{
    value *= 0x9E3779B1U;
    return (value ^ value >> 15) * 0x85EBCA6BU;
}

/* A value counts once, however many registers hold it. */
static inline bool is_new(uint64_t *seen, unsigned value)
{
    bool known = seen[value / 64] >> value % 64 & 1;
    seen[value / 64] |= UINT64_C(1) << value % 64;
    return !known;
}

unsigned outlook_worth(const struct outlook *outlook, const struct node *node, uint32_t *hash)
{
    uint64_t words[4] = {0}, bytes[4] = {0}, halves[2][4] = {{0}};
    unsigned worth = 0, first = outlook->accumulator_lasts ? CPU_AX : CPU_CX;
    uint32_t sum = mix(node->bus << 16 | (node_knows(node, CPU_DI) ? 0 : node->value[CPU_DI]));
    if (!outlook->accumulator_lasts)
        sum += mix(mix((node->known & 3U) << 16 | node->value[CPU_AX]));
    for (unsigned word = first; word < CPU_REGISTER_COUNT; word++) {
        unsigned known = node->known >> 2 * word & 3, value = node->value[word];
        uint32_t live = 0;
        if (known == 3 && outlook->word[value] && is_new(words, mix(value) >> 24)) {
            worth += outlook->word[value];
            live = 1U << 18 | value;
        }
        for (int high = 0; high < 2 && op_has_halves(word); high++) {
            uint8_t byte = value >> 8 * high;
            if (!(known >> high & 1) || !outlook->byte[byte])
                continue;
            worth += is_new(bytes, byte) ? outlook->byte[byte] : 0;
            worth += is_new(halves[high], byte) ? outlook->half[high][byte] : 0;
            live |= (0x10000U << high) | byte << 8 * high;
        }
        sum += mix(live); /* a sum, since it does not matter which register it is */
    }
    *hash = sum;
    return worth;
}
