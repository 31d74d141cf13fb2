/* What a fragment or a routine costs.
 *
 *     struct timing_target target = {.name = "ship", .text = source_text, .label = "draw_ship"};
 *     struct timing_request request = {.settings = (const char *[]){"es=0xA000", "di=0..1", NULL}};
 *     g_autoptr(TimingReport) report = timing_measure(&request, &target, 1, error);
 *     ... report->results[0].most.clocks ...
 *
 * Every run starts in mode 13h at the top of a frame, with DS = ES = SS = CS, flags clear and other
 * registers 0. The bus is as a CALL leaves it for a label, and as a jump does for a fragment.
 * docs/time.md has the rules in full. */
#ifndef EMU_TOOLS_TIME_TIMING_H
#define EMU_TOOLS_TIME_TIMING_H

#include "emu/target/registers.h"
#include "emu/target/target.h"

enum {
    TIMING_MAX_SETTINGS = 32,
    TIMING_MAX_INPUTS = 1 << 24, /* of a sweep */
    TIMING_MAX_REPEAT = 1 << 20,
    TIMING_DEFAULT_CLOCKS = 100000000, /* after which a run counts as never returning */
};

/* ---- The request ---- */

struct timing_target {
    const char *name;
    const char *path; /* source or a .com file, or NULL for: */
    const char *text; /* source, which goes by `name` in messages unless there is a `text_name` */
    const char *text_name;
    const char *label; /* to call; NULL times the whole as a fragment */
};

/* All zero is one run on the 8086. */
struct timing_request {
    struct machine_config machine;     /* MACHINE_LATER_START_OVER moves all targets on together */
    struct source_options source;      /* what the user chose of them */
    const char *const *settings;       /* "NAME=VALUE" or "NAME=LOW..HIGH"; ends with NULL */
    const struct timing_target *setup; /* a file that runs first, untimed */
    unsigned repeat;                   /* copies of a fragment, or calls of what returns */
    double timeout;                    /* emulated seconds for one run; 0: TIMING_DEFAULT_CLOCKS */
    bool has_budget;                   /* see needs_for_budget() */
    GPtrArray *notes; /* optional: gets each warning once, for the array to g_free() */
    /* Optional: called now and then during a long sweep. */
    void (*progress)(const char *target, uint64_t done, uint64_t total);
};

/* ---- The report ---- */

struct timing_run {
    uint64_t clocks;
    uint64_t input;                      /* its place in the sweep */
    int64_t values[TIMING_MAX_SETTINGS]; /* by setting */
};

/* A source line or, where there is none, one instruction. */
struct timing_line {
    struct source_location at; /* `file` may be NULL */
    uint16_t address;
    const char *text;      /* the line without its comment, or the disassembly */
    uint64_t instructions; /* its own that ran */
    uint64_t clocks;       /* the sum of `causes` and `outside` */
    uint64_t causes[CPU_CAUSE_COUNT];
    uint64_t outside; /* in the BIOS, DOS or other code that is not the program's */
};

enum timing_verdict {
    TIMING_SAME,
    TIMING_UNKNOWN, /* one stores where the other has no counterpart */
    TIMING_DIFFERS,
};

struct timing_match {
    enum timing_verdict verdict;
    const char *place; /* the first that gave this verdict, with its input; NULL for the same */
};

/* How the state after a target compares with that after the first target. */
struct timing_likeness {
    uint64_t inputs; /* on which they were compared: all, or until both differed */
    struct timing_match screen, memory;
};

/* The clocks of single copies or calls. */
struct timing_repeats {
    uint64_t first, least, most;
    bool uneven; /* their work differs by over a tenth, and not just their waits for the bus */
};

struct timing_result {
    const char *name;
    unsigned bytes; /* of a fragment's code; for a label, of what it reaches without calls */
    struct timing_run least, most;
    double mean_clocks;
    /* These describe the run that took most. */
    uint64_t instructions;
    struct timing_repeats repeats;
    struct register_file registers;
    size_t line_count;
    struct timing_line *lines;       /* those that ran, in order of address */
    struct timing_likeness likeness; /* all zero for the first target */
};

struct timing_setting {
    char *name;
    bool swept;
};

struct timing_report {
    const struct machine_type *machine;
    uint32_t hz;
    uint64_t frame_clocks;
    unsigned repeat; /* at least 1; clocks and instructions are totals over these */
    uint64_t inputs; /* 1 without a sweep */
    size_t setting_count;
    struct timing_setting settings[TIMING_MAX_SETTINGS];
    size_t result_count;
    struct timing_result *results;
    /* The rest is private. */
    GPtrArray *sources;
    GStringChunk *strings;
};

struct timing_report *timing_measure(const struct timing_request *request,
                                     const struct timing_target *targets, size_t count,
                                     GError **error);
void timing_report_free(struct timing_report *report);
typedef struct timing_report TimingReport; /* for g_autoptr(TimingReport) */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TimingReport, timing_report_free)

/* Adds the instructions and clocks of `cost` to `line`. */
void timing_add_line(struct timing_line *line, const struct timing_line *cost);

/* "X=3 Y=199": the swept settings of a run. g_free() it. */
char *timing_describe_input(const struct timing_report *report, const struct timing_run *run);

#endif
