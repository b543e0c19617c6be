//! A present that waits for the display.

use super::*;

const NTSC: Rate = Rate::new(60_000, 1001).unwrap();
/// A test runs this many frames, which is six times the 1001 in which a 60 fps game gains one frame on a 59.94 Hz
/// display.
const FRAMES: u64 = 6 * 1001;

/// Runs a game on a pretend display with vsync, and returns the numbers of the frames that were not drawn.
fn skipped_frames(frame_speed: u32, refresh_rate: Rate, phase: Duration, work: Duration) -> Vec<u64> {
    let display = Timer::new(Duration::ZERO, refresh_rate);
    let mut pacer = pacer(frame_speed);
    pacer.vsync = true;
    pacer.clock.now = phase;
    let mut skipped = Vec::new();
    for frame_num in 1..=FRAMES {
        let frame = pacer.next_frame();
        let ticks = Rate::hz(frame_speed).ticks_in(pacer.clock.now - phase);
        assert!((frame_num..=frame_num + 1).contains(&ticks), "the speed is exact");
        pacer.clock.now += us(100);
        if frame.draw_frame {
            // The work and the return from the present both vary a little.
            let jitter = us(frame_num * 7919 % 300);
            pacer.clock.now = display.next_tick(pacer.clock.now + work + jitter) + jitter / 2;
        } else {
            skipped.push(frame_num);
        }
    }
    skipped
}

#[test]
fn only_the_pictures_that_the_display_has_no_refresh_for_are_lost() {
    for refresh_rate in [Rate::hz(60), NTSC, Rate::hz(120), Rate::hz(144)] {
        for frame_speed in [30, 40, 60] {
            for (phase, work) in [(0, 1), (3, 4), (9, 4), (15, 4), (6, 12)] {
                let skipped = skipped_frames(frame_speed, refresh_rate, ms(phase), ms(work));
                let case = format!("{frame_speed} fps at {refresh_rate} Hz, phase {phase}, work {work}: {skipped:?}");
                if (frame_speed, refresh_rate) == (60, NTSC) {
                    assert!((5..=6).contains(&skipped.len()), "{case}");
                    assert!(skipped.windows(2).all(|pair| pair[1] - pair[0] > 980), "{case}");
                } else {
                    assert!(skipped.is_empty(), "{case}");
                }
            }
        }
    }
}
