/* The 386's and 486's instructions on single bits and bytes. */
#include "cpu/form.h"

CPU_INLINE void bit_test(struct exec *x)
{
    unsigned bits = x->width * 8;
    int64_t number =
        x->in->immediate_size ? immediate(x) & (bits - 1) : sign_extend(get_reg(x), x->width);
    unsigned place = number & (bits - 1);
    /* A register can name a bit outside the operand, on either side. */
    if (x->memory)
        x->offset = (x->offset + (number - place) / 8) & width_mask(address_width(x));
    uint32_t value = x->operation == BIT_TEST ? load_rm(x) : load_rm_for_update(x);
    uint32_t bit = 1u << place;
    set_carry(x, value & bit);
    if (x->operation == BIT_TEST)
        return;
    value = x->operation == BIT_SET     ? value | bit
            : x->operation == BIT_RESET ? value & ~bit
                                        : value ^ bit;
    store_rm(x, value, 0, 0);
    estimate(x, 3);
}
FORM(bit_test, 4, WIDE, .rm_accesses = 2, .clocks_386 = {3, 9});

CPU_INLINE void bit_scan(struct exec *x)
{
    uint32_t value = load_rm(x);
    set_flag(x, CPU_ZF, value == 0);
    if (value == 0)
        return;
    unsigned place = x->operation == SCAN_FORWARD ? 0 : 31;
    while (!(value >> place & 1))
        place += x->operation == SCAN_FORWARD ? 1 : -1;
    set_reg(x, place);
}
/* The data sheet has 10 + 3n clocks; this takes n as 8. */
FORM(bit_scan, 1, NONE, .rm_accesses = 1, .clocks_386 = {34, 34});

CPU_INLINE void set_if(struct exec *x)
{
    store_rm(x, flags_condition(flags(x), x->operation), 0, 0);
}
FORM(set_if, 16, BYTE_RM, .rm_accesses = 1, .clocks_386 = {4, 5});

/* A 16-bit register is swapped as if its upper half were zero, and so cleared. */
CPU_INLINE void byte_swap(struct exec *x)
{
    uint32_t value = get_reg(x);
    set_reg(x, value << 24 | (value & 0xFF00) << 8 | (value >> 8 & 0xFF00) | value >> 24);
}
FORM(byte_swap, 1, WIDE, .rm_accesses = 0);
