/* Opens the window and draws in it. Pictures are scaled by the processor, straight into the
 * window's surface: that needs no graphics card, and costs far less than OpenGL without one. */
#include <fcntl.h>
#include <locale.h>
#include <string.h>
#include <unistd.h>

#include "emu/window/internal.h"
#include "emu/window/scaler.h"

enum { UNIT_WIDTH = 320, UNIT_HEIGHT = 240, USUAL_SCALE = 3 };

int window_hush(void)
{
    int errors = dup(STDERR_FILENO), nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
    return errors;
}

void window_unhush(int errors)
{
    dup2(errors, STDERR_FILENO);
    close(errors);
}

static bool driver_is(const char *name)
{
    return g_strcmp0(SDL_GetCurrentVideoDriver(), name) == 0;
}

static bool start_video(void)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    int errors = window_hush();
    bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    window_unhush(errors);
    if (!started)
        return false;
    if (driver_is("x11")) /* which has shared memory; Wayland's surfaces need a texture */
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_StopTextInput(); /* or an input method would take keys */
    /* Without a display SDL falls back on a driver that shows nothing. */
    const char *asked_for = g_getenv("SDL_VIDEODRIVER");
    return (asked_for && *asked_for) || !(driver_is("offscreen") || driver_is("dummy"));
}

static int fitting_scale(void)
{
    SDL_Rect screen;
    if (SDL_GetDisplayUsableBounds(0, &screen) != 0)
        return USUAL_SCALE;
    int most = MIN(screen.w / UNIT_WIDTH, screen.h / UNIT_HEIGHT);
    return CLAMP(most, 1, USUAL_SCALE);
}

struct window *window_open(const struct window_options *options, GError **error)
{
    if (!start_video()) {
        base_fail(error, BASE_ERROR_SYSTEM,
                  "there is no display to open a window on; set DISPLAY, or use --headless");
        SDL_Quit();
        return NULL;
    }
    int scale = options->scale ? (int)options->scale : fitting_scale();
    uint32_t flags =
        SDL_WINDOW_RESIZABLE | (options->full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    SDL_Window *sdl = SDL_CreateWindow("emu13", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                       UNIT_WIDTH * scale, UNIT_HEIGHT * scale, flags);
    if (!sdl || !SDL_GetWindowSurface(sdl)) {
        base_fail(error, BASE_ERROR_SYSTEM, "cannot open a window (%s); use --headless",
                  SDL_GetError());
        SDL_Quit();
        return NULL;
    }
    struct window *window = g_new0(struct window, 1);
    window->sdl = sdl;
    window->marks = g_array_new(false, false, sizeof(struct window_mark));
    window_redraw(window);
    return window;
}

void window_close(struct window *window)
{
    if (!window)
        return;
    SDL_free(window->dropped);
    SDL_DestroyWindow(window->sdl);
    SDL_Quit();
    g_array_unref(window->marks);
    g_free(window->lines);
    g_free(window);
}

void window_set_title(struct window *window, const char *title)
{
    g_autofree char *valid = g_utf8_make_valid(title, -1);
    if (strcmp(valid, SDL_GetWindowTitle(window->sdl)) == 0)
        return;
    /* In a UTF-8 locale, SDL 2.26 gives X11's WM_NAME a type that xdotool cannot search. */
    g_autofree char *locale = g_strdup(setlocale(LC_CTYPE, NULL));
    setlocale(LC_CTYPE, "C");
    SDL_SetWindowTitle(window->sdl, valid);
    setlocale(LC_CTYPE, locale);
}

static void draw_mark(const struct window *window, const struct window_mark *mark,
                      SDL_Surface *surface)
{
    const SDL_Rect *area = &window->area;
    int left = area->x + (int)(mark->x * area->w / window->width) - 1;
    int right = area->x + (int)((mark->x + mark->width) * area->w / window->width);
    int top = area->y + (int)(mark->y * area->h / window->height) - 1;
    int bottom = area->y + (int)((mark->y + mark->height) * area->h / window->height);
    const SDL_Rect sides[] = {{left, top, right - left, 1},
                              {left, bottom, right - left + 1, 1},
                              {left, top, 1, bottom - top},
                              {right, top, 1, bottom - top}};
    SDL_FillRects(surface, sides, G_N_ELEMENTS(sides),
                  SDL_MapRGB(surface->format, mark->color >> 16, mark->color >> 8, mark->color));
}

static void draw_picture(const struct window *window, SDL_Surface *surface)
{
    const SDL_Rect *area = &window->area;
    const SDL_PixelFormat *format = surface->format;
    uint8_t *corner =
        (uint8_t *)surface->pixels + area->y * surface->pitch + area->x * format->BytesPerPixel;
    bool direct = format->format == SDL_PIXELFORMAT_RGB888;
    g_autofree uint32_t *between = direct ? NULL : g_new(uint32_t, (size_t)area->w * area->h);
    const struct scaler_picture from = {window->lines, window->width, window->scan_lines,
                                        window->width};
    const struct scaler_picture to = {direct ? (void *)corner : between, area->w, area->h,
                                      direct ? surface->pitch / format->BytesPerPixel : area->w};
    scaler_stretch(&from, &to);
    if (!direct)
        SDL_ConvertPixels(area->w, area->h, SDL_PIXELFORMAT_RGB888, between,
                          area->w * (int)sizeof *between, format->format, corner, surface->pitch);
    SDL_SetClipRect(surface, area);
    for (unsigned i = 0; i < window->marks->len; i++)
        draw_mark(window, &g_array_index(window->marks, struct window_mark, i), surface);
    SDL_SetClipRect(surface, NULL);
}

/* SDL makes a new surface whenever the window's size changes. */
static void draw(struct window *window, bool whole)
{
    SDL_Surface *surface = SDL_GetWindowSurface(window->sdl);
    if (!surface)
        return;
    SDL_Rect *area = &window->area;
    area->w = MAX(1, MIN(surface->w, surface->h * UNIT_WIDTH / UNIT_HEIGHT));
    area->h = MAX(1, MIN(surface->h, surface->w * UNIT_HEIGHT / UNIT_WIDTH));
    area->x = (surface->w - area->w) / 2;
    area->y = (surface->h - area->h) / 2;
    if (whole)
        SDL_FillRect(surface, NULL, SDL_MapRGB(surface->format, 0, 0, 0));
    if (window->lines)
        draw_picture(window, surface);
    SDL_UpdateWindowSurfaceRects(window->sdl, whole ? &surface->clip_rect : area, 1);
}

void window_redraw(struct window *window)
{
    draw(window, true);
}

void window_show(struct window *window, const struct vga_frame *frame)
{
    size_t size = sizeof *frame->lines * frame->width * frame->scan_lines;
    if (frame->width != window->width || frame->scan_lines != window->scan_lines)
        window->lines = g_realloc(window->lines, size);
    else if (frame->height == window->height && memcmp(window->lines, frame->lines, size) == 0)
        return;
    memcpy(window->lines, frame->lines, size);
    window->width = frame->width;
    window->height = frame->height;
    window->scan_lines = frame->scan_lines;
    draw(window, false);
}

void window_mark(struct window *window, const struct window_mark *marks, size_t count)
{
    g_array_set_size(window->marks, 0);
    g_array_append_vals(window->marks, marks, count);
    draw(window, false);
}
