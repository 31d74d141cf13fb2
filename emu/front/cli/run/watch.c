#include "emu/front/cli/run/watch.h"

#include "emu/host/file.h"

struct watch {
    GPtrArray *files;
    int64_t made;      /* by the calendar */
    int64_t next_look; /* by the monotonic clock */
    char *state;       /* of the files at the last look */
    bool changed;
};

struct watch *watch_new(const char *program)
{
    struct watch *watch = g_new0(struct watch, 1);
    watch->files = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(watch->files, g_strdup(program));
    watch->made = g_get_real_time();
    return watch;
}

void watch_free(struct watch *watch)
{
    g_ptr_array_unref(watch->files);
    g_free(watch->state);
    g_free(watch);
}

GPtrArray *watch_files(struct watch *watch)
{
    return watch->files;
}

bool watch_can_mend(const struct watch *watch)
{
    return watch->files->len > 1 && g_file_test(watch->files->pdata[1], G_FILE_TEST_IS_REGULAR);
}

/* The time of a file's last change cannot be set back, as its time of modification can. */
static char *look(struct watch *watch)
{
    GString *state = g_string_new(NULL);
    for (unsigned i = 0; i < watch->files->len; i++) {
        struct host_file file = host_file_at(watch->files->pdata[i]);
        int64_t changed = file.changed_ns / 1000;
        g_string_append_printf(state, "%ju %jd %jd,", (uintmax_t)file.number, (intmax_t)file.size,
                               (intmax_t)changed);
        if (!watch->state && changed >= watch->made && changed <= g_get_real_time())
            watch->changed = true; /* saved while it was being assembled */
    }
    return g_string_free(state, false);
}

bool watch_changed(struct watch *watch)
{
    int64_t now = g_get_monotonic_time();
    if (now < watch->next_look)
        return false;
    watch->next_look = now + WATCH_PERIOD_US;
    g_autofree char *before = watch->state;
    watch->state = look(watch);
    bool same = g_strcmp0(before, watch->state) == 0;
    watch->changed |= before && !same;
    return watch->changed && same;
}
