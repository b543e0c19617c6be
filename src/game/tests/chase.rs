//! One client against one server, over the worst link that is promised, with clocks 0.1% apart.
//! `--nocapture` shows the figures.

use super::*;
use crate::game::audio::Cue;
use crate::game::modes::ClientMode;
use crate::game::net::Trouble;
use crate::game::world::sim::{EventKind, PIXEL};

/// This holds what a test notes down about one frame of a netgame's client.
#[derive(Clone, Copy)]
struct Sample {
    at: Duration,
    link: LinkStats,
    shown: u64,
    confirmed: u64,
    frame_num: u64,
    /// The distance by which the client had to correct its predicted position of the host's player in this frame.
    correction: i32,
}

#[derive(Default)]
struct Trial {
    ini: String,
    millis: u64,
    server_stall: Option<(Duration, Duration)>,
    client_stall: Option<(Duration, Duration)>,
    /// Ten seconds into the test, this many frames are added to the client's frame counter, to put it out of step.
    shove: i64,
}

impl Trial {
    fn new(ini: String, millis: u64) -> Self {
        Self { ini, millis, ..Self::default() }
    }

    fn run(&self) -> Vec<Sample> {
        let mut samples = Vec::new();
        let server = program(|mut fake| {
            // The server has run for a day, on a clock that has nothing to do with the client's.
            fake.stalls.extend(self.server_stall);
            fake.origin = ms(86_400_000);
            let mut rig = Rig::with_bot(fake, "", 1);
            let mut game = rig.host(endless_stroll(&rig));
            rig.until(&mut game, self.millis + 500);
        });
        let client = program(|mut fake| {
            fake.stalls.extend(self.client_stall);
            fake.fast_ppm = 1000;
            let mut rig = Rig::with_bot(fake, &self.ini, 2);
            let mut game = rig.join().unwrap();
            let mut look = |rig: &Rig, game: &Game| {
                let (shown, confirmed, correction) = (
                    game.mode.world().frame,
                    game.mode.confirmed_world().frame,
                    game.mode.roster().corrections[0].max_abs(),
                );
                samples.push(Sample {
                    at: rig.now(),
                    link: link(game),
                    shown,
                    confirmed,
                    frame_num: rig.app.pacer.frame_num(),
                    correction,
                });
            };
            rig.watch(&mut game, 10_000, &mut look);
            if self.shove != 0 {
                let shoved = rig.app.pacer.frame_num().saturating_add_signed(self.shove);
                rig.app.pacer.set_frame_num(shoved);
            }
            rig.watch(&mut game, self.millis, look);
        });
        Universe::run(vec![server, client]);
        assert_eq!(samples.last().unwrap().link.mismatches, 0);
        samples
    }
}

fn after(samples: &[Sample], millis: u64) -> &[Sample] {
    &samples[samples.partition_point(|sample| sample.at < ms(millis))..]
}

/// Returns the seconds from the time `millis` until a client that has fallen out of step with its server is back in
/// step, which means one frame behind the server's newest packet, give or take a frame.
fn time_to_lock(samples: &[Sample], millis: u64) -> f64 {
    let locked = |sample: &&Sample| (sample.link.server_sync - 1).abs() <= 1;
    let mut since_away = after(samples, millis).iter().skip_while(|sample| locked(sample) && sample.link.jumps == 0);
    (since_away.find(locked).unwrap().at - ms(millis)).as_secs_f64()
}

fn percent(samples: &[Sample], holds: impl Fn(&Sample, &Sample) -> bool) -> f64 {
    100.0 * samples.windows(2).filter(|pair| holds(&pair[0], &pair[1])).count() as f64 / (samples.len() - 1) as f64
}

#[test]
fn client_chases_from_20_frames_off_in_3_s_and_jumps_from_60_ahead_or_200_behind_at_once() {
    for (shove, limit) in [(20, 3.0), (-20, 3.0), (60, 0.25), (-200, 0.25)] {
        let seconds = time_to_lock(&Trial { shove, ..Trial::new(bad_link(20), 20_000) }.run(), 10_000);
        println!("lock from {shove:+}: {seconds:.2} s");
        assert!(seconds <= limit, "{shove}: {seconds}");
    }
}

#[test]
fn client_locks_again_within_a_quarter_second_of_a_3_s_stall_on_either_side() {
    let stall = Some((ms(12_000), ms(3000)));
    for (server_stall, client_stall) in [(stall, None), (None, stall)] {
        let samples = Trial { server_stall, client_stall, ..Trial::new(bad_link(20), 25_000) }.run();
        let seconds = time_to_lock(&samples, 15_000);
        println!("lock after the {} stalls: {seconds:.2} s", if server_stall.is_some() { "server" } else { "client" });
        assert!(seconds <= 0.25, "{seconds}");
        assert!(
            samples.iter().all(|sample| sample.link.fps_chase.as_f64() >= 10.0 && sample.link.frames_predicted <= 40)
        );
        assert_eq!(
            samples
                .iter()
                .any(|sample| sample.link.trouble == Some(Trouble::Silent) && sample.link.fps_chase.as_f64() == 40.0),
            server_stall.is_some()
        );
    }
}

#[test]
fn settled_client_reaches_every_figure() {
    for (loss_percent, late_limit) in [(5, 0.2), (20, 1.0)] {
        let samples = Trial::new(bad_link(loss_percent), 610_000).run();
        let samples = after(&samples, 10_000);
        let (first, last, frames) = (samples[0], samples[samples.len() - 1], samples.len() as f64);
        let locked = percent(samples, |_, now| (now.link.server_sync - 1).abs() <= 1);
        let speed = (last.frame_num - first.frame_num) as f64 / (last.at - first.at).as_secs_f64();
        let late = 100.0 * (last.link.late_inputs - first.link.late_inputs) as f64 / frames;
        let steady = percent(samples, |then, now| now.shown == then.shown + 1);
        let predicted = || samples.iter().map(|sample| sample.link.frames_predicted);
        let (mean, peak) = (predicted().sum::<u64>() as f64 / frames, predicted().max().unwrap());
        println!(
            "{loss_percent}% loss: locked {locked:.2}%, {speed:.4} fps, late {late:.3}%, steady {steady:.3}%, predicted {mean:.1} / {peak}"
        );
        assert!(
            locked >= 99.0
                && (speed - 40.0).abs() <= 0.05
                && late <= late_limit
                && steady >= 99.8
                && mean <= 14.0
                && peak <= 20
        );

        let mean_of =
            |value: fn(&LinkStats) -> f64| samples.iter().map(|sample| value(&sample.link)).sum::<f64>() / frames;
        assert!((mean_of(|link| link.loss_percent.into()) - f64::from(loss_percent)).abs() < 2.0);
        assert!((0.2..0.25).contains(&mean_of(|link| link.ping.as_secs_f64())));
    }
}

#[test]
fn longer_lead_starves_the_confirmed_world_less_and_shows_others_later() {
    let rows = [0, 1, 3, 8].map(|lead| {
        let ini =
            format!("sim_latency_ms = 50\nsim_jitter_ms = 40\nsim_loss_percent = 10\nserver_lead_frames = {lead}");
        let samples = Trial::new(ini, 310_000).run();
        let samples = after(&samples, 10_000);
        let starved = percent(samples, |_, now| now.confirmed < now.frame_num);
        let guessed =
            samples.iter().map(|sample| sample.shown - sample.confirmed).sum::<u64>() as f64 / samples.len() as f64;
        let corrections: Vec<_> =
            samples.iter().map(|sample| f64::from(sample.correction / PIXEL)).filter(|&pixels| pixels > 0.0).collect();
        let correction = corrections.iter().sum::<f64>() / corrections.len() as f64;
        println!(
            "lead {lead}: starved {starved:.1}%, others guessed for {:.0} ms, mean correction {correction:.0} px",
            guessed * 25.0
        );
        (starved, guessed)
    });
    assert!(rows.windows(2).all(|pair| pair[0].0 > pair[1].0 && pair[0].1 < pair[1].1), "{rows:?}");
}

#[test]
fn editing_the_lead_from_1_to_5_moves_server_sync_and_the_speed_returns() {
    let client = program(|fake| {
        let mut rig = Rig::new(fake, "server_lead_frames = 1");
        let mut game = rig.join().unwrap();
        rig.until(&mut game, 3000);
        assert_eq!(link(&game).server_sync, 1);
        rig.write("game.ini", "server_lead_frames = 5 ; later");
        let mut speeds = Vec::new();
        rig.watch(&mut game, 8000, |_, game| speeds.push(link(game).fps_chase.as_f64()));
        speeds.dedup();
        assert_eq!(
            (speeds, link(&game).server_sync, link(&game).mismatches),
            (vec![60.0, 56.0, 57.0, 58.0, 59.0, 60.0], 5, 0)
        );
    });
    Universe::run(vec![idle_host("frame_speed = 60", 9000), client]);
}

#[test]
fn largest_edit_of_the_lead_moves_a_client_by_the_formula_and_never_by_a_jump() {
    let client = program(|fake| {
        let mut rig = Rig::new(fake, &format!("{}server_lead_frames = 0", bad_link(20)));
        let mut game = rig.join().unwrap();
        for (lead, until) in [(0, 3000), (40, 13_000), (0, 23_000)] {
            rig.write("game.ini", &format!("{}server_lead_frames = {lead}", bad_link(20)));
            rig.until(&mut game, until);
            assert!((link(&game).server_sync - lead).abs() <= 1 && link(&game).jumps == 0, "{lead}");
        }
    });
    Universe::run(vec![idle_host("", 24_000), client]);
}

#[test]
fn own_key_shows_in_the_same_frame_and_sounds_once_at_any_latency_and_lead() {
    for (latency, lead) in [(0, 1), (100, 1), (100, 40), (400, 1)] {
        let client = program(|mut fake| {
            fake.has_window = true;
            fake.hold(Key::LEFT, 8000, 8300).hold(Key::SPACE, 9000, 9300);
            let mut rig = Rig::new(fake, &format!("sim_latency_ms = {latency}\nserver_lead_frames = {lead}"));
            let sounds = rig.listen();
            let mut game = rig.join().unwrap();
            rig.until(&mut game, 7900);
            let x = me(&game).pos.x;
            rig.watch(&mut game, 8100, |rig, game| {
                assert_eq!(me(game).pos.x < x, rig.now() >= ms(8000), "{latency} ms, lead {lead}")
            });
            rig.until(&mut game, 12_000);
            let jumps =
                sounds.try_iter().filter(|sound| matches!(sound, Sound::Cue(Cue::World(EventKind::Jump), _))).count();
            assert!(
                jumps == 1 && game.mode.confirmed_world().players[0].unwrap().pos.x < x,
                "{latency} ms, lead {lead}"
            );
        });
        Universe::run(vec![idle_host("", 13_000), client]);
    }
}

#[test]
fn checksum_mismatch_is_reported_once_and_healed() {
    let checksums = Mutex::new(Vec::new());
    let server = program(|fake| {
        let mut rig = Rig::with_bot(fake, "", 1);
        let mut game = rig.host(Source::BuiltIn(0));
        rig.watch(&mut game, 9000, |_, game| checksums.lock().unwrap().push(game.mode.confirmed_world().checksum()));
    });
    let client = program(|fake| {
        let mut rig = Rig::with_bot(fake, &bad_link(20), 2);
        let mut game = rig.join().unwrap();
        let agrees = |game: &Game| {
            game.mode.confirmed_world().checksum()
                == checksums.lock().unwrap()[game.mode.confirmed_world().frame as usize - 1]
        };
        rig.until(&mut game, 5000);
        mode_of::<ClientMode>(&mut game).client.corrupt();
        assert!(!agrees(&game));
        rig.until(&mut game, 6000);
        rig.watch(&mut game, 8000, |_, game| assert!(agrees(game) && link(game).mismatches == 1));
    });
    Universe::run(vec![server, client]);
}

#[test]
fn client_with_a_slow_draw_locks_again_after_a_stall() {
    let samples =
        Trial { client_stall: Some((ms(12_000), ms(3000))), ..Trial::new("load_draw_ms = 100".into(), 30_000) }.run();
    // A draw that lasts four frames makes `server_sync` swing by four frames.
    assert!(after(&samples, 22_000).iter().all(|sample| (sample.link.server_sync - 1).abs() <= 5));
}

#[test]
fn prediction_follows_an_edited_lead_as_fast_as_the_chase_and_no_input_is_late_for_it() {
    let client = program(|fake| {
        let mut rig = Rig::with_bot(fake, "server_lead_frames = 14\nsim_latency_ms = 50", 2);
        let mut game = rig.join().unwrap();
        rig.until(&mut game, 10_000);
        let before = link(&game);
        for (lead, until) in [(2, 14_000), (14, 18_000)] {
            rig.app.set_for_this_run("server_lead_frames", lead);
            rig.until(&mut game, until);
            let after = link(&game);
            assert!(after.server_sync.abs_diff(lead) <= 1, "{after:?}");
            assert!(
                (after.frames_predicted as i64).abs_diff(before.frames_predicted as i64 - 14 + lead) <= 1,
                "{after:?}"
            );
        }
        rig.until(&mut game, 25_000);
        assert_eq!(link(&game).late_inputs, before.late_inputs);
    });
    Universe::run(vec![idle_host("", 26_000), client]);
}
