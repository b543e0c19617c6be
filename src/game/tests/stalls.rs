//! Netgames in which the client cannot simply chase the server, because one machine stops, crawls or runs very fast.
//! `--nocapture` shows the figures.

use std::collections::BTreeMap;
use std::ops::Range;

use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::game::net::Trouble;
use crate::timing::Rate;

/// A `Side` describes how the host or the client behaves in a test: when its machine stalls, and which text its config
/// file holds from which millisecond on.
#[derive(Default)]
struct Side {
    configs: Vec<(u64, String)>,
    stalls: Vec<(Duration, Duration)>,
}

impl Side {
    fn set(ini: &str) -> Self {
        Self { configs: vec![(0, ini.into())], stalls: Vec::new() }
    }

    fn rig(&self, mut fake: Fake) -> Rig {
        fake.stalls.clone_from(&self.stalls);
        Rig::new(fake, &self.configs[0].1)
    }

    fn play(&self, rig: &mut Rig, game: &mut Game, millis: u64, mut look: impl FnMut(&Rig, &Game)) {
        for (from, ini) in &self.configs[1..] {
            rig.watch(game, *from, &mut look);
            // An empty file would count as one that is being saved.
            rig.write("game.ini", &format!("version = 1\n{ini}"));
        }
        rig.watch(game, millis, look);
    }
}

/// This holds what a test notes down about one frame of a netgame's client.
struct Sample {
    at: Duration,
    link: LinkStats,
    /// The number of frames by which the client's game loop is behind the host's world.
    behind: i64,
    /// The number of frames by which the client's newest confirmed (not predicted) world state is behind the host's
    /// world.
    unconfirmed: u64,
    /// This is true if the client's screen shows its own player facing left.
    faces_left: bool,
    drawn_fps: u64,
    load_ms: u32,
}

struct Seen {
    samples: Vec<Sample>,
    /// The time at which the host's world first had the client's player facing left.
    turned_on_host: Option<Duration>,
}

impl Seen {
    fn during(&self, millis: Range<u64>) -> impl Iterator<Item = &Sample> {
        let samples: Vec<_> =
            self.samples.iter().filter(|it| (ms(millis.start)..ms(millis.end)).contains(&it.at)).collect();
        assert!(!samples.is_empty());
        samples.into_iter()
    }

    /// Returns how long after the time `millis` the client's key press showed on its own screen, and in the host's
    /// world.
    fn key_delays(&self, millis: u64) -> [Duration; 2] {
        let shown = self.samples.iter().find(|sample| sample.faces_left).map(|sample| sample.at);
        [shown, self.turned_on_host].map(|at| at.expect("the key works") - ms(millis))
    }
}

/// Runs a host and a client until the time `millis`, and checks that every world which the client confirms is the
/// host's. The client holds Left from the time `key_at` on.
fn run(host: &Side, client: &Side, key_at: u64, millis: u64) -> Seen {
    let checksums = Mutex::new(BTreeMap::new());
    let (mut samples, mut turned_on_host) = (Vec::new(), None);
    let faces_left = |world: &World| world.players[0].is_some_and(|player| player.faces_left);
    let host_program = program(|fake| {
        let mut rig = host.rig(fake);
        let mut game = rig.host(endless_stroll(&rig));
        host.play(&mut rig, &mut game, millis + 2000, |rig, game| {
            let world = game.mode.confirmed_world();
            checksums.lock().unwrap().insert(world.frame, world.checksum());
            turned_on_host = turned_on_host.or(faces_left(world).then(|| rig.now()));
        });
    });
    let mut confirmed = Vec::new();
    let client_program = program(|mut fake| {
        fake.hold(Key::LEFT, key_at, millis + 2000);
        fake.fast_ppm = 1000;
        let mut rig = client.rig(fake);
        let mut game = rig.join().unwrap();
        client.play(&mut rig, &mut game, millis, |rig, game| {
            let host_frame = checksums.lock().unwrap().last_key_value().map_or(0, |(&frame, _)| frame);
            let world = game.mode.confirmed_world();
            confirmed.push((world.frame, world.checksum()));
            samples.push(Sample {
                at: rig.now(),
                link: link(game),
                behind: host_frame as i64 - rig.app.pacer.frame_num() as i64,
                unconfirmed: host_frame.saturating_sub(world.frame),
                faces_left: faces_left(game.mode.world()),
                load_ms: rig.app.settings().load_update_ms,
                drawn_fps: rig.app.pacer.stats().drawn_fps,
            });
        });
    });
    Universe::run(vec![host_program, client_program]);
    let checksums = checksums.into_inner().unwrap();
    assert!(confirmed.iter().all(|(frame, checksum)| checksums[frame] == *checksum));
    assert_eq!(samples.last().unwrap().link.mismatches, 0);
    Seen { samples, turned_on_host }
}

#[test]
fn keys_work_within_a_quarter_second_of_a_stopped_hosts_return() {
    for (stop, link) in [(600, ""), (3000, ""), (8000, ""), (3000, &bad_link(5)), (8000, &bad_link(5))] {
        let host = Side { stalls: vec![(ms(5000), ms(stop))], ..Side::set("") };
        let back_at = 5000 + stop;
        let [shown, on_host] = run(&host, &Side::set(link), back_at, back_at + 2000).key_delays(back_at);
        let kind = if link.is_empty() { "perfect" } else { "bad" };
        println!("host stops for {stop} ms, {kind} link: {shown:.0?} to the screen, {on_host:.0?} to the host");
        assert!(shown <= ms(250), "{stop}: {shown:?}");
        // The news of the host's return and the key each cross the link once.
        assert!(on_host <= ms(if link.is_empty() { 250 } else { 250 + 2 * 100 }), "{stop}: {on_host:?}");
    }
}

#[test]
fn client_follows_a_slow_hosts_real_speed_and_says_so() {
    let configs = [(0, ""), (5000, "load_update_ms = 300"), (70_000, "")].map(|(from, ini)| (from, ini.into())).into();
    let seen = run(&Side { configs, stalls: Vec::new() }, &Side::set(""), 60_000, 80_000);
    for sample in seen.during(10_000..70_000) {
        let Some(Trouble::SlowHost(speed)) = sample.link.trouble else { panic!("no word at {:?}", sample.at) };
        assert!((speed.as_f64() - 1.0 / 0.3).abs() < 0.02 && (-1..=3).contains(&sample.behind), "{:?}", sample.at);
    }
    assert!((198..=202).contains(&seen.during(10_000..70_000).count()));
    let [shown, on_host] = seen.key_delays(60_000);
    println!("host at 3.3 fps: {shown:.0?} to the screen, {on_host:.0?} to the host");
    // The bounds are one of the host's frames, and four of them.
    assert!(shown <= ms(300) && on_host <= ms(1200));
    assert!(seen.during(75_000..80_000).all(|it| it.link.trouble.is_none() && (0..=2).contains(&it.behind)));
}

#[test]
fn host_whose_draw_takes_300_ms_runs_ten_frames_for_each_picture_and_its_client_follows() {
    let seen = run(&Side::set("load_draw_ms = 300"), &Side::set(""), 20_000, 30_000);
    for sample in seen.during(10_000..30_000) {
        let Some(Trouble::SlowHost(speed)) = sample.link.trouble else { panic!("no word at {:?}", sample.at) };
        assert!((speed.as_f64() - 10.0 / 0.3).abs() < 0.02 && sample.behind.abs() <= 12, "{:?}", sample.at);
    }
    assert!(seen.key_delays(20_000)[0] <= ms(100));
}

#[test]
fn client_that_cannot_keep_up_stays_within_60_frames_of_its_lead_and_says_so() {
    for (frame_speed, load) in [(40, 26), (40, 30), (40, 200), (120, 30), (400, 30), (1000, 10)] {
        let host = Side::set(&format!("frame_speed = {frame_speed}"));
        let seen = run(&host, &Side::set(&format!("load_update_ms = {load}")), 25_000, 30_000);
        let behind = seen.during(0..30_000).map(|sample| sample.behind - 1).max().unwrap();
        let unconfirmed = seen.during(0..30_000).map(|sample| sample.unconfirmed).max().unwrap();
        let [_, on_host] = seen.key_delays(25_000);
        println!("{frame_speed} fps, updates of {load} ms: at most {behind} behind, {on_host:.0?} to the host");
        assert!(behind <= 60 && unconfirmed <= 61 && on_host <= ms(1000), "{frame_speed}, {load}: {unconfirmed}");
        assert!(seen.during(4000..30_000).all(|sample| matches!(sample.link.trouble, Some(Trouble::SlowHere(_)))));
    }
}

#[test]
fn at_1000_fps_over_a_long_link_every_frame_is_confirmed_and_the_late_keys_are_reported() {
    for link in ["sim_latency_ms = 100".into(), bad_link(20)] {
        let seen = run(&Side::set("frame_speed = 1000"), &Side::set(&link), 8000, 10_000);
        let unconfirmed = seen.during(3000..10_000).map(|sample| sample.unconfirmed).max().unwrap();
        let [_, on_host] = seen.key_delays(8000);
        println!("1000 fps: at most {unconfirmed} frames unconfirmed, {on_host:.0?} to the host");
        // A hundred frames are always on their way.
        assert!(unconfirmed <= 150 && on_host <= ms(250));
        assert!(seen.during(4000..10_000).all(|sample| sample.link.trouble == Some(Trouble::FarHost)));
    }
}

#[test]
fn after_random_stalls_and_loads_on_both_sides_the_client_locks_and_its_keys_work() {
    const CALM_FROM: u64 = 40_000;
    for seed in 0..24 {
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed);
        let (latency, loss) = (rng.random_range(0..=100), rng.random_range(0..=20));
        let link = format!("sim_latency_ms = {latency}\nsim_jitter_ms = {}\nsim_loss_percent = {loss}\n", latency / 5);
        let [host, client] = [String::new(), link].map(|always| {
            let mut side = Side::set(&always);
            let mut at = 2000;
            // The stalls of both sides together stay short of the time-out.
            while at < CALM_FROM - 4000 {
                match rng.random_range(0..4) {
                    0 => side.stalls.push((ms(at), ms(rng.random_range(0..3000)))),
                    1 => side.configs.push((at, format!("{always}load_update_ms = {}", rng.random_range(0..200)))),
                    2 => side.configs.push((at, format!("{always}load_draw_ms = {}", rng.random_range(0..500)))),
                    _ => side.configs.push((at, always.clone())),
                }
                at += rng.random_range(3500..6000);
            }
            side.configs.push((CALM_FROM, always));
            side
        });
        let seen = run(&host, &client, 52_000, 55_000);
        let calm = || seen.during(50_000..55_000);
        let locked = calm().filter(|sample| (sample.link.server_sync - 1).abs() <= 1).count();
        assert!(locked * 100 >= calm().count() * 98, "seed {seed}: {locked}");
        assert!(calm().all(|sample| sample.link.trouble.is_none()), "seed {seed}");
        let [shown, on_host] = seen.key_delays(52_000);
        // A client plays 21 frames ahead at most, and after a rough time gives them up slowly.
        assert!(
            shown <= Rate::hz(39).period() && on_host <= ms(latency + 22 * 25),
            "seed {seed}: {shown:?}, {on_host:?}"
        );
    }
}

#[test]
fn overloaded_client_stays_playable_and_recovers_within_a_second() {
    for (load, link) in [(27, ""), (30, ""), (60, ""), (200, ""), (30, "sim_latency_ms = 50"), (60, &bad_link(5))] {
        let loaded = format!("{link}\nload_update_ms = {load}");
        let configs = vec![(0, format!("{link}\n#")), (5000, loaded), (15_000, link.into())];
        let seen = run(&Side::set(""), &Side { configs, stalls: Vec::new() }, 12_000, 19_000);
        let most_predicted = |millis| seen.during(millis).map(|it| it.link.frames_predicted).max().unwrap();
        let [before, during, after] = [3000..5000, 5000..15_500, 16_500..19_000].map(most_predicted);
        let drawn_fps = seen.during(8000..15_000).map(|it| it.drawn_fps).min().unwrap();
        let [shown, on_host] = seen.key_delays(12_000);
        println!(
            "updates of {load} ms: predicts {before} then {during}, {drawn_fps} pictures, keys {shown:.0?} and {on_host:.0?}"
        );
        assert!(during.max(after) <= before + 1, "{load}: {before}, {during}, {after}");
        assert!(drawn_fps >= 1000 / (load + 25) - 1 && shown <= ms(2 * load + 50), "{load}: {drawn_fps}, {shown:?}");
        // The edited config file is read some frames after it is saved.
        let load_ended_at = seen.during(15_000..19_000).filter(|it| it.load_ms > 0).last().unwrap().at;
        let is_well = |it: &Sample| it.link.trouble.is_none() && (it.link.server_sync - 1).abs() <= 3;
        assert!(seen.during(load_ended_at.as_millis() as u64 + 1000..19_000).all(is_well), "{load}");
    }
}
