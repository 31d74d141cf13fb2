#include "emu/host/confine.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static const uint64_t reading = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE;
static const uint64_t everything = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1; /* of the first ABI */

bool host_can_confine(void)
{
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION) > 0;
}

/* A path that this system lacks needs no rule. */
static void allow(long rules, const char *path, uint64_t access)
{
    struct landlock_path_beneath_attr rule = {access, open(path, O_RDONLY | O_CLOEXEC)};
    if (rule.parent_fd >= 0)
        syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
}

bool host_confine(const char *program)
{
    static const char *const to_start[] = {
        "/bin",     "/lib",       "/lib64",         "/usr/bin",
        "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"};
    struct landlock_ruleset_attr handled = {.handled_access_fs = everything};
    long rules = syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    for (size_t i = 0; i < sizeof to_start / sizeof *to_start; i++)
        allow(rules, to_start[i], reading);
    allow(rules, program, reading);
    allow(rules, ".", everything);
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           syscall(SYS_landlock_restrict_self, rules, 0) == 0;
}
