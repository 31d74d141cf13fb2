/* What instructions are written in: idle, take, load, store, suspend and flush, and registers.
 *
 * Each instruction is one function over these primitives, and cpu/form.h compiles it three ways:
 *
 *   MODE_EXACT    The primitives drive the bus unit.
 *   MODE_GENERAL  Timing primitives do nothing. All that the timing depends on (each access's
 *                 variant, and the values passed through vary()) is shifted into a signature, by
 *                 which the block's clocks are looked up when it ends.
 *   MODE_QUICK    The same with constant operation and width, and no calls. An access that needs
 *                 more than a page pointer declines, and the general handler starts over.
 *
 * Hence two rules. Timing may depend on data only through vary(), idle_varied() and taken(). And
 * what cannot be done twice comes after the last access, which also makes faults restartable. */
#ifndef CPU_EXEC_H
#define CPU_EXEC_H

#include "cpu/bus.h"
#include "cpu/exact.h"
#include "cpu/fast/timing.h"
#include "cpu/flags.h"
#include "cpu/memory.h"

enum mode { MODE_EXACT, MODE_GENERAL, MODE_QUICK };

enum { VARIED_BITS = 11 };

/* One execution. Inlining turns it into constants and host registers. */
struct exec {
    struct cpu *cpu;
    const struct instruction *in;
    enum mode mode;
    unsigned operation;
    unsigned width;
    bool memory;
    uint32_t offset; /* of the memory operand */
    uint8_t *held;   /* that operand, once it is known to be writable */
    bool holding;
    uint64_t signature;
    bool declined;
    bool jumped;
    bool direct; /* to a target that is the same each time */
    uint16_t target;
};

CPU_INLINE struct cpu_registers *registers(const struct exec *x)
{
    return &x->cpu->state.registers;
}

CPU_INLINE struct cpu_lazy_flags *flags(const struct exec *x)
{
    return &registers(x)->flags;
}

/* ---- Time ---- */

CPU_INLINE void idle(struct exec *x, unsigned clocks)
{
    if (x->mode == MODE_EXACT)
        x->cpu->state.clock += clocks & x->cpu->bus_mask;
}

/* Clocks that a 386 takes beyond those of the form. */
CPU_INLINE void estimate(struct exec *x, unsigned clocks)
{
    if (x->mode == MODE_EXACT && x->cpu->config.model == CPU_386)
        x->cpu->state.clock += clocks;
}

CPU_INLINE void take(struct exec *x, unsigned count)
{
    if (x->mode == MODE_EXACT && x->cpu->has_bus)
        bus_take(x->cpu, count);
}

CPU_INLINE void suspend(struct exec *x)
{
    if (x->mode == MODE_EXACT && x->cpu->has_bus)
        bus_suspend(x->cpu);
}

CPU_INLINE void chain(struct exec *x)
{
    if (x->mode == MODE_EXACT && x->cpu->has_bus)
        bus_chain(x->cpu);
}

/* Passes a value of `bits` bits on which the timing depends. */
CPU_INLINE unsigned vary(struct exec *x, unsigned value, unsigned bits)
{
    if (x->mode == MODE_QUICK)
        x->signature = (x->signature << bits) + value;
    else if (x->mode == MODE_GENERAL)
        x->cpu->signature = (x->cpu->signature << bits) + value;
    else if (x->cpu->replay)
        return timing_replay_value(x->cpu->replay, bits);
    return value;
}

/* Idles for a count that depends on data. Past the cap the bus has settled, so the rest goes
 * straight to the clock and one remembered timing serves all such counts. */
CPU_INLINE void idle_varied(struct exec *x, unsigned clocks)
{
    if (x->mode == MODE_EXACT) {
        idle(x, vary(x, clocks, VARIED_BITS));
    } else if (!x->declined) {
        uint32_t kept = smaller(clocks, x->cpu->idle_cap);
        x->cpu->state.clock += (clocks - kept) & x->cpu->excess_mask;
        vary(x, kept, VARIED_BITS);
    }
}

/* Passes a branch's outcome. A block ends at the first that is taken. */
CPU_INLINE bool taken(struct exec *x, bool condition)
{
    return x->mode == MODE_EXACT && x->cpu->replay ? x->cpu->replay->jumps : condition;
}

/* A byte takes as long as a word. */
CPU_INLINE uint32_t immediate(struct exec *x)
{
    take(x, x->in->immediate_size);
    idle(x, x->in->immediate_size == 1);
    return x->in->immediate & width_mask(x->width);
}

/* ---- Registers and flags ---- */

CPU_INLINE uint8_t *byte_register(const struct exec *x, unsigned which)
{
    const union {
        uint16_t word;
        uint8_t bytes[2];
    } order = {1};
    return (uint8_t *)registers(x)->low + (which ^ order.bytes[1]);
}

CPU_INLINE uint32_t get(const struct exec *x, unsigned which, unsigned width)
{
    if (width == 1)
        return *byte_register(x, which);
    uint32_t low = registers(x)->low[which];
    return width == 2 ? low : low | (uint32_t)registers(x)->high[which] << 16;
}

CPU_INLINE void set(struct exec *x, unsigned which, unsigned width, uint32_t value)
{
    if (x->declined)
        return;
    if (width == 1) {
        /* The whole word is stored, or the host would stall when it next loads it. */
        static const uint16_t halves[] = {0x00FF, 0xFF00, 0x00FF, 0xFF00,
                                          0x00FF, 0xFF00, 0x00FF, 0xFF00};
        uint16_t *word = &registers(x)->low[which / 2];
        *word ^= (*word ^ (uint8_t)value * 0x0101) & halves[which];
    } else {
        registers(x)->low[which] = value;
    }
    if (width == 4)
        registers(x)->high[which] = value >> 16;
}

CPU_INLINE uint32_t get_reg(const struct exec *x)
{
    return get(x, x->in->reg, x->width);
}

CPU_INLINE void set_reg(struct exec *x, uint32_t value)
{
    set(x, x->in->reg, x->width, value);
}

CPU_INLINE void set_segment(struct exec *x, unsigned segment, uint16_t selector)
{
    if (x->declined)
        return;
    /* Loading CS without a jump leaves the queue alone, and only later fetches use it. */
    if (x->mode == MODE_EXACT && segment == CPU_CS && x->cpu->has_bus)
        bus_catch_up(x->cpu);
    cpu_load_segment(x->cpu, segment, selector);
}

/* The width of CX, SI and DI where they count and point. Quick handlers see only 16 bits. */
CPU_INLINE unsigned address_width(const struct exec *x)
{
    return x->mode != MODE_QUICK && x->in->address32 ? 4 : 2;
}

CPU_INLINE void set_carry(struct exec *x, bool carry)
{
    if (!x->declined)
        flags(x)->carry = carry * LAZY_CARRY;
}

CPU_INLINE void set_overflow(struct exec *x, bool overflow)
{
    if (!x->declined)
        flags(x)->overflow = overflow;
}

/* ZF, SF and PF from the result, and AF from bit 4 of `adjust`. */
CPU_INLINE void set_result(struct exec *x, uint32_t result, unsigned width, uint8_t adjust)
{
    if (x->declined)
        return;
    flags(x)->result = sign_extend(result, width);
    flags(x)->adjust = adjust;
}

CPU_INLINE void set_flag(struct exec *x, uint32_t flag, bool value)
{
    if (!x->declined)
        flags_set_arithmetic(flags(x), (flags_arithmetic(flags(x)) & ~flag) | (value ? flag : 0));
}

/* Call after a change to IF or TF. */
CPU_INLINE void recheck_interrupts(struct exec *x)
{
    bool wanted = cpu_interrupt_waits(x->cpu) || registers(x)->control & CPU_TF;
    if (x->mode == MODE_GENERAL && wanted)
        cpu_call_attention(x->cpu);
}

/* Loads FLAGS or EFLAGS, by the operand width. */
CPU_INLINE void restore_flags(struct exec *x, uint32_t value)
{
    flags_write(x->cpu, (registers(x)->control & ~width_mask(x->width)) | value);
    recheck_interrupts(x);
}

/* ---- Memory ---- */

CPU_INLINE uint32_t operand_offset(const struct exec *x)
{
    const struct instruction *in = x->in;
    if (address_width(x) == 4)
        return get(x, in->base32, 4) + (get(x, in->index32, 4) << in->scale) + in->displacement;
    return (uint16_t)(get(x, in->base, 2) + get(x, in->index, 2) + in->displacement);
}

CPU_INLINE void note_access(struct exec *x, uint32_t address, unsigned size)
{
    unsigned odd = size > 1 ? address & VARIANT_ODD : 0;
    vary(x, x->cpu->variants[address >> CPU_PAGE_BITS] + odd, VARIANT_BITS);
}

/* Returns whether the bytes can be read in place, and if so where. */
CPU_INLINE bool find_readable(struct exec *x, unsigned segment, uint32_t offset, unsigned size,
                              const uint8_t **bytes)
{
    uint32_t address = registers(x)->base[segment] + offset;
    if (x->mode == MODE_EXACT || CPU_UNLIKELY(!in_one_piece(offset, address, size)))
        return false;
    const uint8_t *page = x->cpu->readable[address >> CPU_PAGE_BITS];
    if (CPU_UNLIKELY(!page))
        return false;
    note_access(x, address, size);
    *bytes = page + (address & PAGE_MASK);
    return true;
}

/* Whether the bytes may be in the queue, which holds what follows the instruction or its jump. */
CPU_INLINE bool near_queue(const struct exec *x, uint32_t address, unsigned size)
{
    uint16_t head = x->jumped ? x->target : x->in->next_ip;
    uint16_t distance = address + size - 1 - registers(x)->base[CPU_CS] - head;
    return distance < CPU_QUEUE_SIZE + size - 1;
}

/* No mark need show a jump's target. */
CPU_INLINE bool touches_code(const struct exec *x, uint32_t address, unsigned size)
{
    const uint32_t each = 0x01010101;
    uint32_t marks = load_little(x->cpu->marks + address, size);
    if (CPU_LIKELY(!(marks & MARKS_ON_WRITE * each) && !x->jumped))
        return false;
    return marks & (MARKS_ON_WRITE & ~MARK_PREFETCHED) * each || near_queue(x, address, size);
}

CPU_INLINE bool find_writable(struct exec *x, unsigned segment, uint32_t offset, unsigned size,
                              uint8_t **bytes)
{
    uint32_t address = registers(x)->base[segment] + offset;
    if (x->mode == MODE_EXACT || CPU_UNLIKELY(!in_one_piece(offset, address, size)))
        return false;
    uint8_t *page = x->cpu->writable[address >> CPU_PAGE_BITS];
    if (CPU_UNLIKELY(!page || touches_code(x, address, size)))
        return false;
    if (x->mode == MODE_GENERAL && x->cpu->fault.restores)
        return false;
    note_access(x, address, size);
    *bytes = page + (address & PAGE_MASK);
    return true;
}

CPU_INLINE uint32_t load(struct exec *x, unsigned segment, uint32_t offset, unsigned size)
{
    const uint8_t *bytes;
    if (!x->declined && find_readable(x, segment, offset, size, &bytes))
        return load_little(bytes, size);
    if (x->mode != MODE_QUICK)
        return memory_read(x->cpu, segment, offset, size);
    x->declined = true;
    return 0;
}

CPU_INLINE void store(struct exec *x, unsigned segment, uint32_t offset, unsigned size,
                      uint32_t value)
{
    uint8_t *bytes;
    if (!x->declined && find_writable(x, segment, offset, size, &bytes))
        store_little(bytes, size, value);
    else if (x->mode != MODE_QUICK)
        memory_write(x->cpu, segment, offset, size, value);
    else
        x->declined = true;
}

/* The part of the memory operand that lies `distance` bytes on. */
CPU_INLINE uint32_t load_beyond(struct exec *x, unsigned distance, unsigned size)
{
    return load(x, x->in->segment, (x->offset + distance) & width_mask(address_width(x)), size);
}

/* The second half of a far pointer. Given a register, an 8086 goes by the last address. */
CPU_INLINE uint16_t load_selector(struct exec *x)
{
    if (!x->memory)
        x->offset = registers(x)->last_offset;
    return load_beyond(x, x->width == 4 ? 4 : 2, 2);
}

CPU_INLINE uint32_t load_rm_as(struct exec *x, unsigned width)
{
    if (!x->memory)
        return get(x, x->in->rm, width);
    uint32_t value = load(x, x->in->segment, x->offset, width);
    idle(x, 2);
    return value;
}

CPU_INLINE uint32_t load_rm(struct exec *x)
{
    return load_rm_as(x, x->width);
}

/* For calls, jumps and pushes. The 8086 has them with a byte operand too (FEh /2 to /7), which is
 * then taken to be padded with ones, and everything else to be as for a word (assumed). */
CPU_INLINE uint32_t load_rm_padded(struct exec *x)
{
    uint32_t value = load_rm(x);
    if (x->width > 1)
        return value;
    x->width = 2;
    return value | 0xFF00;
}

/* For an operand that will be stored again: declines now, before any flag has changed. */
CPU_INLINE uint32_t load_rm_for_update(struct exec *x)
{
    uint32_t value = load_rm(x);
    if (x->mode == MODE_QUICK && x->memory && !x->declined) {
        x->holding = true;
        x->declined = !find_writable(x, x->in->segment, x->offset, x->width, &x->held);
    }
    return value;
}

/* Stores after `register_clocks` or `memory_clocks` of idling. */
CPU_INLINE void store_rm(struct exec *x, uint32_t value, unsigned register_clocks,
                         unsigned memory_clocks)
{
    idle(x, x->memory ? memory_clocks : register_clocks);
    if (!x->memory)
        set(x, x->in->rm, x->width, value);
    else if (!x->holding)
        store(x, x->in->segment, x->offset, x->width, value);
    else if (!x->declined)
        store_little(x->held, x->width, value);
}

/* In place of load_rm(), where the operand is not read. */
CPU_INLINE void skip_load(struct exec *x)
{
    idle(x, x->memory ? 2 : 0);
}

/* ---- The stack ---- */

/* An instruction moves a copy of SP, and puts it back after its last access. */
CPU_INLINE uint16_t stack_top(const struct exec *x)
{
    return get(x, CPU_SP, 2);
}

CPU_INLINE void push_at(struct exec *x, uint16_t *top, uint32_t value)
{
    *top -= x->width;
    store(x, CPU_SS, *top, x->width, value);
}

CPU_INLINE uint32_t pop_at(struct exec *x, uint16_t *top)
{
    uint32_t value = load(x, CPU_SS, *top, x->width);
    *top += x->width;
    return value;
}

CPU_INLINE void push(struct exec *x, uint32_t value)
{
    uint16_t top = stack_top(x);
    push_at(x, &top, value);
    set(x, CPU_SP, 2, top);
}

CPU_INLINE uint32_t pop(struct exec *x)
{
    uint16_t top = stack_top(x);
    uint32_t value = pop_at(x, &top);
    set(x, CPU_SP, 2, top);
    return value;
}

/* ---- Control ---- */

/* Goes on at `ip`. `trait` tells observers what kind of transfer this is. */
CPU_INLINE void flush(struct exec *x, uint16_t ip, enum cpu_step_trait trait)
{
    x->jumped = true;
    x->target = ip;
    if (x->mode == MODE_EXACT) {
        exact_flush(x->cpu, ip, trait);
    } else if (x->mode == MODE_GENERAL) {
        registers(x)->ip = ip;
        x->cpu->flushed = true;
    }
}

/* Raises an exception, which is entered when the instruction has returned. */
CPU_INLINE void raise_fault(struct exec *x, enum vector vector)
{
    if (x->mode == MODE_QUICK)
        x->declined = true;
    else
        exact_raise(x->cpu, vector, x->in);
}

#endif
