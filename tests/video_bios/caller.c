#include "tests/video_bios/caller.h"

const struct standard_mode standard_modes[STANDARD_MODES] = {
    {0x00, 360, 400, 40, 25, 0, 8},   {0x01, 360, 400, 40, 25, 0, 8},
    {0x02, 720, 400, 80, 25, 0, 8},   {0x03, 720, 400, 80, 25, 0, 8},
    {0x04, 320, 200, 40, 25, 4, 1},   {0x05, 320, 200, 40, 25, 4, 1},
    {0x06, 640, 200, 80, 25, 2, 1},   {0x07, 720, 400, 80, 25, 0, 8},
    {0x0D, 320, 200, 40, 25, 16, 8},  {0x0E, 640, 200, 80, 25, 16, 4},
    {0x0F, 640, 350, 80, 25, 16, 2},  {0x10, 640, 350, 80, 25, 16, 2},
    {0x11, 640, 480, 80, 30, 2, 1},   {0x12, 640, 480, 80, 30, 16, 1},
    {0x13, 320, 200, 40, 25, 256, 1},
};

static const uint8_t program[] = {0xCD, 0x10, 0xC3, 0x90}; /* int 10h, ret, and where it returns */

static void count_notice(void *context, const struct machine_notice *notice)
{
    struct caller *caller = context;
    caller->notices += notice->kind == MACHINE_NOTICE_MISSING_CALL;
}

int caller_setup(void **state)
{
    struct caller *caller = *state = g_new0(struct caller, 1);
    caller->machine = machine_new(&(struct machine_config){0});
    caller->vga = machine_vga(caller->machine);
    caller->hooks = (struct machine_hooks){.context = caller, .notice = count_notice};
    machine_add_hooks(caller->machine, &caller->hooks);
    bool loaded = machine_load(caller->machine, NULL, "call.com", program, sizeof program, NULL);
    caller->cs = cpu_segment(machine_cpu(caller->machine), CPU_CS);
    caller->ip = cpu_ip(machine_cpu(caller->machine));
    return !loaded;
}

int caller_teardown(void **state)
{
    struct caller *caller = *state;
    machine_free(caller->machine);
    g_free(caller);
    return 0;
}

enum machine_stop caller_enter(struct caller *caller, struct registers registers)
{
    struct cpu *cpu = machine_cpu(caller->machine);
    cpu_set_register(cpu, CPU_AX, registers.ax);
    cpu_set_register(cpu, CPU_BX, registers.bx);
    cpu_set_register(cpu, CPU_CX, registers.cx);
    cpu_set_register(cpu, CPU_DX, registers.dx);
    cpu_set_register(cpu, CPU_DI, registers.di);
    cpu_set_register(cpu, CPU_BP, registers.bp);
    cpu_set_segment(cpu, CPU_ES, BUFFER_SEGMENT);
    machine_call(
        caller->machine,
        &(struct machine_call){.cs = caller->cs, .ip = caller->ip, .return_ip = caller->ip + 3});
    struct machine_limits limits = {.seconds = machine_seconds(caller->machine) + 60};
    return machine_run(caller->machine, &limits);
}

struct registers caller_int10(struct caller *caller, struct registers registers)
{
    struct cpu *cpu = machine_cpu(caller->machine);
    uint32_t si = cpu_register(cpu, CPU_SI), sp = cpu_register(cpu, CPU_SP);
    assert_int_equal(caller_enter(caller, registers), MACHINE_STOP_RETURNED);
    assert_int_equal(cpu_register(cpu, CPU_SI), si);
    assert_int_equal(cpu_register(cpu, CPU_SP), sp);
    assert_int_equal(cpu_register(cpu, CPU_DI), registers.di);
    assert_int_equal(cpu_segment(cpu, CPU_DS), caller->cs);
    return (struct registers){cpu_register(cpu, CPU_AX), cpu_register(cpu, CPU_BX),
                              cpu_register(cpu, CPU_CX), cpu_register(cpu, CPU_DX),
                              cpu_register(cpu, CPU_DI), cpu_register(cpu, CPU_BP),
                              cpu_segment(cpu, CPU_ES)};
}

unsigned caller_pixel(const struct caller *caller, unsigned x, unsigned y)
{
    struct vga_pixel pixel;
    assert_true(vga_pixel(caller->vga, x, y, &pixel));
    return pixel.value;
}

unsigned caller_cell(const struct caller *caller, unsigned column, unsigned row)
{
    uint16_t cell;
    assert_true(vga_text_cell(caller->vga, column, row, &cell));
    return cell;
}
