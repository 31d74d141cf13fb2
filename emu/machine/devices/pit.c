#include "emu/machine/devices/pit.h"

#include "emu/machine/devices/bcd.h"
#include "emu/machine/devices/timebase.h"

enum mode { TERMINAL_COUNT, ONE_SHOT, RATE, SQUARE_WAVE, SOFTWARE_STROBE, HARDWARE_STROBE };

enum {
    BCD_MODULUS = 10000,
    CONTROL_BCD = 0x01,
    CONTROL_LOW = 0x10,
    CONTROL_HIGH = 0x20,
    CONTROL_BOTH = CONTROL_LOW | CONTROL_HIGH,
    CONTROL_BITS = 0x3F,
    SELECT_SHIFT = 6,
    READ_BACK_FIRST = 0x02,
    READ_BACK_NO_STATUS = 0x10,
    READ_BACK_NO_COUNT = 0x20,
    STATUS_NULL_COUNT = 0x40,
    STATUS_OUT = 0x80,
};

static enum mode mode_of(const struct pit_counter *counter)
{
    unsigned mode = counter->control >> 1 & 7;
    return mode > HARDWARE_STROBE ? mode - 4 : mode; /* 6 and 7 are 2 and 3 */
}

static bool periodic(const struct pit_counter *counter)
{
    return mode_of(counter) == RATE || mode_of(counter) == SQUARE_WAVE;
}

static bool gate_triggered(const struct pit_counter *counter)
{
    return mode_of(counter) == ONE_SHOT || mode_of(counter) == HARDWARE_STROBE;
}

static bool counting(const struct pit_counter *counter)
{
    return counter->loaded && (counter->gate || gate_triggered(counter));
}

static uint32_t modulus(const struct pit_counter *counter)
{
    return counter->control & CONTROL_BCD ? BCD_MODULUS : 0x10000;
}

static uint32_t high_half(const struct pit_counter *counter)
{
    return (counter->count + 1) / 2;
}

static void load(struct pit_counter *counter)
{
    uint32_t count = counter->written;
    if (counter->control & CONTROL_BCD)
        count = bcd_decode(count);
    counter->count = count ? count : modulus(counter);
    counter->elapsed = 0;
    counter->loaded = true;
    counter->loading = counter->null_count = false;
}

/* A new count takes over at the end of a period, or of either half of a square wave. */
static void count_periods(struct pit_counter *counter, uint64_t ticks)
{
    bool first_half = mode_of(counter) == SQUARE_WAVE && counter->elapsed < high_half(counter);
    uint64_t to_reload = (first_half ? high_half(counter) : counter->count) - counter->elapsed;
    if (counter->null_count && ticks >= to_reload) {
        ticks -= to_reload;
        load(counter);
        if (first_half)
            counter->elapsed = high_half(counter);
    }
    counter->elapsed += ticks;
    if (counter->elapsed >= counter->count)
        counter->elapsed %= counter->count;
}

static void catch_up(struct pit_counter *counter, uint64_t tick)
{
    if (tick <= counter->tick)
        return;
    uint64_t ticks = tick - counter->tick;
    counter->tick = tick;
    if (counter->loading) {
        load(counter);
        ticks--;
    }
    if (!counting(counter))
        return;
    if (periodic(counter))
        count_periods(counter, ticks);
    else
        counter->elapsed += ticks;
}

static bool output(const struct pit_counter *counter)
{
    if (!counter->loaded)
        return mode_of(counter) != TERMINAL_COUNT;
    switch (mode_of(counter)) {
    case RATE:
        return !counter->gate || counter->elapsed != counter->count - 1;
    case SQUARE_WAVE:
        return !counter->gate || counter->elapsed < high_half(counter);
    case SOFTWARE_STROBE:
    case HARDWARE_STROBE:
        return counter->elapsed != counter->count;
    default:
        return counter->elapsed >= counter->count;
    }
}

static uint16_t reading(const struct pit_counter *counter)
{
    if (!counter->loaded)
        return counter->held;
    uint64_t count = counter->count, elapsed = counter->elapsed;
    if (mode_of(counter) == SQUARE_WAVE) { /* by twos, from an even count, once in each half */
        elapsed = 2 * (elapsed < high_half(counter) ? elapsed : elapsed - high_half(counter));
        count &= ~1U;
    }
    if (counter->control & CONTROL_BCD)
        return bcd_encode(count + BCD_MODULUS - elapsed % BCD_MODULUS);
    return (uint16_t)(count - elapsed);
}

static void unload(struct pit_counter *counter)
{
    counter->held = reading(counter);
    counter->loaded = counter->loading = false;
}

bool pit_output(struct pit_counter *counter, uint64_t tick)
{
    catch_up(counter, tick);
    return output(counter);
}

uint64_t pit_next_change(const struct pit_counter *counter)
{
    if (counter->loading)
        return counter->tick + 1;
    /* The data sheet forbids a period of 1. Here OUT stands still. */
    if (!counting(counter) || (periodic(counter) && counter->count == 1 && !counter->null_count))
        return TICK_NEVER;
    uint64_t first = counter->count, second = counter->count;
    if (mode_of(counter) == RATE)
        first--;
    else if (mode_of(counter) == SQUARE_WAVE)
        first = high_half(counter);
    else if (mode_of(counter) >= SOFTWARE_STROBE)
        second++;
    if (counter->elapsed >= second)
        return TICK_NEVER;
    return counter->tick + (counter->elapsed < first ? first : second) - counter->elapsed;
}

uint64_t pit_next_rise(const struct pit_counter *counter)
{
    struct pit_counter ahead = *counter;
    for (;;) {
        bool was_high = output(&ahead);
        uint64_t tick = pit_next_change(&ahead);
        if (tick == TICK_NEVER || (pit_output(&ahead, tick) && !was_high))
            return tick;
    }
}

void pit_set_gate(struct pit_counter *counter, bool gate, uint64_t tick)
{
    catch_up(counter, tick);
    bool triggers = periodic(counter) || gate_triggered(counter);
    if (gate && !counter->gate && triggers && counter->has_count) {
        if (periodic(counter))
            unload(counter); /* OUT stays high until the count is loaded */
        counter->loading = true;
    }
    counter->gate = gate;
}

static void latch_count(struct pit_counter *counter)
{
    if (!counter->count_latched)
        counter->latch = reading(counter);
    counter->count_latched = true;
}

static void latch_status(struct pit_counter *counter)
{
    if (!counter->status_latched)
        counter->status = counter->control | (counter->null_count ? STATUS_NULL_COUNT : 0) |
                          (output(counter) ? STATUS_OUT : 0);
    counter->status_latched = true;
}

static void read_back(struct pit *pit, uint8_t command, uint64_t tick)
{
    for (unsigned i = 0; i < PIT_COUNTERS; i++) {
        if (!(command & READ_BACK_FIRST << i))
            continue;
        catch_up(&pit->counters[i], tick);
        if (!(command & READ_BACK_NO_COUNT))
            latch_count(&pit->counters[i]);
        if (!(command & READ_BACK_NO_STATUS))
            latch_status(&pit->counters[i]);
    }
}

static void write_control(struct pit_counter *counter, uint8_t value)
{
    if (!(value & CONTROL_BOTH)) {
        latch_count(counter);
        return;
    }
    *counter = (struct pit_counter){.tick = counter->tick,
                                    .gate = counter->gate,
                                    .held = reading(counter),
                                    .control = value & CONTROL_BITS,
                                    .null_count = true};
}

static void write_count(struct pit_counter *counter, uint8_t value)
{
    if (mode_of(counter) == TERMINAL_COUNT)
        unload(counter); /* already the first byte stops the count and lowers OUT */
    if ((counter->control & CONTROL_BOTH) == CONTROL_BOTH) {
        counter->write_high = !counter->write_high;
        if (counter->write_high) {
            counter->low_byte = value;
            return;
        }
    }
    counter->written = counter->control & CONTROL_HIGH ? value << 8 | counter->low_byte : value;
    counter->has_count = counter->null_count = true;
    if (!gate_triggered(counter) && !(periodic(counter) && counter->loaded))
        counter->loading = true;
}

void pit_write(struct pit *pit, unsigned address, uint8_t value, uint64_t tick)
{
    unsigned selected = address == PIT_CONTROL ? value >> SELECT_SHIFT : address;
    if (selected == PIT_CONTROL) {
        read_back(pit, value, tick);
        return;
    }
    catch_up(&pit->counters[selected], tick);
    if (address == PIT_CONTROL)
        write_control(&pit->counters[selected], value);
    else
        write_count(&pit->counters[selected], value);
}

uint8_t pit_read(struct pit *pit, unsigned address, uint64_t tick)
{
    if (address == PIT_CONTROL)
        return 0xFF;
    struct pit_counter *counter = &pit->counters[address];
    if (counter->status_latched) {
        counter->status_latched = false;
        return counter->status;
    }
    catch_up(counter, tick);
    uint16_t value = counter->count_latched ? counter->latch : reading(counter);
    bool high = counter->control & CONTROL_HIGH;
    if ((counter->control & CONTROL_BOTH) == CONTROL_BOTH) {
        high = counter->read_high;
        counter->read_high = !high;
    }
    if (!counter->read_high)
        counter->count_latched = false;
    return high ? value >> 8 : value & 0xFF;
}

void pit_init(struct pit *pit)
{
    for (unsigned i = 0; i < PIT_COUNTERS; i++)
        pit->counters[i] =
            (struct pit_counter){.control = CONTROL_BOTH | SQUARE_WAVE << 1, .gate = true};
}
