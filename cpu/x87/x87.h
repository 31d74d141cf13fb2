/* The 387 numeric coprocessor, with the later FCOMI, FCMOV and FISTTP.
 *
 * It knows neither memory nor time. The core decodes an ESC instruction once, with x87_decode().
 * To run it, the core fills a buffer as `operand` says, calls the handler, and empties the buffer.
 *
 * Every exception gets its masked response. One that the control word unmasks also sets ES and B
 * in the status word, but interrupts nothing. The host's floating-point environment must be the
 * default one, and is never switched. */
#ifndef CPU_X87_X87_H
#define CPU_X87_X87_H

#include <stdbool.h>
#include <stdint.h>

enum { X87_REGISTER_COUNT = 8, X87_OPERAND_MAX = 108 };

/* A number in the 80-bit format. */
struct x87_real {
    uint64_t significand; /* with the integer bit */
    uint16_t sign_exponent;
};

struct x87_register {
    uint64_t significand;
    uint16_t sign_exponent;
    uint16_t zero;    /* instead of padding */
    uint32_t content; /* whether it is empty, and whether the quick path may take it */
};

/* Plain data without padding: copy it, or compare it with memcmp(). Read it with the functions
 * below. The core writes the three pointer fields, if FSTENV is to show them. */
struct x87 {
    struct x87_register registers[X87_REGISTER_COUNT]; /* by physical number */
    struct x87_register deferred_left, deferred_right; /* operands of `deferred` */
    uint32_t instruction_address; /* linear, of the last instruction that was not `is_control` */
    uint32_t operand_address;     /* linear, of the last such one with a memory operand */
    uint16_t opcode;              /* the low three bits of its opcode, then its ModR/M byte */
    uint16_t control;
    uint16_t status;   /* without TOP, ES, B and C1 */
    uint16_t deferred; /* C1, or the operation from which to work it out */
    uint64_t top;
};

/* The state after FNINIT, with all registers zero. */
void x87_reset(struct x87 *x87);

/* ---- Decoding ---- */

enum x87_operand {
    X87_OPERAND_NONE,
    X87_OPERAND_LOAD,        /* before: `size` bytes from memory */
    X87_OPERAND_STORE,       /* after: `size` bytes to memory */
    X87_OPERAND_STORE_AX,    /* after: two bytes to AX, the low one first */
    X87_OPERAND_WRITE_FLAGS, /* after: one byte with CF, PF and ZF in place; clear OF, SF and AF */
    X87_OPERAND_READ_FLAGS,  /* before: the low byte of the flags */
};

/* `index` is that of the form. `operand` needs no alignment, so it may point straight into guest
 * memory; a handler touches only its `size` bytes. */
typedef void x87_handler(struct x87 *x87, unsigned index, uint8_t *operand);

struct x87_form {
    x87_handler *handler; /* NULL: an invalid opcode */
    uint16_t clocks;      /* the middle of the range in the 387's data sheet */
    uint8_t operand;      /* enum x87_operand */
    uint8_t size;         /* bytes, at most X87_OPERAND_MAX */
    uint8_t index;        /* for the handler: mostly the i of ST(i) */
    bool is_control;      /* leaves the instruction and operand pointers alone */
    bool needs_686;
};

/* `opcode` is D8h to DFh. */
struct x87_form x87_decode(uint8_t opcode, uint8_t modrm, bool operand32);

/* ---- For debuggers and reports; `index` is the i of ST(i) ---- */

enum x87_tag { X87_TAG_VALID, X87_TAG_ZERO, X87_TAG_SPECIAL, X87_TAG_EMPTY };

uint16_t x87_control_word(const struct x87 *x87);
uint16_t x87_status_word(const struct x87 *x87);
uint16_t x87_tag_word(const struct x87 *x87);
enum x87_tag x87_st_tag(const struct x87 *x87, unsigned index);
/* What the register holds, even if it is tagged empty. */
struct x87_real x87_st_bits(const struct x87 *x87, unsigned index);
long double x87_st(const struct x87 *x87, unsigned index);
/* These write the register and tag it as in use. TOP stays. */
void x87_set_st_bits(struct x87 *x87, unsigned index, struct x87_real value);
void x87_set_st(struct x87 *x87, unsigned index, long double value);

#endif
