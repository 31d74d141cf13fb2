/* Removing a temporary folder, for the tests and the fuzz target. */
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

#include <ftw.h>
#include <stdio.h>

static inline int scratch_remove_entry(const char *path, const struct stat *info, int kind,
                                       struct FTW *place)
{
    (void)info, (void)kind, (void)place;
    return remove(path);
}

static inline int scratch_remove(const char *folder)
{
    enum { OPEN_FOLDERS = 16 };
    return nftw(folder, scratch_remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

#endif
