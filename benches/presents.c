/* Times a program's pictures from outside it. Loaded with LD_PRELOAD, it writes the monotonic clock
 * after each update of the window's surface, in nanoseconds, to the file that PRESENTS names. It
 * also gives the window the size in WINDOW_SIZE, such as 1280x720. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void *SDL_CreateWindow(const char *title, int x, int y, int width, int height, unsigned flags) {
    void *(*create)(const char *, int, int, int, int, unsigned) = dlsym(RTLD_NEXT, "SDL_CreateWindow");
    sscanf(getenv("WINDOW_SIZE"), "%dx%d", &width, &height);
    return create(title, x, y, width, height, flags);
}

int SDL_UpdateWindowSurfaceRects(void *window, const void *rects, int count) {
    static int (*update)(void *, const void *, int);
    static FILE *out;
    if (!update) {
        update = dlsym(RTLD_NEXT, "SDL_UpdateWindowSurfaceRects");
        out = fopen(getenv("PRESENTS"), "w");
    }
    const int status = update(window, rects, count);
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    fprintf(out, "%lld\n", now.tv_sec * 1000000000LL + now.tv_nsec);
    return status;
}
