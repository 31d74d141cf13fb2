/* Instructions and ports: what neither suite of hardware tests covers. */
#include <string.h>

#include "tests/cpu/rig.h"

enum { DATA = 0x2000 };

static void movsw_copies_words_in_the_clocks_of_movsb(void **state)
{
    (void)state;
    /* Intel's table has 18 clocks, and 4 more for each word at an odd address. */
    static const struct {
        uint16_t si, di;
        unsigned clocks;
    } cases[] = {{DATA, DATA + 16, 18}, {DATA + 1, DATA + 16, 22}, {DATA + 1, DATA + 17, 26}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        struct rig *rig = rig_new(CPU_8086, NULL);
        RIG_LOAD(rig, 0xA5);
        rig_fill_queue(rig);
        memcpy(rig->memory + RIG_BASE + cases[i].si, (uint8_t[]){0x34, 0x12}, 2);
        cpu_set_register(rig->cpu, CPU_SI, cases[i].si);
        cpu_set_register(rig->cpu, CPU_DI, cases[i].di);
        assert_int_equal(rig_step(rig, 1), cases[i].clocks);
        assert_int_equal(rig_word(rig, RIG_BASE + cases[i].di), 0x1234);
        assert_int_equal(rig_get(rig, CPU_SI), cases[i].si + 2);
        assert_int_equal(rig_get(rig, CPU_DI), cases[i].di + 2);
        rig_free(rig);
    }
}

static void rep_movsw_takes_17_clocks_a_word(void **state)
{
    (void)state;
    uint64_t clocks[2];
    for (unsigned i = 0; i < 2; i++) {
        struct rig *rig = rig_new(CPU_8086, NULL);
        RIG_LOAD(rig, 0xF3, 0xA5);
        cpu_set_segment(rig->cpu, CPU_ES, 0x4000);
        cpu_set_register(rig->cpu, CPU_CX, 10 + 1000 * i);
        clocks[i] = rig_step(rig, 1);
        assert_int_equal(rig_get(rig, CPU_CX), 0);
        assert_int_equal(cpu_instructions(rig->cpu), 1);
        rig_free(rig);
    }
    assert_int_equal(clocks[1] - clocks[0], 17 * 1000);
}

static void loop_falls_through_when_cx_reaches_zero(void **state)
{
    (void)state;
    struct rig *rig = rig_new(CPU_8086, NULL);
    RIG_LOAD(rig, 0xE2, 0xFE);
    rig_fill_queue(rig);
    cpu_set_register(rig->cpu, CPU_CX, 1);
    assert_int_equal(rig_step(rig, 1), 6);
    assert_int_equal(cpu_ip(rig->cpu), RIG_IP + 2);

    RIG_LOAD(rig, 0xE2, 0xFE);
    rig_step(rig, 1);
    assert_int_equal(rig_get(rig, CPU_CX), 0xFFFF);
    assert_int_equal(cpu_ip(rig->cpu), RIG_IP);
    rig_free(rig);
}

static uint64_t clocks_of(enum cpu_model model, struct cpu_config config, uint8_t opcode,
                          uint16_t address)
{
    struct rig *rig = rig_new(model, &config);
    RIG_LOAD(rig, opcode);
    rig_fill_queue(rig);
    cpu_set_segment(rig->cpu, CPU_ES, RIG_VIDEO >> 4);
    cpu_set_register(rig->cpu, CPU_DI, address);
    cpu_set_register(rig->cpu, CPU_DX, address);
    uint64_t clocks = rig_step(rig, 1);
    rig_free(rig);
    return clocks;
}

static void waits_and_narrow_devices_stretch_bus_cycles(void **state)
{
    (void)state;
    enum { STOSB = 0xAA, STOSW = 0xAB, IN_AL = 0xEC, IN_AX = 0xED, OUT_AX = 0xEF };
    struct cpu_config none = {0}, wide = {.timing = {{0}, {5, false}, {3, false}}};
    struct cpu_config narrow = {.timing = {{0}, {5, true}, {3, true}}};
    assert_int_equal(clocks_of(CPU_8086, none, STOSW, 0), 11);
    assert_int_equal(clocks_of(CPU_8086, wide, STOSB, 0), 11 + 5);
    assert_int_equal(clocks_of(CPU_8086, wide, STOSW, 0), 11 + 5);
    assert_int_equal(clocks_of(CPU_8086, wide, STOSW, 1), 11 + 5 + 4 + 5);
    assert_int_equal(clocks_of(CPU_8086, narrow, STOSW, 0), 11 + 5 + 4 + 5);
    assert_int_equal(clocks_of(CPU_8086, narrow, STOSW, 1), 11 + 5 + 4 + 5);
    assert_int_equal(clocks_of(CPU_8088, none, STOSW, 0), clocks_of(CPU_8088, none, STOSB, 0) + 4);
    assert_int_equal(clocks_of(CPU_8086, none, IN_AL, 0), 8);
    assert_int_equal(clocks_of(CPU_8086, wide, IN_AL, 0), 8 + 3);
    assert_int_equal(clocks_of(CPU_8086, narrow, IN_AX, 0), 8 + 3 + 4 + 3);
    assert_int_equal(clocks_of(CPU_686, narrow, STOSW, 0), 1);
    assert_int_equal(clocks_of(CPU_686, narrow, IN_AX, 0), 1);
    assert_int_equal(clocks_of(CPU_686, narrow, OUT_AX, 0), 1 + 3 + 3);
}

static void ports_get_bytes_in_order_at_t3(void **state)
{
    (void)state;
    struct rig *rig = rig_new(CPU_8086, NULL);
    RIG_LOAD(rig, 0xEF, 0xED); /* OUT DX,AX; IN AX,DX */
    rig_fill_queue(rig);
    cpu_set_register(rig->cpu, CPU_DX, 0x3C4);
    cpu_set_register(rig->cpu, CPU_AX, 0x0F02);
    uint64_t clocks = rig_step(rig, 1);
    assert_int_equal(rig->last_port, 0x3C5);
    assert_int_equal(rig->last_value, 0x0F);
    assert_int_equal(rig->last_time, clocks); /* the next instruction starts in T3 of a write */
    rig_step(rig, 1);
    assert_int_equal(rig_get(rig, CPU_AX), 0xC6C5);
    rig_free(rig);
}

/* MOV BYTE [CS:target],INC_AX, then NOPs, of which the target is one. */
static bool patch_is_seen(enum cpu_model model, unsigned distance)
{
    enum { LENGTH = 6, NOPS = 8 };
    uint16_t target = RIG_IP + LENGTH + distance;
    struct rig *rig = rig_new(model, NULL);
    memset(rig->memory + RIG_CODE + LENGTH, 0x90, NOPS);
    RIG_LOAD(rig, 0x2E, 0xC6, 0x06, target, target >> 8, 0x40);
    rig_fill_queue(rig);
    rig_step(rig, 1 + NOPS);
    bool seen = rig_get(rig, CPU_AX) == 1;
    assert_int_equal(rig->memory[RIG_BASE + target], 0x40);
    rig_free(rig);
    return seen;
}

static void the_queue_keeps_bytes_that_were_overwritten(void **state)
{
    (void)state;
    assert_false(patch_is_seen(CPU_8086, 0));
    assert_false(patch_is_seen(CPU_8086, 3));
    assert_true(patch_is_seen(CPU_8086, 6));
    assert_false(patch_is_seen(CPU_8088, 0));
    assert_true(patch_is_seen(CPU_8088, 4));
    assert_true(patch_is_seen(CPU_686, 0));
}

static void a_rep_that_overwrites_itself_runs_to_its_end(void **state)
{
    (void)state;
    struct rig *rig = rig_new(CPU_8086, NULL);
    RIG_LOAD(rig, 0xF3, 0xAA);
    cpu_set_register(rig->cpu, CPU_AX, 0x90);
    cpu_set_register(rig->cpu, CPU_DI, RIG_IP - 100);
    cpu_set_register(rig->cpu, CPU_CX, 1000);
    while (rig_get(rig, CPU_CX) && cpu_clock(rig->cpu) < 20000)
        cpu_run(rig->cpu, cpu_clock(rig->cpu) + 500);
    assert_int_equal(rig_get(rig, CPU_DI), RIG_IP + 900);
    rig_free(rig);
}

static void a_word_at_the_end_of_a_segment(void **state)
{
    (void)state;
    static const struct {
        enum cpu_model model;
        uint16_t ax;
        int handler;
    } cases[] = {{CPU_8086, 0x2211, -1}, {CPU_186, 0x3311, -1}, {CPU_386, 0, 13}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        struct rig *rig = rig_new(cases[i].model, &(struct cpu_config){.segment_limits = true});
        rig->memory[RIG_BASE + 0xFFFF] = 0x11;
        rig->memory[RIG_BASE] = 0x22;
        rig->memory[RIG_BASE + 0x10000] = 0x33;
        RIG_LOAD(rig, 0xA1, 0xFF, 0xFF);
        rig_step(rig, 1);
        assert_int_equal(rig_get(rig, CPU_AX), cases[i].ax);
        assert_int_equal(rig_handler(rig), cases[i].handler);
        rig_free(rig);
    }
}

static void a_far_call_that_faults_can_be_restarted(void **state)
{
    (void)state;
    struct rig *rig = rig_new(CPU_386, &(struct cpu_config){.segment_limits = true});
    RIG_LOAD(rig, 0x66, 0x9A, 0, 0, 0, 0, 0x00, 0x50); /* the second push crosses offset FFFFh */
    cpu_set_register(rig->cpu, CPU_SP, 6);
    rig_step(rig, 1);
    assert_int_equal(rig_handler(rig), 12);
    assert_int_equal(rig_get(rig, CPU_SP), 0);
    assert_int_equal(rig_stacked(rig, 0), RIG_IP);
    assert_int_equal(rig_stacked(rig, 1), RIG_CS);
    rig_free(rig);
}

static void pop_cs_runs_on_through_the_queue(void **state)
{
    (void)state;
    struct rig *rig = rig_new(CPU_8086, NULL);
    memset(rig->memory + 0x50000 + RIG_IP, 0x43, 16); /* INC BX */
    memcpy(rig->memory + RIG_BASE + RIG_SP, (uint8_t[]){0x00, 0x50}, 2);
    RIG_LOAD(rig, 0x0F, 0x40, 0x40, 0x40, 0x40, 0x40, 0x40, 0x40); /* POP CS; INC AX... */
    rig_fill_queue(rig);
    rig_step(rig, 1 + 8);
    assert_int_equal(cpu_segment(rig->cpu, CPU_CS), 0x5000);
    assert_int_equal(rig_get(rig, CPU_AX), 5);
    assert_int_equal(rig_get(rig, CPU_BX), 3);
    rig_free(rig);
}

static void any_number_of_prefixes_is_one_instruction(void **state)
{
    (void)state;
    uint8_t code[42] = {0x26, 0xF3}; /* ES: REP, LOCK many times, LODSB */
    memset(code + 2, 0xF0, sizeof code - 3);
    code[sizeof code - 1] = 0xAC;
    struct rig *rig = rig_new(CPU_8086, NULL);
    rig_load(rig, code, sizeof code);
    rig->memory[0x30002] = 77;
    cpu_set_segment(rig->cpu, CPU_ES, 0x3000);
    cpu_set_register(rig->cpu, CPU_CX, 3);
    cpu_set_breakpoint(rig->cpu, RIG_CODE + sizeof code, true);
    assert_int_equal(cpu_run(rig->cpu, 1000), CPU_STOP_BREAKPOINT);
    assert_int_equal(rig_get(rig, CPU_AX), 77);
    assert_int_equal(cpu_instructions(rig->cpu), 1);
    rig_free(rig);
}

static void enter_builds_nested_frames(void **state)
{
    (void)state;
    struct rig *rig = rig_new(CPU_186, NULL);
    RIG_LOAD(rig, 0xC8, 10, 0, 2, 0xC9); /* ENTER 10,2; LEAVE */
    memcpy(rig->memory + RIG_BASE + DATA - 2, (uint8_t[]){0xCD, 0xAB}, 2);
    cpu_set_register(rig->cpu, CPU_BP, DATA);
    rig_step(rig, 1);
    assert_int_equal(rig_get(rig, CPU_BP), RIG_SP - 2);
    assert_int_equal(rig_get(rig, CPU_SP), RIG_SP - 6 - 10);
    assert_int_equal(rig_stacked(rig, 5), RIG_SP - 2);
    assert_int_equal(rig_stacked(rig, 6), 0xABCD);
    assert_int_equal(rig_stacked(rig, 7), DATA);
    rig_step(rig, 1);
    assert_int_equal(rig_get(rig, CPU_BP), DATA);
    assert_int_equal(rig_get(rig, CPU_SP), RIG_SP);
    rig_free(rig);
}

/* Each from a full queue, against the 80186's data sheet. */
static void the_186_takes_its_data_sheet_clocks(void **state)
{
    (void)state;
    static const struct {
        uint8_t code[4];
        unsigned least, most;
    } cases[] = {
        {{0xC1, 0xE0, 6}, 11, 11}, /* SHL AX,6 */
        {{0x6A, 1}, 10, 10},       /* PUSH 1 */
        {{0x6B, 0xC0, 3}, 22, 25}, /* IMUL AX,AX,3 */
        {{0xC8, 4, 0, 0}, 15, 15}, /* ENTER 4,0 */
        {{0xC9}, 8, 8},            /* LEAVE */
        {{0x62, 0x07}, 33, 35},    /* BOUND AX,[BX] */
        {{0x6E}, 14, 14},          /* OUTSB */
        {{0x60}, 36, 36},          /* PUSHA */
        {{0x61}, 51, 51},          /* POPA */
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        struct rig *rig = rig_new(CPU_186, NULL);
        rig_load(rig, cases[i].code, sizeof cases[i].code);
        rig_fill_queue(rig);
        assert_in_range(rig_step(rig, 1), cases[i].least, cases[i].most);
        rig_free(rig);
    }
}

static void later_opcodes_stop_the_run_before_them(void **state)
{
    (void)state;
    static const struct {
        uint8_t code[4];
        enum cpu_model needed;
    } cases[] = {
        {{0xC1, 0xE0, 6}, CPU_186}, {{0xF3, 0x6E}, CPU_186},       {{0x66, 0x40}, CPU_386},
        {{0x8E, 0xE0}, CPU_386},    {{0xD9, 0xE8}, CPU_386},       {{0x0F, 0xB6, 0xC0}, CPU_386},
        {{0x0F, 0x31}, CPU_686},    {{0x66, 0x0F, 0xC8}, CPU_686}, {{0xDB, 0xF1}, CPU_686},
    };
    struct rig *rig = rig_new(CPU_8086, &(struct cpu_config){.stop_at_later = true});
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        rig_load(rig, cases[i].code, sizeof cases[i].code);
        assert_int_equal(cpu_run(rig->cpu, 1000), CPU_STOP_LATER);
        assert_int_equal(cpu_ip(rig->cpu), RIG_IP);
        assert_int_equal(cpu_needed_model(rig->cpu), cases[i].needed);
    }
    rig_free(rig);
}

static void missing_features_are_named(void **state)
{
    (void)state;
    static const struct {
        uint8_t code[4];
        const char *feature;
    } cases[] = {{{0x0F, 0x22, 0xC0}, "protected mode"},
                 {{0x0F, 0x01, 0xF0}, "protected mode"},
                 {{0x0F, 0x77}, "MMX"},
                 {{0x0F, 0x58, 0xC1}, "SSE"}};
    struct rig *rig = rig_new(CPU_686, NULL);
    cpu_set_register(rig->cpu, CPU_AX, 1);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        rig_load(rig, cases[i].code, sizeof cases[i].code);
        assert_int_equal(cpu_run(rig->cpu, 1000), CPU_STOP_UNSUPPORTED);
        assert_int_equal(cpu_ip(rig->cpu), RIG_IP);
        assert_string_equal(cpu_missing_feature(rig->cpu), cases[i].feature);
    }
    rig_free(rig);
}

static void a_poll_is_skipped_to_the_clock_where_it_ends(void **state)
{
    (void)state;
    struct rig *rigs[2];
    for (unsigned exact = 0; exact < 2; exact++) {
        struct rig *rig = rigs[exact] = rig_new(CPU_686, &(struct cpu_config){.exact_only = exact});
        RIG_LOAD(rig, 0xE4, RIG_PORT_STATUS, 0xA8, 8, 0x74, 0xFA); /* IN; TEST AL,8; JZ */
        cpu_set_breakpoint(rig->cpu, RIG_CODE + 6, true);
        assert_int_equal(cpu_run(rig->cpu, 100000), CPU_STOP_BREAKPOINT);
    }
    assert_int_equal(cpu_clock(rigs[0]->cpu), cpu_clock(rigs[1]->cpu));
    assert_int_equal(cpu_instructions(rigs[0]->cpu), cpu_instructions(rigs[1]->cpu));
    assert_true(rigs[0]->status_reads < rigs[1]->status_reads * 3 / 4);
    rig_free(rigs[0]);
    rig_free(rigs[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(movsw_copies_words_in_the_clocks_of_movsb),
        cmocka_unit_test(rep_movsw_takes_17_clocks_a_word),
        cmocka_unit_test(loop_falls_through_when_cx_reaches_zero),
        cmocka_unit_test(waits_and_narrow_devices_stretch_bus_cycles),
        cmocka_unit_test(ports_get_bytes_in_order_at_t3),
        cmocka_unit_test(the_queue_keeps_bytes_that_were_overwritten),
        cmocka_unit_test(a_rep_that_overwrites_itself_runs_to_its_end),
        cmocka_unit_test(a_word_at_the_end_of_a_segment),
        cmocka_unit_test(a_far_call_that_faults_can_be_restarted),
        cmocka_unit_test(pop_cs_runs_on_through_the_queue),
        cmocka_unit_test(any_number_of_prefixes_is_one_instruction),
        cmocka_unit_test(enter_builds_nested_frames),
        cmocka_unit_test(the_186_takes_its_data_sheet_clocks),
        cmocka_unit_test(later_opcodes_stop_the_run_before_them),
        cmocka_unit_test(missing_features_are_named),
        cmocka_unit_test(a_poll_is_skipped_to_the_clock_where_it_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
