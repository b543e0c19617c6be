//! `MenuTimer` on SDL's real timer thread and event queue.

use std::thread;
use std::time::Duration;

use sdl2::event::Event;
use tickhopper::timing::{MenuTimer, Pacer, Rate};

/// One test, as SDL belongs to one thread.
#[test]
fn one_event_is_queued_at_most_and_none_after_stop_or_drop() {
    let sdl = sdl2::init().unwrap();
    let (queue, mut pump) = (sdl.event().unwrap(), sdl.event_pump().unwrap());
    let mut pacer = Pacer::new(Rate::hz(40));
    let queued = || queue.peek_events::<Vec<Event>>(100).len();
    // A slow machine can only hide a wrong event from this, and never make one.
    let queued_after_ten_ticks = || {
        thread::sleep(Duration::from_millis(100));
        queued()
    };
    let wait_for_an_event = || assert!((0..600).any(|_| queued_after_ten_ticks() > 0));

    // SDL has only 32,767 types of event to give out.
    let _timers = sdl.timer().unwrap();
    assert!((0..40_000).all(|_| MenuTimer::new(&sdl).is_ok()));

    let mut timer = MenuTimer::new(&sdl).unwrap();
    assert_eq!(queued_after_ten_ticks(), 0);
    for _ in 0..2 {
        timer.start(pacer.mnu_timer());
        wait_for_an_event();
        assert_eq!(queued_after_ten_ticks(), 1);

        queue.push_event(Event::Quit { timestamp: 0 }).unwrap();
        assert!(matches!(timer.wait(&mut pacer, &mut pump)[..], [Event::Quit { .. }]));

        wait_for_an_event();
        timer.stop();
        assert_eq!(queued_after_ten_ticks(), 0);
    }
    timer.start(pacer.mnu_timer());
    wait_for_an_event();
    drop(timer);
    assert_eq!(queued_after_ten_ticks(), 0);
}
