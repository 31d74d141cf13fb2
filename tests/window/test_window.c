/* The scaler, and the window on SDL's dummy driver, which takes events that a test makes up. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "emu/front/window/internal.h"
#include "emu/front/window/scaler.h"

enum { WHITE = 0xFFFFFF, GREY = 0x7F7F7F, RED = 0xFF0000 };

static void only_an_edge_inside_a_pixel_is_mixed(void **state)
{
    (void)state;
    uint32_t from[] = {0, WHITE}, to[6];
    const uint32_t even[] = {0, 0, 0, WHITE, WHITE, WHITE}, odd[] = {0, 0, GREY, WHITE, WHITE};
    scaler_stretch(&(struct scaler_picture){from, 2, 1, 2}, &(struct scaler_picture){to, 6, 1, 6});
    assert_memory_equal(to, even, sizeof even);
    scaler_stretch(&(struct scaler_picture){from, 2, 1, 2}, &(struct scaler_picture){to, 5, 1, 5});
    assert_memory_equal(to, odd, sizeof odd);
    scaler_stretch(&(struct scaler_picture){from, 1, 2, 1}, &(struct scaler_picture){to, 1, 5, 1});
    assert_memory_equal(to, odd, sizeof odd);
}

static void one_colour_stays_that_colour_at_any_size(void **state)
{
    (void)state;
    enum { COLOR = 0xC0FFEE };
    g_autoptr(GRand) random = g_rand_new_with_seed(13);
    for (int round = 0; round < 500; round++) {
        struct scaler_picture pictures[2];
        for (int i = 0; i < 2; i++) {
            unsigned width = g_rand_int_range(random, 1, 60),
                     height = g_rand_int_range(random, 1, 60);
            pictures[i] =
                (struct scaler_picture){g_new0(uint32_t, width * height), width, height, width};
        }
        for (unsigned i = 0; i < pictures[0].width * pictures[0].height; i++)
            pictures[0].pixels[i] = COLOR;
        scaler_stretch(&pictures[0], &pictures[1]);
        for (unsigned i = 0; i < pictures[1].width * pictures[1].height; i++)
            assert_int_equal(pictures[1].pixels[i], COLOR);
        g_free(pictures[0].pixels);
        g_free(pictures[1].pixels);
    }
}

static int open_window(void **state)
{
    g_setenv("SDL_VIDEODRIVER", "dummy", true);
    *state = window_open(&(struct window_options){.scale = 1}, NULL);
    return *state == NULL;
}

static int close_window(void **state)
{
    window_close(*state);
    return 0;
}

static struct window_event after(struct window *window, SDL_Event event)
{
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    SDL_PushEvent(&event);
    return window_next_event(window, 0);
}

static struct window_event after_key(struct window *window, SDL_Scancode place, SDL_Keymod held,
                                     bool down)
{
    SDL_Keysym key = {.scancode = place, .sym = SDL_GetKeyFromScancode(place), .mod = held};
    return after(
        window,
        (SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .state = down, .keysym = key}});
}

static void each_key_of_a_pc_keyboard_has_its_own_code(void **state)
{
    (void)state;
    g_autoptr(GHashTable) codes = g_hash_table_new(NULL, NULL);
    for (int place = 0; place < SDL_NUM_SCANCODES; place++)
        g_hash_table_add(codes, GUINT_TO_POINTER(window_guest_key(place)));
    g_hash_table_remove(codes, NULL);
    assert_int_equal(g_hash_table_size(codes), 101 - 2); /* all but Print Screen and Pause */
    assert_int_equal(window_guest_key(SDL_SCANCODE_W), 0x11);
    assert_int_equal(window_guest_key(SDL_SCANCODE_LEFT), 0x14B);
    assert_int_equal(window_guest_key(SDL_SCANCODE_KP_4), 0x4B);
}

static void hot_keys_leave_the_keys_of_games_alone(void **state)
{
    const SDL_Keymod both = KMOD_LCTRL | KMOD_LALT;
    assert_int_equal(after_key(*state, SDL_SCANCODE_P, KMOD_LCTRL, true).key, 0x19);
    assert_int_equal(after_key(*state, SDL_SCANCODE_P, both, false).key, 0x19);
    assert_int_equal(after_key(*state, SDL_SCANCODE_UP, both, true).kind, WINDOW_KEY);
    assert_int_equal(after_key(*state, SDL_SCANCODE_SPACE, both, true).kind, WINDOW_KEY);
    assert_int_equal(after_key(*state, SDL_SCANCODE_P, both, true).hot_key, 'p');
    assert_int_equal(after_key(*state, SDL_SCANCODE_P, KMOD_NONE, false).kind, WINDOW_NOTHING);
}

static void a_dropped_file_is_reported(void **state)
{
    SDL_Event drop = {.drop = {.type = SDL_DROPFILE, .file = SDL_strdup("my demo.com")}};
    struct window_event event = after(*state, drop);
    assert_int_equal(event.kind, WINDOW_DROP);
    assert_string_equal(event.path, "my demo.com");
}

static void a_mark_surrounds_its_pixels(void **state)
{
    struct window *window = *state;
    const uint32_t pixels[4 * 4] = {0};
    window_show(window,
                &(struct vga_frame){.width = 4, .height = 4, .scan_lines = 4, .lines = pixels});
    window_mark(window, &(struct window_mark){1, 1, 1, 1, RED}, 1);
    const uint32_t *row = (uint32_t *)SDL_GetWindowSurface(window->sdl)->pixels + 90 * 320;
    for (int x = 0; x < 320; x++)
        assert_int_equal(row[x], x == 79 || x == 160 ? RED : 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_an_edge_inside_a_pixel_is_mixed),
        cmocka_unit_test(one_colour_stays_that_colour_at_any_size),
        cmocka_unit_test(each_key_of_a_pc_keyboard_has_its_own_code),
        cmocka_unit_test(hot_keys_leave_the_keys_of_games_alone),
        cmocka_unit_test(a_dropped_file_is_reported),
        cmocka_unit_test(a_mark_surrounds_its_pixels),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
