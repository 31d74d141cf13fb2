/* Takes a machine through one test at a time, from gap to gap. It does so by hooks, so anything may
 * run the machine: the suite's loop, a debugger, a tracer or a profiler. */
#ifndef EMU_TOOLS_TEST_RUNNER_H
#define EMU_TOOLS_TEST_RUNNER_H

#include "emu/target/mistakes.h"
#include "emu/tools/test/course.h"
#include "emu/tools/test/suite.h"

enum outcome {
    GOES_ON,
    FAILED,
    REACHED_END,   /* the one that is written after its last gap */
    LEFT_EARLY,    /* for a routine that is written before some of its gaps */
    MET_OTHER_END, /* another test's start or end */
    RETURNED,
    EXITED,
};

struct runner {
    struct suite *suite;
    struct trial trial;
    struct cpu *cpu;
    struct machine_hooks hooks, course_hooks, trial_hooks;
    struct course course;
    struct checker *checker; /* or NULL */
    uint16_t segment;
    const struct suite_test *test;
    size_t number;          /* of the test, from 1 */
    uint16_t sp;            /* at its start */
    uint64_t passed_gap_at; /* by cpu_clock() */
    enum outcome outcome;   /* for which the machine is held */
};

/* Brings a machine that has just been loaded into the state from which every test starts. */
struct runner *runner_new(struct suite *suite, const struct target *target,
                          const struct guest_test_options *options);
void runner_free(struct runner *run);

/* From that state, goes to a test's first instruction. Running the machine then runs the test. */
void runner_start(struct runner *run, size_t index, struct guest_test_result *result);
bool runner_is_ended_by(const struct runner *run, enum machine_stop stop);
/* Completes the result, after the stop that ended the test. */
void runner_judge(struct runner *run, enum machine_stop stop);

struct companion runner_companion(struct runner *run); /* of one without a checker */

#endif
