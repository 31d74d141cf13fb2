/* Every x87 form, from random states, against the host's own coprocessor. */
#include "tests/host_cpu/host.h"

#include <math.h>
#include <string.h>

#include "cpu/state.h"
#include "cpu/x87/formats.h"

enum { SEED = 387, CASES = 600, ULPS_ALLOWED = 3 };
enum { COMPARISON_FLAGS = CPU_CF | CPU_PF | CPU_ZF };

/* FSAVE's image with a 32-bit operand size. The first three fields lie alike in every mode. */
struct image {
    uint16_t control, reserved_0, status, reserved_1, tags, reserved_2;
    uint32_t pointers[4];
    uint8_t st[X87_REGISTER_COUNT][X87_REAL_BYTES];
};

struct state {
    struct image image;
    uint8_t operand[X87_REAL_BYTES]; /* memory, AX or flags */
};

static unsigned below(GRand *random, int limit)
{
    return (unsigned)g_rand_int_range(random, 0, limit);
}

/* Exponents gather at the edges of each format's range. */
static struct x87_real random_real(GRand *random)
{
    static const int centres[] = {0,     0,    0,     0,        0,         0,
                                  15,    31,   60,    63,       -64,       127,
                                  -126,  -149, 1023,  -1022,    -1074,     8000,
                                  -8000, 8191, -8192, X87_BIAS, -X87_BIAS, 64 - X87_BIAS};
    int spread = below(random, 4) ? 3 : 70;
    int exponent = X87_BIAS + centres[below(random, G_N_ELEMENTS(centres))] +
                   g_rand_int_range(random, -spread, spread + 1);
    exponent = CLAMP(exponent, 0, X87_EXPONENT_MASK);
    bool negative = below(random, 2);
    uint64_t bits = host_random_bits(random);
    switch (below(random, 32)) {
    case 0:
    case 1:
        return x87_zero(negative);
    case 2:
        return x87_infinity(negative);
    case 3:
        return x87_make(negative, X87_EXPONENT_MASK, bits | X87_INTEGER_BIT);
    case 4:
        return x87_make(negative, exponent, bits); /* perhaps an unsupported encoding */
    case 5:
    case 6:
        return x87_from_magnitude(negative, below(random, 10));
    default:
        return x87_make(negative, exponent, exponent ? bits | X87_INTEGER_BIT : bits >> 1);
    }
}

static void random_operand(GRand *random, unsigned size, uint8_t *operand)
{
    uint64_t bits = host_random_bits(random);
    float single = (float)g_rand_double_range(random, -8, 8);
    double real = g_rand_double_range(random, -8, 8);
    x87_write_extended(operand, random_real(random));
    if (size == 4 && below(random, 2))
        memcpy(operand, &single, size);
    else if (size == 8 && below(random, 2))
        memcpy(operand, &real, size);
    else if (size <= 8)
        x87_write_bytes(operand, 8, bits >> (below(random, 2) ? 0 : 64 - 8 * MAX(size, 1)));
}

/* Half the cases have the default control word with PE set, which is the quick path's. */
static struct state random_state(GRand *random, unsigned size)
{
    struct state state = {.image = {.control = 0x037F, .status = X87_PE}};
    if (below(random, 2)) {
        state.image.control = 0x007F | below(random, 16) << X87_PRECISION_SHIFT;
        state.image.status = 0;
    }
    state.image.status |= g_rand_int(random) & (X87_CONDITION | X87_C1 | 7 << X87_TOP_SHIFT);
    unsigned top = state.image.status >> X87_TOP_SHIFT;
    for (unsigned i = 0; i < X87_REGISTER_COUNT; i++) {
        x87_write_extended(state.image.st[i], random_real(random));
        if (below(random, 16) < (i == 7 ? 14U : 1U))
            state.image.tags |= X87_TAG_EMPTY << 2 * ((top + i) % X87_REGISTER_COUNT);
    }
    if (below(random, 8) == 0) /* the same significand: cancellation, ties and equality */
        memcpy(state.image.st[1], state.image.st[0], 8 + below(random, 3));
    random_operand(random, size, state.operand);
    return state;
}

static void run_ours(struct x87_form form, struct state *state)
{
    struct x87 x87;
    x87_reset(&x87);
    x87_decode(0xDD, 4 << 3, true).handler(&x87, 4, (uint8_t *)&state->image); /* FRSTOR */
    form.handler(&x87, form.index, state->operand);
    x87_decode(0xDD, 6 << 3, true).handler(&x87, 4, (uint8_t *)&state->image); /* FSAVE */
}

static void run_host(struct x87_form form, uint8_t opcode, uint8_t modrm, struct state *state)
{
    const uint8_t code[] = {0xDD, 0x27, opcode, modrm, 0xDD, 0x37}; /* FRSTOR, FNSAVE [rdi] */
    struct host_registers registers = {.flags = state->operand[0] & COMPARISON_FLAGS};
    registers.general[HOST_SI] = (uintptr_t)state->operand;
    registers.general[HOST_DI] = (uintptr_t)&state->image;
    host_run(code, sizeof code, &registers);
    if (form.operand == X87_OPERAND_STORE_AX)
        x87_write_bytes(state->operand, 2, registers.general[CPU_AX]);
    if (form.operand == X87_OPERAND_WRITE_FLAGS)
        state->operand[0] = registers.flags & COMPARISON_FLAGS;
}

static bool is_transcendental(unsigned code)
{
    return (code >= 0xD9F0 && code <= 0xD9F3) || code == 0xD9F9 || code == 0xD9FB ||
           code == 0xD9FE || code == 0xD9FF;
}

/* The data sheets leave F2XM1 and FYL2XP1 undefined outside their domains. */
static bool is_defined(unsigned code, const struct state *state)
{
    long double size = fabsl(x87_to_host(x87_read_extended(state->image.st[0])));
    return !(code == 0xD9F0 && size > 1 && !isinf(size)) && !(code == 0xD9F9 && size > 0.29L);
}

static bool is_near(const uint8_t *our_bytes, const uint8_t *host_bytes)
{
    long double ours = x87_to_host(x87_read_extended(our_bytes));
    long double host = x87_to_host(x87_read_extended(host_bytes));
    long double unit = fmaxl(fabsl(host) * LDBL_EPSILON, LDBL_TRUE_MIN);
    return signbit(ours) == signbit(host) && fabsl(ours - host) <= ULPS_ALLOWED * unit;
}

static bool agree(unsigned code, const struct state *ours, const struct state *host)
{
    bool rough = is_transcendental(code);
    /* A transcendental's last bit decides C1, and at the bottom of the range UE and the tag. */
    bool tiny = rough && ((ours->image.status | host->image.status) & X87_UE);
    unsigned ignored = (rough ? X87_C1 : 0) | (tiny ? X87_UE : 0);
    bool same = ours->image.control == host->image.control &&
                (tiny || ours->image.tags == host->image.tags) &&
                ((ours->image.status ^ host->image.status) & ~ignored) == 0 &&
                memcmp(ours->operand, host->operand, sizeof ours->operand) == 0;
    for (unsigned i = 0; same && i < X87_REGISTER_COUNT; i++) {
        same = memcmp(ours->image.st[i], host->image.st[i], X87_REAL_BYTES) == 0 ||
               (rough && is_near(ours->image.st[i], host->image.st[i]));
    }
    return same;
}

static void show(const char *label, const struct state *state, unsigned index)
{
    const uint8_t *const values[] = {state->image.st[0], state->image.st[1], state->image.st[index],
                                     state->operand};
    print_message("%s cw %04X sw %04X tw %04X", label, state->image.control, state->image.status,
                  state->image.tags);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        struct x87_real real = x87_read_extended(values[i]);
        print_message(" %04X:%016" G_GINT64_MODIFIER "X", real.sign_exponent, real.significand);
    }
    print_message("\n");
}

static bool check_case(uint8_t opcode, uint8_t modrm, const struct state *start)
{
    struct x87_form form = x87_decode(opcode, modrm, true);
    unsigned code = opcode << 8 | modrm;
    struct state ours = *start, host = *start;
    run_ours(form, &ours);
    run_host(form, opcode, modrm, &host);
    if (!is_defined(code, start) || agree(code, &ours, &host))
        return true;
    print_message("%04X, case with ST(0), ST(1), ST(i) and the operand:\n", code);
    show("from", start, modrm & 7);
    show("ours", &ours, modrm & 7);
    show("host", &host, modrm & 7);
    return false;
}

/* Returns whether all cases agree, and shows the first that does not. */
static bool check_form(GRand *random, uint8_t opcode, uint8_t modrm, unsigned cases)
{
    struct x87_form form = x87_decode(opcode, modrm, true);
    for (unsigned i = 0; form.handler && form.size <= X87_REAL_BYTES && i < cases; i++) {
        struct state start = random_state(random, form.size);
        if (!check_case(opcode, modrm, &start))
            return false;
    }
    return true;
}

static void memory_forms_match_the_host(G_GNUC_UNUSED void **state)
{
    host_require();
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    unsigned wrong = 0;
    for (unsigned opcode = 0xD8; opcode <= 0xDF; opcode++) {
        for (unsigned reg = 0; reg < 8; reg++)
            wrong += !check_form(random, opcode, reg << 3 | HOST_SI, host_case_count(4 * CASES));
    }
    assert_int_equal(wrong, 0);
}

static void register_forms_match_the_host(G_GNUC_UNUSED void **state)
{
    host_require();
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    unsigned wrong = 0;
    for (unsigned opcode = 0xD8; opcode <= 0xDF; opcode++) {
        for (unsigned modrm = 0xC0; modrm <= 0xFF; modrm++) {
            unsigned cases = opcode == 0xD9 && modrm >= 0xF0 ? 10 * CASES : CASES;
            wrong += !check_form(random, opcode, modrm, host_case_count(cases));
        }
    }
    assert_int_equal(wrong, 0);
}

/* Many times each table entry, in every quadrant. */
static void everyday_angles_match_the_host(G_GNUC_UNUSED void **state)
{
    enum { FPATAN = 0xF3, FSINCOS = 0xFB };
    host_require();
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    struct state start = {.image = {.control = 0x037F, .tags = 0xFFF0}};
    for (unsigned i = 0; i < host_case_count(20 * CASES); i++) {
        for (unsigned st = 0; st < 2; st++)
            x87_write_extended(start.image.st[st],
                               x87_from_host(g_rand_double_range(random, -30, 30) / 3.0L));
        assert_true(check_case(0xD9, FSINCOS, &start) && check_case(0xD9, FPATAN, &start));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_forms_match_the_host),
        cmocka_unit_test(register_forms_match_the_host),
        cmocka_unit_test(everyday_angles_match_the_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
