/* Times a program's pictures from outside it. Loaded with LD_PRELOAD, it writes the monotonic clock
 * after each SDL_RenderPresent, in nanoseconds, to the file that PRESENTS names. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void SDL_RenderPresent(void *renderer) {
    static void (*present)(void *);
    static FILE *out;
    if (!present) {
        present = dlsym(RTLD_NEXT, "SDL_RenderPresent");
        out = fopen(getenv("PRESENTS"), "w");
    }
    present(renderer);
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    fprintf(out, "%lld\n", now.tv_sec * 1000000000LL + now.tv_nsec);
}
