/* The handlers that decode.c chooses from, named after their mnemonics. */
#ifndef CPU_X87_HANDLERS_H
#define CPU_X87_HANDLERS_H

#include "cpu/x87/x87.h"

/* Opens the definition of a handler, which need not use all of its parameters. */
#define X87_HANDLER(name)                                                                          \
    void name(struct x87 *x87 __attribute__((unused)), unsigned index __attribute__((unused)),     \
              uint8_t *operand __attribute__((unused)))

/* The operands of the eight operations that the ModR/M byte's reg field selects. */
enum x87_operands {
    X87_WITH_SINGLE, /* ST(0) and memory, in the order of opcodes D8h, DAh, DCh and DEh */
    X87_WITH_INT32,
    X87_WITH_DOUBLE,
    X87_WITH_INT16,
    X87_WITH_ST, /* ST(0), ST(i) */
    X87_INTO_ST, /* ST(i), ST(0) */
    X87_INTO_ST_POPPED,
    X87_OPERANDS_COUNT
};

/* arithmetic.c: by reg field. The comparisons' places, 2 and 3, are empty. */
extern x87_handler *const x87_arithmetic[8][X87_OPERANDS_COUNT];
x87_handler x87_fsqrt;

/* compare.c: FCOM and FCOMP, up to X87_WITH_ST. */
extern x87_handler *const x87_comparisons[2][X87_WITH_ST + 1];
x87_handler x87_ftst, x87_fxam;
/* The `index` of these has X87_POP added for each pop. */
x87_handler x87_fcom_st, x87_fucom, x87_fcomi, x87_fucomi;
enum { X87_POP = X87_REGISTER_COUNT };

/* load.c */
x87_handler x87_fld_single, x87_fld_double, x87_fld_extended, x87_fld_st;
x87_handler x87_fild_16, x87_fild_32, x87_fild_64, x87_fbld, x87_fld_constant;
x87_handler x87_fxch, x87_fcmov;
enum { X87_FCMOV_NEGATED = 1 << 5 };

/* store.c */
x87_handler x87_fst_single, x87_fstp_single, x87_fst_double, x87_fstp_double, x87_fstp_extended;
x87_handler x87_fst_st, x87_fstp_st, x87_fstp_st_unchecked, x87_fbstp;
x87_handler x87_fist_16, x87_fistp_16, x87_fist_32, x87_fistp_32, x87_fistp_64;
x87_handler x87_fisttp_16, x87_fisttp_32, x87_fisttp_64;

/* parts.c */
x87_handler x87_fchs, x87_fabs, x87_frndint, x87_fscale, x87_fxtract, x87_fprem, x87_fprem1;

/* transcendental.c */
x87_handler x87_fsin, x87_fcos, x87_fsincos, x87_fptan, x87_fpatan;
x87_handler x87_f2xm1, x87_fyl2x, x87_fyl2xp1;

/* control.c */
x87_handler x87_fnop, x87_finit, x87_fclex, x87_fldcw, x87_fstcw, x87_fstsw;
x87_handler x87_fincstp, x87_fdecstp, x87_ffree; /* the last heeds X87_POP too */
x87_handler x87_fldenv, x87_fstenv, x87_frstor, x87_fsave;

/* Where FCOMI and FCMOV find CF, PF and ZF. C0, C2 and C3 lie in the same places, a byte up. */
enum { X87_FLAG_CARRY = 1 << 0, X87_FLAG_PARITY = 1 << 2, X87_FLAG_ZERO = 1 << 6 };

#endif
