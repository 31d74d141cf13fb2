/* INTR, NMI, single-stepping and HLT, none of which the hardware traces cover. */
#include "tests/cpu/rig.h"

enum { NOP = 0x90, STI = 0xFB, HLT = 0xF4, TRAP = 1, NMI = 2 };

static int set_up(void **state)
{
    *state = rig_new(CPU_8086, NULL);
    return 0;
}

static int tear_down(void **state)
{
    rig_free(*state);
    return 0;
}

static void assert_entered(const struct rig *rig, int vector, uint16_t return_ip)
{
    assert_int_equal(rig_handler(rig), vector);
    assert_int_equal(rig_stacked(rig, 0), return_ip);
    assert_int_equal(cpu_flags(rig->cpu) & (CPU_IF | CPU_TF), 0);
}

static void intr_waits_for_if_and_takes_intels_61_clocks(void **state)
{
    struct rig *rig = *state;
    RIG_LOAD(rig, NOP, NOP);
    cpu_set_intr(rig->cpu, true);
    rig_step(rig, 1);
    assert_int_equal(rig_handler(rig), -1);

    cpu_jump(rig->cpu, RIG_CS, RIG_IP);
    rig_fill_queue(rig);
    cpu_set_flags(rig->cpu, CPU_IF);
    assert_int_equal(rig_step(rig, 1), 61);
    assert_entered(rig, RIG_VECTOR, RIG_IP);
    assert_true(rig_stacked(rig, 2) & CPU_IF);
}

static void nmi_ignores_if_comes_first_and_takes_intels_50_clocks(void **state)
{
    struct rig *rig = *state;
    RIG_LOAD(rig, NOP, NOP);
    rig_fill_queue(rig);
    cpu_raise_nmi(rig->cpu);
    assert_int_equal(rig_step(rig, 1), 50);
    assert_entered(rig, NMI, RIG_IP);
    rig_step(rig, 2); /* it is an edge, so it does not come again */
    assert_int_equal(cpu_ip(rig->cpu), RIG_IP + 1);

    cpu_set_flags(rig->cpu, CPU_IF);
    cpu_set_intr(rig->cpu, true);
    cpu_raise_nmi(rig->cpu);
    rig_step(rig, 1);
    assert_entered(rig, NMI, RIG_IP + 1);
}

static void sti_and_segment_loads_hold_intr_off_for_one_instruction(void **state)
{
    struct rig *rig = *state;
    RIG_LOAD(rig, STI, 0x8E, 0xD8, NOP, NOP); /* STI; MOV DS,AX */
    cpu_set_intr(rig->cpu, true);
    rig_step(rig, 4);
    assert_entered(rig, RIG_VECTOR, RIG_IP + 4);
}

static void the_trap_follows_each_instruction_after_the_one_that_set_tf(void **state)
{
    struct rig *rig = *state;
    RIG_LOAD(rig, 0x50, 0x9D, NOP, 0x26, NOP); /* PUSH AX; POPF; NOP; ES: NOP */
    cpu_set_register(rig->cpu, CPU_AX, CPU_TF);
    rig_step(rig, 4);
    assert_entered(rig, TRAP, RIG_IP + 3);
    rig_step(rig, 3);
    assert_entered(rig, TRAP, RIG_IP + 5);
}

static void hlt_idles_until_an_interrupt(void **state)
{
    struct rig *rig = *state;
    RIG_LOAD(rig, STI, HLT, NOP);
    assert_int_equal(cpu_run(rig->cpu, 1000000), CPU_STOP_DEADLINE);
    assert_true(cpu_halted(rig->cpu));
    assert_int_equal(cpu_clock(rig->cpu), 1000000);
    assert_int_equal(cpu_instructions(rig->cpu), 2);
    cpu_set_intr(rig->cpu, true);
    rig_step(rig, 1);
    assert_entered(rig, RIG_VECTOR, RIG_IP + 2);
}

/* Interrupts REP ES: LODSB, and returns what the rest of the run leaves in CX. */
static uint16_t interrupt_two_prefixes(enum cpu_model model, uint16_t return_ip)
{
    struct rig *rig = rig_new(model, NULL);
    RIG_LOAD(rig, 0xF3, 0x26, 0xAC, HLT);
    cpu_set_flags(rig->cpu, CPU_IF);
    cpu_set_register(rig->cpu, CPU_CX, 1000);
    cpu_run(rig->cpu, 500);
    assert_true(cpu_repeating(rig->cpu));
    cpu_set_intr(rig->cpu, true);
    rig_step(rig, 1);
    assert_entered(rig, RIG_VECTOR, return_ip);
    cpu_run(rig->cpu, 100000);
    uint16_t left = rig_get(rig, CPU_CX);
    rig_free(rig);
    return left;
}

static void an_interrupted_rep_keeps_one_prefix_on_the_8086_only(void **state)
{
    (void)state;
    assert_in_range(interrupt_two_prefixes(CPU_8086, RIG_IP + 1), 900, 999);
    assert_int_equal(interrupt_two_prefixes(CPU_186, RIG_IP), 0);
    assert_int_equal(interrupt_two_prefixes(CPU_386, RIG_IP), 0);
}

static void a_pause_at_a_deadline_loses_no_prefix_and_no_clock(void **state)
{
    struct rig *rig = *state;
    uint64_t clocks[2];
    for (unsigned cut = 0; cut < 2; cut++) {
        RIG_LOAD(rig, 0xF3, 0x26, 0xAC);
        cpu_set_register(rig->cpu, CPU_CX, 1000);
        uint64_t start = cpu_clock(rig->cpu);
        do
            cpu_step(rig->cpu, cut ? cpu_clock(rig->cpu) + 37 : CPU_NEVER);
        while (cpu_repeating(rig->cpu));
        clocks[cut] = cpu_clock(rig->cpu) - start;
        assert_int_equal(rig_get(rig, CPU_CX), 0);
    }
    assert_int_equal(clocks[0], clocks[1]);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(intr_waits_for_if_and_takes_intels_61_clocks),
        TEST(nmi_ignores_if_comes_first_and_takes_intels_50_clocks),
        TEST(sti_and_segment_loads_hold_intr_off_for_one_instruction),
        TEST(the_trap_follows_each_instruction_after_the_one_that_set_tf),
        TEST(hlt_idles_until_an_interrupt),
        TEST(an_interrupted_rep_keeps_one_prefix_on_the_8086_only),
        TEST(a_pause_at_a_deadline_loses_no_prefix_and_no_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
