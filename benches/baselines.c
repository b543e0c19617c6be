/* Four usual ways to pace a loop at 40 fps. Usage: baselines allegro|addtimer|delay|gfx SECONDS
 * Prints the monotonic clock at the start and the end of each frame, in nanoseconds. */
#include <SDL.h>
#include <SDL2_framerate.h>
#include <allegro5/allegro.h>

#include "frames.h"

enum { PERIOD_MS = 1000 / FPS };
enum Way { BUSY_WAIT, ADD_TIMER, GFX, DELAY };
static const char *const NAMES[] = {"allegro", "addtimer", "gfx", "delay"};

static Uint32 post_tick(Uint32 interval, void *semaphore) {
    SDL_SemPost(semaphore);
    return interval;
}

int main(int argc, char **argv) {
    if (argc != 3 || SDL_Init(SDL_INIT_TIMER) != 0) return 2;
    enum Way way = BUSY_WAIT;
    while (way < DELAY && strcmp(argv[1], NAMES[way]) != 0) way++;
    const int count = atoi(argv[2]) * FPS;
    Frame *frames = calloc(count, sizeof *frames);

    ALLEGRO_TIMER *fps_timer = NULL;
    SDL_sem *ticks = SDL_CreateSemaphore(0);
    FPSmanager manager;
    if (way == BUSY_WAIT) {
        if (!al_init()) return 1;
        al_start_timer(fps_timer = al_create_timer(1.0 / FPS));
    } else if (way == ADD_TIMER) {
        SDL_AddTimer(PERIOD_MS, post_tick, ticks);
    } else if (way == GFX) {
        SDL_initFramerate(&manager);
        SDL_setFramerate(&manager, FPS);
    }

    Uint32 began = SDL_GetTicks();
    for (int frame = 0; frame < count; frame++) {
        if (way == BUSY_WAIT) {
            while (al_get_timer_count(fps_timer) <= frame) {}
        } else if (way == ADD_TIMER) {
            SDL_SemWait(ticks);
        } else if (way == GFX) {
            SDL_framerateDelay(&manager);
        } else {
            const Uint32 used = SDL_GetTicks() - began;
            if (used < PERIOD_MS) SDL_Delay(PERIOD_MS - used);
            began = SDL_GetTicks();
        }
        frames[frame] = run_frame();
    }
    print_frames(frames, count);
    return 0;
}
