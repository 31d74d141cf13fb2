/* The copies of a program's files in the workspace, which are all that its assembler can open.
 *
 * Source stays as it is, so each copy lies where the name in the source leads: in the source's
 * letter case, and behind as many folders as it names. */
#ifndef EMU_SOURCE_MASM_COPIES_H
#define EMU_SOURCE_MASM_COPIES_H

#include "emu/source/workspace.h"

/* Where JWasm's copies begin: deep enough that ".." stays within the workspace. Under DOS they
 * begin at the root, which is its own parent. */
#define COPIES_FOLDER "at/at/at/at/at/at/at/at"

/* MASM is the one up to version 5, and ML the one from version 6 on. */
enum assembler_kind { ASSEMBLER_TASM, ASSEMBLER_MASM, ASSEMBLER_ML, ASSEMBLER_JWASM };

struct masm_copies {
    struct workspace *workspace;
    enum assembler_kind kind;
    bool for_dos;
    char *main_name;       /* for the assembler's command line */
    GHashTable *places;    /* from a copy's place to its original's path */
    GHashTable *documents; /* from the same to its document, for text */
};

/* Copies the first document, and every file that it can be seen to name. One that cannot be had is
 * left out, since its line may never be assembled. */
struct masm_copies *masm_copies_new(struct workspace *workspace, enum assembler_kind kind,
                                    GError **error);
void masm_copies_free(struct masm_copies *copies);
typedef struct masm_copies MasmCopies;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MasmCopies, masm_copies_free)

/* Adds the file that the assembler has missed at that line. */
bool masm_copies_supply(struct masm_copies *copies, struct source_location at, const char *name,
                        GError **error);

/* The document that the source or the assembler calls `name`, or NULL. */
struct source_document *masm_copies_find(const struct masm_copies *copies, const char *name);

#endif
