/* The integer instructions of the 386 and 686 at every width, against the host's own.
 *
 * The same bytes run on both, but for the operand-size prefix, which means the opposite in 64-bit
 * mode. Memory operands use 32-bit addressing and GS, whose base the host lets a program set. */
#include "tests/host_cpu/host.h"

#include <string.h>

#include "cpu/cpu.h"

enum { SEED = 386, CASES = 400 };
enum { OPERAND_SIZE = 0x66, ADDRESS_SIZE = 0x67, GS_PREFIX = 0x65, LEA = 0x8D, HLT = 0xF4 };
enum { CODE = 0x10000, DATA = 0x20000, DATA_SIZE = 0x2200, TARGET = 0x1080, VECTOR_0 = 0x500 };

enum flags {
    ALL = CPU_CF | CPU_PF | CPU_AF | CPU_ZF | CPU_SF | CPU_OF,
    LOGIC = ALL & ~CPU_AF,
    PRODUCT = CPU_CF | CPU_OF,
};

enum trait {
    BYTE = 1 << 0,        /* the operand has 8 bits */
    BOTH_WIDTHS = 1 << 1, /* the opcode's low bit chooses between 8 bits and more */
    NO_MODRM = 1 << 2,
    GROUP = 1 << 3, /* the reg field is one of `regs` */
    IMMEDIATE = 1 << 4,
    IMMEDIATE_8 = 1 << 5,
    SHIFT = 1 << 6, /* by its immediate, by CL, or else by one */
    BY_CL = 1 << 7,
    BIT_INDEX = 1 << 8, /* the register reaches beyond a memory operand */
    MEMORY_ONLY = 1 << 9,
    DWORD_ONLY = 1 << 10,
    LATER = 1 << 11, /* the 686 only */
};

struct form {
    uint16_t opcode;
    uint8_t count, stride; /* of opcodes */
    unsigned traits;
    unsigned defined; /* flags */
    uint8_t regs;     /* a bit for each */
};

static const struct form FORMS[] = {
    {0x00, 8, 8, BOTH_WIDTHS, ALL, 0}, /* AF after logic is clear on every chip */
    {0x02, 8, 8, BOTH_WIDTHS, ALL, 0},
    {0x04, 8, 8, BOTH_WIDTHS | NO_MODRM | IMMEDIATE, ALL, 0},
    {0x69, 1, 0, IMMEDIATE, PRODUCT, 0},
    {0x6B, 1, 0, IMMEDIATE_8, PRODUCT, 0},
    {0x80, 1, 0, BOTH_WIDTHS | GROUP | IMMEDIATE, ALL, 0xFF},
    {0x83, 1, 0, GROUP | IMMEDIATE_8, ALL, 0xFF},
    {0x84, 4, 2, BOTH_WIDTHS, ALL, 0}, /* TEST, XCHG, MOV */
    {LEA, 1, 0, MEMORY_ONLY, ALL, 0},
    {0x91, 3, 1, NO_MODRM, ALL, 0},
    {0x95, 5, 1, NO_MODRM, ALL, 0}, /* XCHG, CWDE, CDQ */
    {0x9E, 2, 1, NO_MODRM, ALL, 0},
    {0xA8, 1, 0, BOTH_WIDTHS | NO_MODRM | IMMEDIATE, LOGIC, 0},
    {0xB8, 4, 1, NO_MODRM | IMMEDIATE, ALL, 0},
    {0xC0, 1, 0, BOTH_WIDTHS | GROUP | SHIFT | IMMEDIATE_8, LOGIC, 0xFF},
    {0xC6, 1, 0, BOTH_WIDTHS | GROUP | IMMEDIATE, ALL, 0x01},
    {0xD0, 1, 0, BOTH_WIDTHS | GROUP | SHIFT, LOGIC, 0xFF},
    {0xD2, 1, 0, BOTH_WIDTHS | GROUP | SHIFT | BY_CL, LOGIC, 0xFF},
    {0xF6, 1, 0, BOTH_WIDTHS | GROUP | IMMEDIATE, LOGIC, 0x03},
    {0xF6, 1, 0, BOTH_WIDTHS | GROUP, ALL, 0x0C},
    {0xF6, 1, 0, BOTH_WIDTHS | GROUP, PRODUCT, 0x30},
    {0xF6, 1, 0, BOTH_WIDTHS | GROUP, 0, 0xC0},
    {0xFE, 1, 0, BOTH_WIDTHS | GROUP, ALL, 0x03},
    {0x0F40, 16, 1, LATER, ALL, 0},                /* CMOV */
    {0x0F90, 16, 1, BYTE | GROUP, ALL, 0x01},      /* SETcc */
    {0x0FA3, 4, 8, BIT_INDEX, CPU_CF | CPU_ZF, 0}, /* BT, BTS, BTR, BTC */
    {0x0FA4, 2, 8, SHIFT | IMMEDIATE_8, LOGIC, 0}, /* SHLD, SHRD */
    {0x0FA5, 2, 8, SHIFT | BY_CL, LOGIC, 0},
    {0x0FAF, 1, 0, 0, PRODUCT, 0},
    {0x0FB0, 2, 16, BOTH_WIDTHS | LATER, ALL, 0}, /* CMPXCHG, XADD */
    {0x0FB6, 2, 8, 0, ALL, 0},                    /* MOVZX, MOVSX */
    {0x0FB7, 2, 8, 0, ALL, 0},
    {0x0FBA, 1, 0, GROUP | IMMEDIATE_8, CPU_CF | CPU_ZF, 0xF0},
    {0x0FBC, 2, 1, 0, CPU_ZF, 0},                          /* BSF, BSR */
    {0x0FC8, 4, 1, NO_MODRM | DWORD_ONLY | LATER, ALL, 0}, /* BSWAP */
};

struct trial {
    const struct form *form;
    unsigned opcode, bits, reg;
    uint8_t tail[16]; /* what follows the opcode */
    size_t tail_size;
    bool in_memory;
    struct host_registers registers;
};

struct bench {
    GRand *random;
    struct cpu *cpu;
    uint8_t memory[DATA + 0x10000], host_data[DATA_SIZE];
};

static unsigned below(struct bench *bench, int limit)
{
    return (unsigned)g_rand_int_range(bench->random, 0, limit);
}

static uint32_t random_value(struct bench *bench)
{
    uint64_t bits = host_random_bits(bench->random);
    return (uint32_t)(bits >> 8 * below(bench, 5));
}

/* The host's stack pointer is not ours to use. */
static unsigned random_register(struct bench *bench)
{
    unsigned number = below(bench, HOST_REGISTER_COUNT - 1);
    return number < HOST_SP ? number : number + 1;
}

static void append(struct trial *trial, uint32_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        trial->tail[trial->tail_size++] = (uint8_t)(value >> 8 * i);
}

/* Any 32-bit addressing form, with its base or displacement chosen so that it reaches `target`. */
static void append_address(struct bench *bench, struct trial *trial, uint32_t target)
{
    enum { SIB = 4, NO_INDEX = 4, NO_BASE = 5 };
    uint64_t *general = trial->registers.general;
    unsigned mod = below(bench, 3), base, index = below(bench, 8), scale = below(bench, 4);
    do
        base = random_register(bench);
    while (base == index || ((trial->form->traits & BIT_INDEX) && base == trial->reg));
    bool absolute = mod == 0 && base == NO_BASE; /* without a SIB byte the host would add RIP */
    bool has_sib = absolute || below(bench, 2);
    uint32_t scaled = has_sib && index != NO_INDEX ? (uint32_t)general[index] << scale : 0;
    uint32_t displacement = mod == 2 ? random_value(bench) : mod == 1 ? below(bench, 256) - 128 : 0;
    if (absolute)
        displacement = target - scaled;
    else
        general[base] = target - scaled - displacement;
    append(trial, mod << 6 | trial->reg << 3 | (has_sib ? SIB : base), 1);
    append(trial, scale << 6 | index << 3 | base, has_sib);
    append(trial, displacement, absolute || mod == 2 ? 4 : mod);
}

static void append_modrm(struct bench *bench, struct trial *trial)
{
    unsigned traits = trial->form->traits;
    bool any = (traits & GROUP) || trial->bits == 8;
    do
        trial->reg = any ? below(bench, 8) : random_register(bench);
    while ((traits & GROUP) && !(trial->form->regs >> trial->reg & 1));
    trial->in_memory = (traits & MEMORY_ONLY) || below(bench, 2);
    if (trial->in_memory && (traits & BIT_INDEX))
        trial->registers.general[trial->reg] = (uint32_t)(int16_t)random_value(bench);
    if (trial->in_memory)
        append_address(bench, trial,
                       trial->opcode == LEA ? random_value(bench) : TARGET + below(bench, 4));
    else
        append(trial,
               0xC0 | trial->reg << 3 |
                   (trial->bits == 8 ? below(bench, 8) : random_register(bench)),
               1);
}

static struct trial random_trial(struct bench *bench, const struct form *form, unsigned opcode)
{
    struct trial trial = {.form = form, .opcode = opcode};
    trial.bits = (form->traits & DWORD_ONLY) || below(bench, 2) ? 32 : 16;
    if ((form->traits & BYTE) || ((form->traits & BOTH_WIDTHS) && below(bench, 4) == 0))
        trial.bits = 8;
    else if (form->traits & BOTH_WIDTHS)
        trial.opcode++;
    for (unsigned i = 0; i < HOST_REGISTER_COUNT; i++)
        trial.registers.general[i] =
            below(bench, 8) ? random_value(bench) : trial.registers.general[0];
    trial.registers.flags = g_rand_int(bench->random) & ALL;
    for (unsigned i = 0; i < 8; i += 4)
        memcpy(&bench->host_data[TARGET + i], &(uint32_t){random_value(bench)}, 4);
    if (!(form->traits & NO_MODRM))
        append_modrm(bench, &trial);
    append(&trial, random_value(bench),
           form->traits & IMMEDIATE ? trial.bits / 8 : (form->traits & IMMEDIATE_8) != 0);
    return trial;
}

static size_t encode(const struct trial *trial, unsigned prefixed_bits, uint8_t *code)
{
    size_t size = 0;
    if (trial->in_memory) {
        code[size++] = GS_PREFIX;
        code[size++] = ADDRESS_SIZE;
    }
    if (trial->bits == prefixed_bits)
        code[size++] = OPERAND_SIZE;
    if (trial->opcode > 0xFF)
        code[size++] = trial->opcode >> 8;
    code[size++] = (uint8_t)trial->opcode;
    memcpy(code + size, trial->tail, trial->tail_size);
    return size + trial->tail_size;
}

static unsigned shift_count(const struct trial *trial)
{
    unsigned traits = trial->form->traits;
    if (traits & BY_CL)
        return trial->registers.general[CPU_CX] & 31;
    return traits & IMMEDIATE_8 ? trial->tail[trial->tail_size - 1] & 31 : 1;
}

static unsigned defined_flags(const struct trial *trial)
{
    if (!(trial->form->traits & SHIFT))
        return trial->form->defined;
    unsigned count = shift_count(trial);
    bool rotates = (trial->form->traits & GROUP) && trial->reg < 4;
    unsigned defined = count == 0 || rotates ? ALL : LOGIC;
    return defined & ~(count > 1 ? CPU_OF : 0) & ~(count >= trial->bits && !rotates ? CPU_CF : 0);
}

/* Runs to a HLT: the one after the instruction, or the divide error's. Returns true for the first.
 */
static bool run_ours(struct bench *bench, const struct trial *trial)
{
    enum { AMPLE_CLOCKS = 1000 };
    struct cpu *cpu = bench->cpu;
    size_t size = encode(trial, 32, bench->memory + CODE);
    bench->memory[CODE + size] = HLT;
    cpu_memory_changed(cpu, CODE, size + 1);
    memcpy(bench->memory + DATA, bench->host_data, DATA_SIZE);
    for (unsigned i = 0; i < HOST_REGISTER_COUNT; i++)
        cpu_set_register(cpu, i, i == CPU_SP ? 0x1000 : (uint32_t)trial->registers.general[i]);
    cpu_set_flags(cpu, (uint32_t)trial->registers.flags);
    cpu_jump(cpu, CODE >> 4, 0);
    assert_int_equal(cpu_run(cpu, cpu_clock(cpu) + AMPLE_CLOCKS), CPU_STOP_DEADLINE);
    return cpu_segment(cpu, CPU_CS) == CODE >> 4 && cpu_ip(cpu) == size + 1;
}

static void show(struct bench *bench, const struct trial *trial, const struct host_registers *host)
{
    uint8_t code[32];
    size_t size = encode(trial, 32, code);
    for (size_t i = 0; i < size; i++)
        print_message("%02X ", code[i]);
    print_message("(before, ours, host): flags %03X %03X %03X", (unsigned)trial->registers.flags,
                  cpu_flags(bench->cpu) & ALL, (unsigned)host->flags & ALL);
    for (unsigned i = 0; i < HOST_REGISTER_COUNT; i++) {
        print_message(", r%u %X %X %X", i, (unsigned)trial->registers.general[i],
                      cpu_register(bench->cpu, i), (unsigned)host->general[i]);
    }
    print_message("\n");
}

static bool agrees(struct bench *bench, const struct trial *trial)
{
    /* A 16-bit SHLD or SHRD by more than 16 is undefined. */
    if (trial->opcode > 0xFF && (trial->form->traits & SHIFT) && shift_count(trial) > trial->bits)
        return true;
    bool finished = run_ours(bench, trial);
    uint8_t code[32];
    struct host_registers host = trial->registers;
    bool same = host_run(code, encode(trial, 16, code), &host) == finished;
    same &= finished || cpu_ip(bench->cpu) == VECTOR_0 + 1;
    for (unsigned i = 0; i < HOST_REGISTER_COUNT; i++)
        same &= i == HOST_SP || cpu_register(bench->cpu, i) == (uint32_t)host.general[i];
    same &= ((cpu_flags(bench->cpu) ^ host.flags) & defined_flags(trial)) == 0;
    same &= memcmp(bench->memory + DATA, bench->host_data, DATA_SIZE) == 0;
    if (!same)
        show(bench, trial, &host);
    return same;
}

static bool opcode_agrees(struct bench *bench, const struct form *form, unsigned opcode)
{
    unsigned cases =
        host_case_count(form->traits & GROUP ? CASES * __builtin_popcount(form->regs) : CASES);
    for (unsigned i = 0; i < cases; i++) {
        struct trial trial = random_trial(bench, form, opcode);
        if (!agrees(bench, &trial))
            return false;
    }
    return true;
}

static uint8_t no_memory(G_GNUC_UNUSED void *context, G_GNUC_UNUSED uint32_t address)
{
    return HLT;
}

static void check_model(enum cpu_model model, bool exact_only)
{
    host_require();
    g_autofree struct bench *bench = g_new0(struct bench, 1);
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED + 2 * model + exact_only);
    bench->random = random;
    bench->cpu = cpu_new(&(struct cpu_config){.model = model, .exact_only = exact_only},
                         &(struct cpu_hooks){.peek = no_memory});
    cpu_map(bench->cpu, 0, sizeof bench->memory,
            &(struct cpu_mapping){.read = bench->memory, .write = bench->memory});
    cpu_set_segment(bench->cpu, CPU_GS, DATA >> 4);
    host_set_gs(bench->host_data);
    bench->memory[1] = VECTOR_0 >> 8;
    bench->memory[VECTOR_0] = HLT;
    for (size_t i = 0; i < DATA_SIZE; i++)
        bench->host_data[i] = (uint8_t)g_rand_int(random);
    unsigned wrong = 0;
    for (const struct form *form = FORMS; form < FORMS + G_N_ELEMENTS(FORMS); form++) {
        for (unsigned i = 0; i < form->count && (model == CPU_686 || !(form->traits & LATER)); i++)
            wrong += !opcode_agrees(bench, form, form->opcode + i * form->stride);
    }
    cpu_free(bench->cpu);
    assert_int_equal(wrong, 0);
}

static void the_386_matches_the_host(G_GNUC_UNUSED void **state)
{
    check_model(CPU_386, true);
    check_model(CPU_386, false);
}

static void the_686_matches_the_host(G_GNUC_UNUSED void **state)
{
    check_model(CPU_686, true);
    check_model(CPU_686, false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_386_matches_the_host),
        cmocka_unit_test(the_686_matches_the_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
