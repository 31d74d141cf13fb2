#include "tests/cpu/rig.h"

#include <stdlib.h>
#include <string.h>

enum { IRET = 0xCF, HANDLER_SIZE = 16, FAST_BIT_CLOCKS = 64, SLOW_BIT_CLOCKS = 8192 };

static void note(struct rig *rig, uint64_t value)
{
    rig->log = (rig->log ^ rig->log >> 29 ^ value) * UINT64_C(0x9E3779B97F4A7C15) + 1;
}

/* Only the lower half of the video window asks for exact times. */
static void note_access(struct rig *rig, uint32_t where, uint8_t value, uint64_t time)
{
    note(rig, (uint64_t)cpu_instruction_address(rig->cpu) << 32 | where << 8 | value);
    if (where < RIG_VIDEO + RIG_VIDEO_SIZE / 2)
        note(rig, rig->last_time = time);
}

static uint8_t peek(void *context, uint32_t address)
{
    return ((struct rig *)context)->memory[address];
}

static uint8_t read_memory(void *context, uint32_t address, uint64_t time)
{
    note_access(context, address, 0, time);
    return peek(context, address);
}

static void write_memory(void *context, uint32_t address, uint8_t value, uint64_t time)
{
    struct rig *rig = context;
    note_access(rig, address, value, time);
    rig->memory[address] = value;
}

static uint8_t port_in(void *context, uint16_t port, uint64_t time)
{
    struct rig *rig = context;
    if (port == RIG_PORT_STATUS) {
        rig->status_reads++;
        return (time / FAST_BIT_CLOCKS & 1) | (time / SLOW_BIT_CLOCKS & 1) << 3;
    }
    note_access(rig, port, 0, time);
    rig->last_port = port;
    return port + 1;
}

static uint64_t port_steady_until(void *context, uint16_t port, uint8_t mask, uint64_t time)
{
    (void)context;
    uint64_t period = mask & 1 ? FAST_BIT_CLOCKS : SLOW_BIT_CLOCKS;
    return port == RIG_PORT_STATUS ? (time / period + 1) * period : time;
}

static void port_out(void *context, uint16_t port, uint8_t value, uint64_t time)
{
    struct rig *rig = context;
    note_access(rig, port, value, time);
    rig->last_port = port;
    rig->last_value = value;
    if (port == RIG_PORT_INTR)
        cpu_set_intr(rig->cpu, value & 1);
}

static uint8_t acknowledge(void *context, uint64_t time)
{
    struct rig *rig = context;
    note(rig, time);
    cpu_set_intr(rig->cpu, false);
    return RIG_VECTOR;
}

static void watched(void *context, uint32_t address, uint8_t value, bool write)
{
    struct rig *rig = context;
    note(rig, address << 9 | value << 1 | write);
    rig->watched++;
    cpu_stop(rig->cpu);
}

static void map(struct rig *rig)
{
    struct cpu_mapping ram = {.read = rig->memory, .write = rig->memory};
    struct cpu_mapping video = {.region = CPU_REGION_VIDEO};
    cpu_map(rig->cpu, 0, CPU_ADDRESS_SPACE, &ram);
    cpu_map(rig->cpu, RIG_VIDEO, RIG_VIDEO_SIZE / 2, &video);
    video.timeless = true;
    cpu_map(rig->cpu, RIG_VIDEO + RIG_VIDEO_SIZE / 2, RIG_VIDEO_SIZE / 4, &video);
    uint32_t last_quarter = RIG_VIDEO + RIG_VIDEO_SIZE / 4 * 3;
    video.read = video.write = rig->memory + last_quarter;
    cpu_map(rig->cpu, last_quarter, RIG_VIDEO_SIZE / 4, &video);
}

struct rig *rig_new(enum cpu_model model, const struct cpu_config *timing)
{
    struct rig *rig = calloc(1, sizeof *rig);
    struct cpu_config config = timing ? *timing : (struct cpu_config){0};
    struct cpu_hooks hooks = {.context = rig,
                              .read = read_memory,
                              .write = write_memory,
                              .peek = peek,
                              .port_in = port_in,
                              .port_out = port_out,
                              .port_steady_until = port_steady_until,
                              .acknowledge = acknowledge,
                              .watched = watched};
    config.model = model;
    rig->memory = calloc(CPU_ADDRESS_SPACE, 1);
    rig->cpu = cpu_new(&config, &hooks);
    map(rig);
    for (unsigned vector = 0; vector < 256; vector++) {
        unsigned ip = vector * HANDLER_SIZE;
        uint8_t pointer[] = {ip, ip >> 8, RIG_HANDLER_CS & 0xFF, RIG_HANDLER_CS >> 8};
        memcpy(rig->memory + vector * sizeof pointer, pointer, sizeof pointer);
        rig->memory[(RIG_HANDLER_CS << 4) + ip] = IRET;
    }
    for (unsigned segment = CPU_ES; segment <= CPU_DS; segment++)
        cpu_set_segment(rig->cpu, segment, RIG_CS);
    cpu_set_register(rig->cpu, CPU_SP, RIG_SP);
    return rig;
}

void rig_free(struct rig *rig)
{
    cpu_free(rig->cpu);
    free(rig->memory);
    free(rig);
}

void rig_load(struct rig *rig, const uint8_t *bytes, size_t size)
{
    memcpy(rig->memory + RIG_CODE, bytes, size);
    cpu_memory_changed(rig->cpu, RIG_CODE, size);
    cpu_jump(rig->cpu, RIG_CS, RIG_IP);
}

void rig_fill_queue(struct rig *rig)
{
    size_t size = cpu_config(rig->cpu)->model == CPU_8088 ? 4 : CPU_QUEUE_SIZE;
    cpu_load_queue(rig->cpu, rig->memory + RIG_CODE, size);
}

uint64_t rig_step(struct rig *rig, unsigned count)
{
    uint64_t start = cpu_clock(rig->cpu);
    while (count--)
        assert_int_equal(cpu_step(rig->cpu, CPU_NEVER), CPU_STOP_DEADLINE);
    return cpu_clock(rig->cpu) - start;
}

uint16_t rig_word(const struct rig *rig, uint32_t address)
{
    return rig->memory[address] | rig->memory[address + 1] << 8;
}

uint16_t rig_get(const struct rig *rig, enum cpu_register which)
{
    return cpu_register(rig->cpu, which);
}

uint16_t rig_stacked(const struct rig *rig, unsigned depth)
{
    return rig_word(rig, (cpu_segment(rig->cpu, CPU_SS) << 4) + rig_get(rig, CPU_SP) + 2 * depth);
}

int rig_handler(const struct rig *rig)
{
    return cpu_segment(rig->cpu, CPU_CS) == RIG_HANDLER_CS ? cpu_ip(rig->cpu) / HANDLER_SIZE : -1;
}

uint32_t rig_random(uint64_t *seed, uint32_t limit)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(*seed >> 32) % limit;
}

int rig_state_difference(const struct cpu_state *a, const struct cpu_state *b)
{
    const uint8_t *first = (const uint8_t *)a, *second = (const uint8_t *)b;
    if (memcmp(first, second, sizeof *a) == 0)
        return -1;
    int at = 0;
    while (first[at] == second[at])
        at++;
    return at;
}
