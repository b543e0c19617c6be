/* What the C loops of the benchmark share: a frame's work, and the log of when each frame started and ended. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { FPS = 40, WORK_NS = 200000, INTERRUPTED_NS = 20000 };
typedef struct { long long start, end; } Frame;

static long long read_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

/* Uses the processor for as long as a small game's frame does. An empty loop looks steadier than any real one.
 * Time spent interrupted is no work. Asking the kernel for the time used would itself invite an interruption. */
static Frame run_frame(void) {
    const long long start = read_clock();
    long long last = start;
    for (long long worked = 0; worked < WORK_NS;) {
        const long long now = read_clock();
        if (now - last < INTERRUPTED_NS) worked += now - last;
        last = now;
    }
    return (Frame){start, last};
}

static void print_frames(const Frame *frames, int count) {
    for (int frame = 0; frame < count; frame++) printf("%lld,%lld\n", frames[frame].start, frames[frame].end);
}
