#include "emu/tools/conform/pins.h"

enum { COLUMN_WIDTH = 38 };

static const enum cpu_segment SEGMENTS[MOO_NO_SEGMENT] = {CPU_ES, CPU_SS, CPU_CS, CPU_DS};

/* The 8288 bus controller's commands. */
static uint8_t strobes(const struct bus_clock *clock, enum cpu_bus_status read,
                       enum cpu_bus_status write)
{
    if (clock->state == BUS_TI || clock->state == BUS_T1 || clock->state == BUS_T4)
        return 0;
    enum cpu_bus_status status = clock->cycle.status;
    if ((status == CPU_BUS_CODE ? CPU_BUS_READ : status) == read)
        return MOO_READ;
    return status == write ? MOO_EARLY_WRITE | (clock->state == BUS_T2 ? 0 : MOO_WRITE) : 0;
}

static enum moo_segment segment_status(const struct bus_clock *clock)
{
    for (unsigned i = 0; clock->state > BUS_T1 && i < MOO_NO_SEGMENT; i++) {
        if (SEGMENTS[i] == clock->cycle.segment)
            return i;
    }
    return MOO_NO_SEGMENT;
}

/* The trace starts a clock after the first opcode is read, and shows the queue a clock late. */
void pins_record(struct bus_clocks *bus, GArray *seen)
{
    struct bus_clock before, clock;
    g_array_set_size(seen, 0);
    if (!bus_clocks_next(bus, &before))
        return;
    for (; bus_clocks_next(bus, &clock); before = clock) {
        struct moo_clock pins = {
            .address_latch = clock.state == BUS_T1,
            .bus = clock.cycle.address,
            .data = clock.cycle.data,
            .high_enabled = clock.cycle.high_enabled,
            .memory_strobes = strobes(&clock, CPU_BUS_READ, CPU_BUS_WRITE),
            .port_strobes = strobes(&clock, CPU_BUS_PORT_READ, CPU_BUS_PORT_WRITE),
            .segment = segment_status(&clock),
            .status = clock.status,
            .state = clock.state,
            .queue = before.queue,
            .queue_byte = before.queue_byte,
        };
        g_array_append_val(seen, pins);
    }
}

static bool takes_byte(const struct moo_clock *clock)
{
    return clock->queue == CPU_QUEUE_FIRST || clock->queue == CPU_QUEUE_SUBSEQUENT;
}

/* The address is on the bus only in T1, and the data in T3 on the lanes that T1 chose. The core's
 * record keeps that choice through the cycle. */
static const char *differing_signal(const struct moo_clock *chip, const struct moo_clock *core)
{
    if (chip->state != core->state || chip->address_latch != core->address_latch)
        return "T-state";
    if (chip->status != core->status)
        return "bus status";
    if (chip->state == BUS_T1 && chip->bus != core->bus)
        return "address";
    if (chip->state == BUS_T1 && chip->high_enabled != core->high_enabled)
        return "BHE line";
    if (chip->segment != core->segment)
        return "segment status";
    if (chip->memory_strobes != core->memory_strobes || chip->port_strobes != core->port_strobes)
        return "bus command";
    if (chip->state == BUS_T3 &&
        (chip->data ^ core->data) & bus_lanes(core->bus, core->high_enabled))
        return "data";
    if (chip->queue != core->queue)
        return "queue operation";
    return takes_byte(chip) && chip->queue_byte != core->queue_byte ? "queue byte" : NULL;
}

static void append_clock(GString *line, const struct moo_clock *clock)
{
    char value[sizeof "FFFFFFFF BHE"] = "";
    if (clock->state == BUS_T1)
        g_snprintf(value, sizeof value, "%05X%s", clock->bus, clock->high_enabled ? " BHE" : "");
    else if (clock->state == BUS_T3)
        g_snprintf(value, sizeof value, "%04X", clock->data);
    g_string_append_printf(
        line, "%s %-4s %-2s %-9s %s", bus_t_state_names[clock->state],
        clock->status == CPU_BUS_PASSIVE ? "" : bus_status_names[clock->status],
        clock->segment == MOO_NO_SEGMENT ? "" : bus_segment_names[SEGMENTS[clock->segment]], value,
        bus_queue_names[clock->queue]);
    if (takes_byte(clock))
        g_string_append_printf(line, " %02X", clock->queue_byte);
}

static char *table_row(struct moo_list trace, const GArray *seen, uint32_t number, bool marked)
{
    g_autoptr(GString) chip = g_string_new(NULL);
    g_autoptr(GString) core = g_string_new(NULL);
    if (number < trace.count) {
        struct moo_clock clock = moo_clock(trace, number);
        append_clock(chip, &clock);
    }
    if (number < seen->len)
        append_clock(core, &g_array_index(seen, struct moo_clock, number));
    return g_strchomp(g_strdup_printf("%c %5u  %-*s%s", marked ? '>' : ' ', number, COLUMN_WIDTH,
                                      chip->str, core->str));
}

int64_t pins_compare(struct moo_list trace, const GArray *seen, uint32_t context, GPtrArray *lines)
{
    const char *signal = NULL;
    uint32_t first = 0, length = MAX(trace.count, seen->len);
    for (; first < MIN(trace.count, seen->len); first++) {
        struct moo_clock clock = moo_clock(trace, first);
        signal = differing_signal(&clock, &g_array_index(seen, struct moo_clock, first));
        if (signal)
            break;
    }
    if (first == length)
        return -1;
    g_ptr_array_add(lines, g_strdup_printf("clock %u is the first that differs: %s", first,
                                           signal ? signal : "one trace has ended"));
    g_ptr_array_add(lines, g_strdup_printf("  clock  %-*s%s", COLUMN_WIDTH, "hardware", "emu13"));
    uint32_t last = first + MIN(context, length - 1 - first);
    for (uint32_t i = first - MIN(context, first); i <= last; i++)
        g_ptr_array_add(lines, table_row(trace, seen, i, i == first));
    return first;
}
