/* The speaker's samples as a WAV file, on a stream that can seek. */
#ifndef EMU_CAPTURE_WAV_H
#define EMU_CAPTURE_WAV_H

#include <stdint.h>
#include <stdio.h>

#include "emu/base/error.h"

void wav_begin(FILE *stream);
bool wav_append(FILE *stream, const int16_t *samples, size_t count, GError **error);
bool wav_end(FILE *stream, GError **error);

#endif
