//! How a netplay client follows its server's clock.

use super::Rate;

/// Returns the speed at which a netplay client must run its `fps_timer` to keep up with its server. That speed is
/// `frame_speed + server_sync - server_lead_frames`, and at least a quarter of `frame_speed`.
///
/// `server_sync` is the frame on the server's newest packet minus the client's own `frame_num`.
/// A client that is too far behind runs faster and one that is too close runs slower, so it
/// settles `server_lead_frames` behind the newest data.
///
/// ```
/// use tickhopper::timing::{Rate, fps_chase};
///
/// assert_eq!(fps_chase(Rate::hz(40), 1, 1), Rate::hz(40));
/// assert_eq!(fps_chase(Rate::hz(40), 21, 1), Rate::hz(60));
/// assert_eq!(fps_chase(Rate::hz(40), -100, 1), Rate::hz(10));
/// ```
pub fn fps_chase(frame_speed: Rate, server_sync: i64, server_lead_frames: u32) -> Rate {
    let (ticks, seconds) = frame_speed.fraction();
    let mut ticks = i128::from(ticks);
    let mut seconds = i128::from(seconds);
    let frames_behind = i128::from(server_sync) - i128::from(server_lead_frames);
    let chase_ticks = ticks + frames_behind * seconds;
    if chase_ticks * 4 >= ticks {
        ticks = chase_ticks;
    } else {
        // The speed never falls below a quarter of `frame_speed`.
        seconds *= 4;
    }
    Rate::nearest(ticks.unsigned_abs(), seconds.unsigned_abs())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floor_is_a_quarter_of_frame_speed() {
        let speeds = [-28, -29, -30, -31].map(|server_sync| fps_chase(Rate::hz(40), server_sync, 0));
        assert_eq!(speeds, [12, 11, 10, 10].map(Rate::hz));
    }

    #[test]
    fn fraction_too_long_to_hold_loses_only_its_last_digits() {
        let nearly_40 = Rate::new(4_000_000_001, 100_000_000).unwrap();
        assert!((fps_chase(nearly_40, 21, 1).as_f64() - 60.0).abs() < 1e-6);
    }

    #[test]
    fn chase_is_exact_at_a_fractional_speed() {
        let ntsc = Rate::new(30_000, 1001).unwrap();
        assert_eq!(fps_chase(ntsc, 3, 1), Rate::new(32_002, 1001).unwrap());
        assert_eq!(fps_chase(ntsc, i64::MIN, 40), Rate::new(7500, 1001).unwrap());
        assert!(fps_chase(ntsc, i64::MAX, 0).as_f64() > 1e9);
    }
}
