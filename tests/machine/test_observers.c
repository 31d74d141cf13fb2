/* Several observers of one machine, each with its own marks. */
#include "tests/support/guest.h"

static const char program[] = "cli\n mov cx, 40\n again: inc byte [one]\n mov al, [two]\n"
                              "middle: loop again\n jmp done\n one: db 0\n two: db 0\n done:";

struct observer {
    struct machine_hooks hooks;
    uint64_t clocks;
    unsigned reads, writes;
};

static void count_steps(void *context, const struct cpu_step *steps, size_t count, uint64_t start)
{
    (void)start;
    for (size_t i = 0; i < count; i++)
        ((struct observer *)context)->clocks += steps[i].clocks;
}

static void count_access(void *context, const struct machine_access *access)
{
    struct observer *observer = context;
    ++*(access->write ? &observer->writes : &observer->reads);
}

static void attach(struct guest *guest, struct observer *observer)
{
    *observer = (struct observer){
        .hooks = {.context = observer, .steps = count_steps, .watched = count_access}};
    machine_add_hooks(guest->machine, &observer->hooks);
}

static void any_number_see_every_step(void **state)
{
    (void)state;
    g_autoptr(guest_t) guest = guest_on(MACHINE_8086, program);
    struct observer observers[20];
    for (size_t i = 0; i < G_N_ELEMENTS(observers); i++)
        attach(guest, &observers[i]);
    machine_remove_hooks(guest->machine, &observers[0].hooks);
    guest_finish(guest);
    assert_int_equal(observers[0].clocks, 0);
    for (size_t i = 1; i < G_N_ELEMENTS(observers); i++)
        assert_int_equal(observers[i].clocks, machine_clocks(guest->machine));
}

static void each_hears_only_of_its_own_watches(void **state)
{
    (void)state;
    g_autoptr(guest_t) guest = guest_on(MACHINE_8086, program);
    struct observer writer, reader, leaver;
    attach(guest, &writer);
    attach(guest, &leaver);
    attach(guest, &reader);
    uint32_t one = guest_address(guest, "one");
    machine_mark(guest->machine, &writer.hooks, one, 1, MACHINE_WATCH_WRITE);
    machine_mark(guest->machine, &reader.hooks, one, 2, MACHINE_WATCH_READ);
    machine_mark(guest->machine, &leaver.hooks, 0, CPU_ADDRESS_SPACE, MACHINE_WATCH_WRITE);
    machine_remove_hooks(guest->machine, &leaver.hooks);
    guest_finish(guest);
    assert_int_equal(writer.writes, 40);
    assert_int_equal(reader.reads, 80);
    assert_int_equal(writer.reads + reader.writes + leaver.writes, 0);
}

static void a_breakpoint_lasts_while_it_has_an_owner(void **state)
{
    (void)state;
    g_autoptr(guest_t) guest = guest_on(MACHINE_8086, program);
    struct observer first, second;
    attach(guest, &first);
    attach(guest, &second);
    uint32_t middle = guest_address(guest, "middle");
    machine_mark(guest->machine, &first.hooks, middle, 1, MACHINE_BREAK);
    machine_mark(guest->machine, &second.hooks, middle, 1, MACHINE_BREAK);
    assert_int_equal(guest_run(guest), MACHINE_STOP_BREAKPOINT);
    machine_remove_hooks(guest->machine, &first.hooks);
    assert_int_equal(guest_run(guest), MACHINE_STOP_BREAKPOINT);
    assert_int_equal(cpu_register(guest->cpu, CPU_CX), 39);
    machine_unmark(guest->machine, &second.hooks, middle, 1);
    guest_finish(guest);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_see_every_step),
        cmocka_unit_test(each_hears_only_of_its_own_watches),
        cmocka_unit_test(a_breakpoint_lasts_while_it_has_an_owner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
