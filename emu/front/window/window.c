/* Opens the window and draws in it. Pictures are scaled by the processor, straight into the
 * window's surface: that needs no graphics card, and costs far less than OpenGL without one. */
#include <locale.h>
#include <string.h>

#include "emu/base/text.h"
#include "emu/front/window/internal.h"
#include "emu/front/window/scaler.h"
#include "emu/host/terminal.h"

enum { UNIT_WIDTH = 320, UNIT_HEIGHT = 240, USUAL_SCALE = 3 };
enum { BORDER_SHARE = 48 }; /* the border on each side is this fraction of the screen */

static bool driver_is(const char *name)
{
    return g_strcmp0(SDL_GetCurrentVideoDriver(), name) == 0;
}

static bool start_video(void)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    int errors = host_hush(); /* Wayland complains when SDL tries it */
    bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    host_unhush(errors);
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
    g_free(window->borders);
    g_free(window);
}

void window_set_title(struct window *window, const char *title)
{
    g_autofree char *valid = text_one_line(title);
    if (strcmp(valid, SDL_GetWindowTitle(window->sdl)) == 0)
        return;
    /* In a UTF-8 locale, SDL 2.26 gives X11's WM_NAME a type that xdotool cannot search. */
    g_autofree char *locale = g_strdup(setlocale(LC_CTYPE, NULL));
    setlocale(LC_CTYPE, "C");
    SDL_SetWindowTitle(window->sdl, valid);
    setlocale(LC_CTYPE, locale);
}

static uint32_t pixel_of(const SDL_Surface *surface, uint32_t color)
{
    return SDL_MapRGB(surface->format, color >> 16, color >> 8, color);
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
    SDL_FillRects(surface, sides, G_N_ELEMENTS(sides), pixel_of(surface, mark->color));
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

/* The overscan colour of each scan line, in the margin between `screen` and the picture. */
static void draw_border(const struct window *window, const SDL_Rect *screen, SDL_Surface *surface)
{
    const SDL_Rect *area = &window->area;
    for (int y = screen->y; y < screen->y + screen->h; y++) {
        int row = CLAMP(y - area->y, 0, area->h - 1);
        int width = row == y - area->y ? area->x - screen->x : screen->w;
        const SDL_Rect sides[] = {{screen->x, y, width, 1},
                                  {screen->x + screen->w - width, y, width, 1}};
        SDL_FillRects(surface, sides, G_N_ELEMENTS(sides),
                      pixel_of(surface, window->borders[row * window->scan_lines / area->h]));
    }
}

static SDL_Rect centred(const SDL_Surface *surface, int width, int height)
{
    return (SDL_Rect){(surface->w - width) / 2, (surface->h - height) / 2, width, height};
}

/* SDL makes a new surface whenever the window's size changes. */
static void draw(struct window *window, bool whole)
{
    SDL_Surface *surface = SDL_GetWindowSurface(window->sdl);
    if (!surface)
        return;
    int width = MAX(1, MIN(surface->w, surface->h * UNIT_WIDTH / UNIT_HEIGHT));
    int height = MAX(1, MIN(surface->h, surface->w * UNIT_HEIGHT / UNIT_WIDTH));
    const SDL_Rect screen = centred(surface, width, height);
    window->area = window->borders ? centred(surface, width - width / BORDER_SHARE * 2,
                                             height - height / BORDER_SHARE * 2)
                                   : screen;
    if (whole)
        SDL_FillRect(surface, NULL, pixel_of(surface, 0));
    if (window->borders)
        draw_border(window, &screen, surface);
    if (window->lines)
        draw_picture(window, surface);
    SDL_UpdateWindowSurfaceRects(window->sdl, whole ? &surface->clip_rect : &screen, 1);
}

void window_redraw(struct window *window)
{
    draw(window, true);
}

/* Copies, and returns whether that changed anything. */
static bool update(uint32_t *kept, const uint32_t *fresh, size_t count)
{
    bool changed = memcmp(kept, fresh, count * sizeof *kept) != 0;
    if (changed)
        memcpy(kept, fresh, count * sizeof *kept);
    return changed;
}

/* The border gets room once it has a colour, and keeps it until the mode changes: a border that
 * flashes must not make the picture jump. */
static bool update_borders(struct window *window, const struct vga_frame *frame)
{
    for (unsigned line = 0; !window->borders && line < frame->scan_lines; line++) {
        if (frame->borders[line])
            window->borders = g_new0(uint32_t, frame->scan_lines);
    }
    return window->borders && update(window->borders, frame->borders, frame->scan_lines);
}

void window_show(struct window *window, const struct vga_frame *frame)
{
    size_t count = (size_t)frame->width * frame->scan_lines;
    bool changed = frame->width != window->width || frame->height != window->height ||
                   frame->scan_lines != window->scan_lines;
    if (changed) {
        g_clear_pointer(&window->borders, g_free);
        g_free(window->lines);
        window->lines = g_new0(uint32_t, count);
        window->width = frame->width;
        window->height = frame->height;
        window->scan_lines = frame->scan_lines;
    }
    changed |= update(window->lines, frame->lines, count);
    changed |= frame->borders && update_borders(window, frame);
    if (changed)
        draw(window, false);
}

void window_mark(struct window *window, const struct window_mark *marks, size_t count)
{
    g_array_set_size(window->marks, 0);
    g_array_append_vals(window->marks, marks, count);
    draw(window, false);
}
