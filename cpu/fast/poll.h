/* Skipping ahead in loops that wait for something: a retrace, a key or a timer tick.
 *
 * When the registers keep coming back to the same values, a probe follows the program on the exact
 * path. If it reaches the same state again, bus and memory included, having read only ports that
 * will stay as they are, then each further round would be the same, and whole rounds are skipped.
 */
#ifndef CPU_FAST_POLL_H
#define CPU_FAST_POLL_H

#include "cpu/core.h"

enum { POLL_HISTORY = 8, POLL_MOST_WRITES = 32, POLL_MOST_READS = 8 };

struct poll_history {
    uint64_t seen[POLL_HISTORY]; /* hashes of the registers at the last few pauses */
    unsigned next;
    unsigned backoff, wait; /* in pauses */
};

struct probe {
    bool spoiled;
    unsigned write_count, read_count;
    struct {
        const uint8_t *byte;
        uint8_t old;
    } writes[POLL_MOST_WRITES];
    uint16_t ports[POLL_MOST_READS];
    uint8_t tested; /* the bits of those ports that matter */
    uint64_t steady_until;
};

/* Call at pauses between blocks. Returns whether a probe is worth its cost. */
bool poll_suspected(struct cpu *cpu);
/* Runs one instruction on the exact path and returns it, or returns NULL if the probe must end. */
typedef const struct instruction *poll_stepper(struct cpu *cpu);
void poll_probe(struct cpu *cpu, poll_stepper *step);

/* The instruction in hand has an effect or input that a probe cannot account for. */
static inline void poll_spoil(struct cpu *cpu)
{
    if (cpu->probe)
        cpu->probe->spoiled = true;
}

void poll_note_write(struct cpu *cpu, const uint8_t *byte);
void poll_note_port(struct cpu *cpu, uint16_t port, bool byte_read);

#endif
