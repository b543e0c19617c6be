/* The yardstick for drawing: an empty 640x360 picture, scaled by a plain loop straight into the
 * window's surface and shown whole, as fast as can be. Usage: empty SECONDS */
#include <SDL.h>

enum { WIDTH = 640, HEIGHT = 360 };
Uint32 picture[HEIGHT][WIDTH];

static void scale_row(const Uint32 *restrict from, Uint32 *restrict to, int width) {
    if (width == 2 * WIDTH) {
        for (int x = 0; x < WIDTH; x++) to[2 * x] = to[2 * x + 1] = from[x];
    } else if (width == 3 * WIDTH) {
        for (int x = 0; x < WIDTH; x++) to[3 * x] = to[3 * x + 1] = to[3 * x + 2] = from[x];
    } else {
        const int step = (WIDTH << 16) / width;
        for (int x = 0; x < width; x++) to[x] = from[x * step >> 16];
    }
}

int main(int argc, char **argv) {
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    if (argc != 2 || SDL_Init(SDL_INIT_VIDEO) != 0) return 2;
    SDL_Window *window = SDL_CreateWindow("empty", 0, 0, 2 * WIDTH, 2 * HEIGHT, 0);
    const Uint64 end = SDL_GetTicks64() + 1000 * atoi(argv[1]);
    while (SDL_GetTicks64() < end) {
        SDL_Event event;
        while (SDL_PollEvent(&event)) {}
        SDL_Surface *surface = SDL_GetWindowSurface(window);
        if (!surface || surface->format->BytesPerPixel != 4) return 1;
        for (int y = 0, last_source = -1; y < surface->h; y++) {
            char *row = (char *)surface->pixels + y * surface->pitch;
            const int source = y * HEIGHT / surface->h;
            if (source == last_source) {
                memcpy(row, row - surface->pitch, 4 * surface->w);
            } else {
                scale_row(picture[source], (Uint32 *)row, surface->w);
            }
            last_source = source;
        }
        SDL_UpdateWindowSurfaceRects(window, &(SDL_Rect){0, 0, surface->w, surface->h}, 1);
    }
    return 0;
}
