/* A loop at 40 fps on SDL 3's SDL_DelayPrecise. Usage: sdl3 precise SECONDS
 * Prints the monotonic clock at the start and the end of each frame, in nanoseconds. */
#include <SDL3/SDL.h>

#include "frames.h"

int main(int argc, char **argv) {
    if (argc != 3 || !SDL_Init(0)) return 2;
    const int count = atoi(argv[2]) * FPS;
    Frame *frames = calloc(count, sizeof *frames);

    Uint64 deadline = SDL_GetTicksNS();
    for (int frame = 0; frame < count; frame++) {
        deadline += SDL_NS_PER_SECOND / FPS;
        const Uint64 now = SDL_GetTicksNS();
        if (now < deadline) SDL_DelayPrecise(deadline - now);
        frames[frame] = run_frame();
    }
    print_frames(frames, count);
    return 0;
}
