/* The speaker's samples as a WAV file. Its writer is the stream itself. */
#include <errno.h>

#include "emu/capture/format.h"
#include "emu/host/file.h"
#include "emu/machine/hooks.h"

enum { HEADER_SIZE = 44, CHUNK_HEADER_SIZE = 8, FORMAT_SIZE = 16, PCM = 1, SAMPLE_SIZE = 2 };

static void put_little_endian(FILE *stream, uint32_t value, unsigned size)
{
    for (unsigned i = 0; i < size; i++)
        putc((uint8_t)(value >> 8 * i), stream);
}

static void put_header(FILE *stream, uint32_t file_size)
{
    fputs("RIFF", stream);
    put_little_endian(stream, file_size - CHUNK_HEADER_SIZE, 4);
    fputs("WAVEfmt ", stream);
    put_little_endian(stream, FORMAT_SIZE, 4);
    put_little_endian(stream, PCM, 2);
    put_little_endian(stream, 1, 2); /* channel */
    put_little_endian(stream, MACHINE_SAMPLE_RATE, 4);
    put_little_endian(stream, MACHINE_SAMPLE_RATE * SAMPLE_SIZE, 4);
    put_little_endian(stream, SAMPLE_SIZE, 2);
    put_little_endian(stream, SAMPLE_SIZE * 8, 2);
    fputs("data", stream);
    put_little_endian(stream, file_size - HEADER_SIZE, 4);
}

static bool check_stream(FILE *stream, GError **error)
{
    return !ferror(stream) || base_fail(error, BASE_ERROR_SYSTEM, "%s", g_strerror(errno));
}

static void *open_wav(FILE *stream, G_GNUC_UNUSED const char *path, G_GNUC_UNUSED GError **error)
{
    put_header(stream, HEADER_SIZE);
    return stream;
}

static bool add_sound(void *stream, const int16_t *samples, size_t count, GError **error)
{
    if (host_position(stream) + count * SAMPLE_SIZE > UINT32_MAX)
        return base_fail(error, BASE_ERROR_LIMIT, "sound is limited to 13 hours; use --seconds");
    for (size_t i = 0; i < count; i++)
        put_little_endian(stream, (uint16_t)samples[i], SAMPLE_SIZE);
    return check_stream(stream, error);
}

static bool finish_wav(void *stream, GError **error)
{
    uint32_t size = (uint32_t)host_position(stream);
    if (host_seek(stream, 0))
        put_header(stream, size);
    fflush(stream);
    return check_stream(stream, error);
}

const struct format format_wav = {
    .extension = ".wav",
    .kind = {"a recording by emu13",
             "RIFF.{4}WAVEfmt \\x10\\0\\0\\0\\x01\\0\\x01\\0\\x44\\xAC\\0\\0.{6}\\x10\\0data"},
    .open = open_wav,
    .sound = add_sound,
    .finish = finish_wav,
};
