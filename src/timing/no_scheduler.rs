//! Stands in for `scheduler.rs` on the systems that offer an ordinary thread none of its ways.

pub(super) fn are_all_cores_busy() -> bool {
    false
}

pub(super) fn with_short_slice(sleeps: impl FnOnce(bool)) {
    sleeps(false);
}
