#include "emu/base/executable.h"

#include <string.h>

#include "emu/base/bytes.h"
#include "emu/base/file.h"

enum executable_format executable_format(const char *name, const uint8_t *file, size_t size)
{
    if (file_has_any_extension(name, EXECUTABLE_IMAGE_EXTENSIONS))
        return EXECUTABLE_BOOT;
    if (size >= 2 && (memcmp(file, "MZ", 2) == 0 || memcmp(file, "ZM", 2) == 0))
        return EXECUTABLE_EXE;
    bool signed_sector = size == EXECUTABLE_SECTOR_SIZE && !memcmp(file + size - 2, "\x55\xAA", 2);
    return signed_sector && !file_has_extension(name, ".com") ? EXECUTABLE_BOOT : EXECUTABLE_COM;
}

bool executable_outgrows_sector(const uint8_t *file, size_t size)
{
    return size > EXECUTABLE_SECTOR_SIZE &&
           !memcmp(file + EXECUTABLE_SECTOR_SIZE - 2, "\x55\xAA", 2) &&
           memcmp(file + EXECUTABLE_SECTOR_SIZE - 4, "\x55\xAA", 2) != 0;
}

uint32_t executable_header_size(const char *name, const uint8_t *file, size_t size)
{
    enum { PARAGRAPH = 16 };
    if (size < EXE_HEADER_PARAGRAPHS + 2 || executable_format(name, file, size) != EXECUTABLE_EXE)
        return 0;
    return bytes_word(file + EXE_HEADER_PARAGRAPHS) * PARAGRAPH;
}
