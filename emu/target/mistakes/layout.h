/* What each byte of conventional memory is to the program: code, a variable, or never written. */
#ifndef EMU_TARGET_MISTAKES_LAYOUT_H
#define EMU_TARGET_MISTAKES_LAYOUT_H

#include "emu/target/mistakes.h"

enum {
    BIOS_DATA_END = 0x500,
    PSP_SIZE = 0x100,
    SEGMENT_GRAPHICS = 0xA000,
    SEGMENT_TEXT = 0xB800,
    SEGMENT_VIDEO_END = 0xC000,
    FIRST_IRQ_VECTOR = 8, /* those below are faults and traps, whose handlers may change anything */
    VECTOR_DOS = 0x21,
    SYSTEM_VECTORS = 0x34, /* later ones are free, and small programs keep variables there */
};

/* The data from one label to the next label or instruction. */
struct variable {
    const struct source_symbol *label;
    uint32_t start, end; /* linear */
    uint16_t segment;    /* in which the label's value reaches it */
    uint8_t unit;
    bool loaded;    /* it is in the file, unlike .bss */
    bool has_value; /* a value other than 0, or an instruction that names it and writes it */
    bool is_named;  /* by an instruction, other than a jump or call */
    bool read_wide, used_narrow; /* by instructions that name it: wider than it is, and no wider */

    /* The rest is of the run. */
    struct variable_history {
        bool reached;                    /* through its own segment */
        uint32_t written_to;             /* the end of the writes that were aimed at it */
        const struct variable *trampler; /* whose overrun has changed it */
        struct mistake_moment trampled;
    } history;
};

enum byte_state {
    BYTE_CODE = 1 << 0,
    BYTE_GUARDED = 1 << 1,   /* writes to it are watched */
    BYTE_KEPT = 1 << 2,      /* and reads, whatever is in it */
    BYTE_UNWRITTEN = 1 << 3, /* or it holds a value made from such a byte */
    BYTE_CHANGED = 1 << 4,   /* a watched write has reached it */
    BYTE_AWAITED = 1 << 5,   /* a call whose frame has ended may yet return here */
};

struct layout {
    struct target target;
    const struct machine_hooks *hooks; /* which own the watches */
    uint8_t *states;                   /* of enum byte_state, by address */
    uint32_t *owners;                  /* by address: 1 + the index of its variable, or 0 */
    GArray *variables;
    GHashTable *labels; /* by name */
    bool has_source;
};

/* `hooks` have been added to the machine. Without `unwritten`, every byte counts as written. */
void layout_init(struct layout *layout, const struct target *target,
                 const struct machine_hooks *hooks, bool unwritten);
void layout_clear(struct layout *layout);

/* Sets and clears states in a range, and has the machine watch what they need. */
void layout_change(struct layout *layout, uint32_t address, uint32_t size, unsigned set,
                   unsigned clear);

static inline unsigned layout_state(const struct layout *layout, uint32_t address)
{
    return address < MACHINE_RAM_SIZE ? layout->states[address] : 0;
}

static inline struct variable *layout_variable(const struct layout *layout, uint32_t address)
{
    uint32_t owner = address < MACHINE_RAM_SIZE ? layout->owners[address] : 0;
    return owner ? &g_array_index(layout->variables, struct variable, owner - 1) : NULL;
}

static inline const struct source_span *layout_span(const struct layout *layout, uint32_t address)
{
    return source_span_at(layout->target.source, target_offset(&layout->target, address));
}

/* What the program's file has for an address; 0 outside it. */
static inline uint8_t layout_loaded_byte(const struct layout *layout, uint32_t address)
{
    const struct target *target = &layout->target;
    return target_owns(target, address)
               ? source_bytes(target->source)[target_offset(target, address)]
               : 0;
}

/* The label of code or data that stands exactly at an address, or NULL. */
const struct source_symbol *layout_label_at(const struct layout *layout, uint32_t address);

/* The variable that the line of an instruction names to make the operand `value`, which may lie up
 * to `slack` bytes past its end; or NULL. */
struct variable *layout_named(const struct layout *layout, uint32_t instruction, uint16_t value,
                              unsigned slack);

/* Whether the last operand of an instruction, which is `value`, surely is no address in the
 * program. */
bool layout_is_number(const struct layout *layout, uint32_t instruction, uint16_t value);

/* Whether the memory operand of an instruction may have a label in it. */
bool layout_has_name_in_brackets(const struct layout *layout, uint32_t instruction);

static inline uint32_t variable_size(const struct variable *variable)
{
    return variable->end - variable->start;
}

static inline bool variable_is_array(const struct variable *variable)
{
    return variable_size(variable) > 2U * variable->unit;
}

#endif
