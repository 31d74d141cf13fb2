#include "emu/machine/devices/absent.h"

#include "emu/machine/devices/timebase.h"

enum {
    /* Longer than a probe waits, which is 65,536 turns of a loop at most. */
    PATIENCE = 2 * TICK_HZ,

    JOYSTICK = 0x201,
    JOYSTICK_AXES_DONE = 0xF0,
    DSP_RESET = 0x226,
    DSP_DATA = 0x22A,
    DSP_WRITE_STATUS = 0x22C,
    DSP_CAN_WRITE = 0x7F,
    DSP_READY = 0xAA,
    MIDI_DATA = 0x330,
    MIDI_STATUS = 0x331,
    MIDI_CAN_WRITE = 0x3F,
    MIDI_NOTHING_TO_READ = 0x80,
    MIDI_ACKNOWLEDGE = 0xFE,
};

static const char silent[] = "that sound is left out";
static const char nothing[] = "it gets no answer";

const struct absent_device absent_devices[ABSENT_DEVICES] = {
    {0x1F0, 0x1F7, "a hard disk controller", nothing},
    {0x200, 0x207, "a joystick", "use the keyboard"},
    {0x220, 0x22F, "a Sound Blaster", silent},
    {0x240, 0x24F, "a Sound Blaster or an UltraSound", silent},
    {0x278, 0x27A, "a parallel port", nothing},
    {0x2F8, 0x2FF, "a serial port", nothing},
    {0x330, 0x331, "an MPU-401 MIDI interface", silent},
    {0x342, 0x347, "an UltraSound", silent},
    {0x378, 0x37A, "a parallel port", nothing},
    {0x388, 0x38B, "an AdLib", silent},
    {0x3F0, 0x3F7, "a floppy disk controller", nothing},
    {0x3F8, 0x3FF, "a serial port", nothing},
};

int absent_find(uint16_t port)
{
    for (int i = 0; i < ABSENT_DEVICES; i++)
        if (port >= absent_devices[i].first && port <= absent_devices[i].last)
            return i;
    return -1;
}

uint8_t absent_read(struct absent *absent, uint16_t port, uint64_t tick)
{
    switch (port) {
    case JOYSTICK:
        return tick - absent->joystick_fired > PATIENCE ? JOYSTICK_AXES_DONE : 0xFF;
    case DSP_DATA:
        return tick - absent->sound_blaster_reset > PATIENCE ? DSP_READY : 0xFF;
    case DSP_WRITE_STATUS:
        return DSP_CAN_WRITE;
    case MIDI_DATA:
        absent->midi_acknowledges = false;
        return MIDI_ACKNOWLEDGE;
    case MIDI_STATUS:
        return MIDI_CAN_WRITE | (absent->midi_acknowledges ? 0 : MIDI_NOTHING_TO_READ);
    default:
        return 0xFF;
    }
}

void absent_write(struct absent *absent, uint16_t port, uint64_t tick)
{
    if (port == JOYSTICK)
        absent->joystick_fired = tick;
    else if (port == DSP_RESET)
        absent->sound_blaster_reset = tick;
    else if (port == MIDI_STATUS)
        absent->midi_acknowledges = true;
}
