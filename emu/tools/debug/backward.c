/* Motions backwards. Each replays stretches of the past, the latest first, until it has found the
 * last place that fits, and then goes there. */
#include "emu/tools/debug/debugger.h"

#define NOWHERE UINT64_MAX

enum { FIRST_WINDOW = 512, WINDOW_GROWTH = 4, KNOWN_ADDRESSES = 4096, OPCODE_IRET = 0xCF };

static uint64_t window_start(const struct debugger *debugger, uint64_t end, uint64_t window)
{
    return end - MIN(window, end - past_start(debugger->past));
}

/* Goes to the boundary, between instructions or repetitions, that comes before `clock`. */
static void go_just_before(struct debugger *debugger, uint64_t clock)
{
    struct past *past = debugger->past;
    uint64_t found = NOWHERE;
    for (uint64_t window = FIRST_WINDOW; found == NOWHERE; window *= WINDOW_GROWTH) {
        past_seek(past, window_start(debugger, clock, window));
        past_keep(past);
        for (uint64_t now; (now = debugger_clock(debugger)) < clock; past_seek(past, now + 1))
            found = now;
    }
    past_seek(past, found);
}

/* ---- The last trap ---- */

struct hit {
    uint64_t clock;
    struct trap *trap;
    struct trap report; /* a shallow copy, from when it sprang */
};

static void note_hit(const struct traps *traps, uint64_t now, bool at_origin, struct hit *hit)
{
    for (unsigned i = traps->armed->len; i-- > 0;) {
        struct trap *trap = g_ptr_array_index(traps->armed, i);
        if (!trap->sprung || trap->log || (at_origin && !trap_springs_after(trap)))
            continue;
        if (hit->trap && hit->clock == now && !trap_springs_after(hit->trap) &&
            trap_springs_after(trap))
            continue; /* that one leads further back */
        *hit = (struct hit){now, trap, *trap};
    }
}

/* Replays from the present to `end`. Returns false if it is interrupted. */
static bool scan(struct debugger *debugger, struct traps *traps, uint64_t end, uint64_t origin,
                 struct hit *hit)
{
    traps_restart(traps);
    for (unsigned slices = 1; debugger_clock(debugger) < end; slices++) {
        struct machine_limits limits = {.clocks = end};
        traps_prepare(traps, &limits);
        enum machine_stop stop = past_run(debugger->past, limits, false);
        uint64_t now = debugger_clock(debugger);
        if (traps_collect(traps, stop == MACHINE_STOP_BREAKPOINT))
            note_hit(traps, now, now >= origin, hit);
        if (stop >= MACHINE_STOP_EXIT)
            break;
        if (slices % 16 == 0 && !debugger_pulse(debugger, false))
            return false;
    }
    return true;
}

/* Goes to the last hit between the clocks `floor` and `origin`. If there is none, the machine is
 * left anywhere. */
static struct debugger_stop find_hit(struct debugger *debugger, const GPtrArray *list,
                                     uint64_t floor, uint64_t origin)
{
    struct traps traps;
    struct hit hit = {0};
    bool whole = true;
    traps_arm(&traps, &debugger->target, list);
    for (uint64_t end = origin; traps.armed->len && whole && !hit.trap && end > floor;) {
        uint64_t start = past_rewind(debugger->past, end - 1);
        whole = scan(debugger, &traps, end, origin, &hit) && debugger_pulse(debugger, false);
        end = start;
    }
    traps_disarm(&traps);
    if (!whole) {
        past_seek(debugger->past, origin);
        return (struct debugger_stop){.reason = DEBUGGER_INTERRUPTED};
    }
    if (!hit.trap || hit.clock < floor + trap_springs_after(hit.trap))
        return (struct debugger_stop){.reason = DEBUGGER_HISTORY_START};
    *hit.trap = hit.report;
    if (trap_springs_after(hit.trap))
        go_just_before(debugger, hit.clock);
    else
        past_seek(debugger->past, hit.clock);
    return (struct debugger_stop){DEBUGGER_TRAPPED, .trap = hit.trap};
}

struct debugger_stop debugger_last(struct debugger *debugger, struct trap *trap)
{
    uint64_t origin = debugger_clock(debugger);
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    g_ptr_array_add(list, trap);
    struct debugger_stop stop = find_hit(debugger, list, past_start(debugger->past), origin);
    if (stop.reason != DEBUGGER_TRAPPED)
        past_seek(debugger->past, origin);
    return stop;
}

/* ---- The last step ---- */

/* What is known at one depth of calls. */
struct level {
    uint64_t last;    /* the latest clock at which the motion may rest */
    uint64_t resumed; /* what that becomes when the instruction that was interrupted runs */
    uint64_t entered; /* the clock of the call */
    bool interrupted; /* an instruction is waiting for a hardware interrupt to return */
};

struct walk {
    struct debugger *debugger;
    enum debugger_motion motion;
    struct cpu *cpu;
    uint64_t end;
    bool from_start;     /* of the history, so that nothing earlier can be learned */
    bool paused, halted; /* in a REP or a HLT, after the last stretch */
    /* debugger_may_rest(), which costs far more than the instruction, by its address's low bits. */
    struct {
        uint32_t address_plus_1;
        bool rests;
    } known[KNOWN_ADDRESSES];
    struct call_stack calls;
    struct level levels[CALL_STACK_MAX_DEPTH + 1];
};

/* Nothing can stop between a fault and the entry to its handler. One that returns to the same
 * instruction is like a pause in it, and one that returns to the next like the end of a HLT. */
static void note_fault(struct walk *walk, const struct cpu_step *step)
{
    enum { FAULT_VECTORS = 1 << 0 | 1 << 5 | 1 << 6 | 1 << 12 | 1 << 13, VECTORS = 16 };
    if (!(step->traits & CPU_STEP_ENTRY) || step->vector >= VECTORS ||
        !(FAULT_VECTORS >> step->vector & 1))
        return;
    walk->paused = true;
    walk->halted = step->address != cpu_instruction_address(walk->cpu);
}

static bool may_rest(struct walk *walk, uint32_t address)
{
    unsigned slot = address % KNOWN_ADDRESSES;
    if (walk->known[slot].address_plus_1 != address + 1) {
        walk->known[slot].address_plus_1 = address + 1;
        walk->known[slot].rests = debugger_may_rest(walk->debugger, walk->motion, address);
    }
    return walk->known[slot].rests;
}

static void note_step(struct walk *walk, const struct cpu_step *step, uint64_t clock)
{
    struct level *level = &walk->levels[walk->calls.depth];
    if (step->traits & CPU_STEP_RESUMED)
        return;
    bool rests = may_rest(walk, step->address);
    if (!(step->traits & CPU_STEP_ENTRY)) {
        level->last = level->interrupted ? level->resumed : rests ? clock : level->last;
        level->interrupted = false;
    } else if (walk->motion == DEBUGGER_STEP_INSTRUCTION) {
        level->last = walk->paused ? level->last : clock;
    } else if (!level->interrupted && !walk->halted) {
        level->interrupted = true;
        level->resumed = rests && !walk->paused ? clock : level->last;
    }
}

/* A return from a call that is older than the window may belong to what the motion passes over. */
static bool hides_past(const struct walk *walk, const struct cpu_step *step)
{
    if (!(step->traits & CPU_STEP_RETURN) || walk->from_start)
        return false;
    return walk->motion != DEBUGGER_STEP || machine_in_rom(step->address) ||
           machine_peek(walk->debugger->target.machine, step->address) == OPCODE_IRET;
}

static void note_transfer(struct walk *walk, const struct cpu_step *step, uint64_t clock)
{
    struct call_stack *calls = &walk->calls;
    unsigned before = calls->depth;
    bool from_hardware = before && calls->frames[before - 1].kind == CALL_KIND_HARDWARE;
    unsigned left = call_stack_follow(calls, step, walk->cpu);
    struct level *level = &walk->levels[left];
    if (left < before && walk->motion == DEBUGGER_STEP && !from_hardware)
        level->last = walk->levels[before].last;
    if (!before && hides_past(walk, step))
        *level = (struct level){NOWHERE, NOWHERE, NOWHERE, true};
    if (calls->depth > left)
        level[1] = (struct level){.last = level->interrupted ? level->resumed : level->last,
                                  .entered = walk->paused ? level->last : clock};
}

static void note_stretch(void *context, const struct cpu_step *steps, size_t count, uint64_t start)
{
    struct walk *walk = context;
    uint64_t clock = start - (cpu_clock(walk->cpu) - debugger_clock(walk->debugger));
    for (size_t i = 0; i < count && clock < walk->end; clock += steps[i++].clocks) {
        note_fault(walk, &steps[i]);
        note_step(walk, &steps[i], clock);
        if (i + 1 == count && walk->motion != DEBUGGER_STEP_INSTRUCTION)
            note_transfer(walk, &steps[i], clock);
    }
    walk->halted = cpu_halted(walk->cpu);
    walk->paused = walk->halted || cpu_repeating(walk->cpu);
}

static uint64_t walk_window(struct walk *walk, uint64_t start, uint64_t end)
{
    struct past *past = walk->debugger->past;
    past_seek(past, start);
    past_keep(past);
    walk->from_start = start == past_start(past);
    walk->halted = cpu_halted(walk->cpu);
    walk->paused = walk->halted || cpu_repeating(walk->cpu);
    walk->end = end;
    walk->calls.depth = 0;
    /* An interrupt may have returned just before the window. */
    walk->levels[0] = (struct level){NOWHERE, NOWHERE, NOWHERE, !walk->from_start};
    const struct machine_hooks hooks = {.context = walk, .steps = note_stretch};
    machine_add_hooks(walk->debugger->target.machine, &hooks);
    /* Not past_seek(), which would skip to a later snapshot. */
    while (debugger_clock(walk->debugger) < end &&
           past_run(past, (struct machine_limits){.clocks = end}, false) < MACHINE_STOP_EXIT &&
           debugger_pulse(walk->debugger, false))
        continue;
    machine_remove_hooks(walk->debugger->target.machine, &hooks);
    const struct level *level = &walk->levels[walk->calls.depth];
    return walk->motion == DEBUGGER_FINISH ? level->entered : level->last;
}

/* Sets `found` to the clock at which the step that led to `end` began, or to NOWHERE. Returns
 * false if it is interrupted. */
static bool find_step(struct debugger *debugger, enum debugger_motion motion, uint64_t end,
                      uint64_t *found)
{
    g_autofree struct walk *walk = g_new0(struct walk, 1);
    walk->debugger = debugger;
    walk->motion = motion;
    walk->cpu = machine_cpu(debugger->target.machine);
    *found = NOWHERE;
    for (uint64_t window = FIRST_WINDOW; *found == NOWHERE && !walk->from_start;
         window *= WINDOW_GROWTH) {
        *found = walk_window(walk, window_start(debugger, end, window), end);
        if (debugger_clock(debugger) < end)
            return false;
    }
    return true;
}

static struct debugger_stop step_back(struct debugger *debugger, enum debugger_motion motion)
{
    uint64_t origin = debugger_clock(debugger), found = origin;
    /* Seeking overshoots a place at which nothing can stop. */
    while (debugger_clock(debugger) >= origin && found != NOWHERE) {
        if (!find_step(debugger, motion, found, &found)) {
            past_seek(debugger->past, origin);
            return (struct debugger_stop){.reason = DEBUGGER_INTERRUPTED};
        }
        past_seek(debugger->past, found == NOWHERE ? origin : found);
    }
    return (struct debugger_stop){.reason =
                                      found == NOWHERE ? DEBUGGER_HISTORY_START : DEBUGGER_ARRIVED};
}

struct debugger_stop debugger_backward(struct debugger *debugger, enum debugger_motion motion)
{
    uint64_t origin = debugger_clock(debugger);
    if (motion == DEBUGGER_FINISH && !debugger_calls(debugger)->depth)
        return (struct debugger_stop){.reason = DEBUGGER_NO_CALLER};
    struct debugger_stop stop = {.reason = DEBUGGER_HISTORY_START};
    if (motion != DEBUGGER_CONTINUE)
        stop = step_back(debugger, motion);
    if (stop.reason == DEBUGGER_INTERRUPTED)
        return stop;
    uint64_t goal =
        stop.reason == DEBUGGER_ARRIVED ? debugger_clock(debugger) : past_start(debugger->past);
    struct debugger_stop hit = find_hit(debugger, debugger->traps, goal, origin);
    if (hit.reason != DEBUGGER_HISTORY_START)
        return hit;
    past_seek(debugger->past, goal);
    return stop;
}
