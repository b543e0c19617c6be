//! The search for a way through the level, in the background.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering};

use crate::game::platform::{Runner, Worker};
use crate::game::world::level::Document;
use crate::game::world::replay::{RANKED_SPEED, Take};
use crate::game::world::sim::{Cell, Level, Vec2, World};
use crate::game::world::{level, search};
use crate::timing::PerfectTimer;

/// What the loop and a running search tell each other. Dropping it stops the search.
struct Link(Arc<Signals>);

#[derive(Default)]
struct Signals {
    percent: AtomicI64,
    is_cancelled: AtomicBool,
}

impl Drop for Link {
    fn drop(&mut self) {
        self.0.is_cancelled.store(true, Ordering::Relaxed);
    }
}

/// What a search has come to.
pub struct Finding {
    pub text: String,
    /// To the exit, or to where it stuck.
    pub route: Vec<Vec2>,
    pub stuck_at: Option<Cell>,
}

pub struct Proof {
    /// A search that was cancelled finds nothing.
    worker: Worker<(), Option<Finding>>,
    running: Option<Link>,
    pub finding: Option<Finding>,
    /// What the search or its finding is of.
    document: Option<Document>,
}

impl Proof {
    pub fn new(runner: Runner) -> Self {
        Self { worker: Worker::new(runner, ()), running: None, finding: None, document: None }
    }

    /// `level` is the document's.
    pub fn start(&mut self, document: Document, level: Arc<Level>) {
        self.cancel();
        let signals = self.running.insert(Link(Arc::default())).0.clone();
        self.document = Some(document);
        self.worker.start(move |()| {
            let finding = search(World::new(level, 0), &signals);
            (!signals.is_cancelled.load(Ordering::Relaxed)).then_some(finding)
        });
    }

    pub fn cancel(&mut self) {
        self.running = None;
        self.finding = None;
        self.document = None;
    }

    /// How much of the way a running search has come.
    pub fn percent(&self) -> Option<i64> {
        self.running.as_ref().map(|link| link.0.percent.load(Ordering::Relaxed))
    }

    /// Whether the level has changed since the search began.
    pub fn is_stale(&self, document: &Document) -> bool {
        self.document.as_ref() != Some(document)
    }

    /// Call in each pass of the loop.
    pub fn update(&mut self) {
        // Only the last job's answer can be that of the search that is running.
        let last = self.worker.answers().pop().flatten();
        if self.worker.is_idle() && self.running.take().is_some() {
            self.finding = last.inspect(|finding| log::info!("{}", finding.text));
        }
    }
}

fn search(start: World, signals: &Signals) -> Finding {
    let result = search::find_a_way(&start, |headway| {
        signals.percent.store(headway.percent, Ordering::Relaxed);
        !signals.is_cancelled.load(Ordering::Relaxed)
    });
    let (text, inputs, stuck_at) = match result {
        Ok(way) => {
            let time = PerfectTimer::new(RANKED_SPEED, way.inputs.len() as u64);
            let but = if way.has_slack { "" } else { ", but only with a jump that leaves a player no slack" };
            (format!("Proved: it can be finished in {time}{but}"), way.inputs, None)
        }
        Err(_) if !level::reaches_an_exit(start.level()) => {
            ("No way: the exit is walled off from the start".into(), Vec::new(), None)
        }
        Err(headway) => (
            format!("No way found. The search stuck {}% of the way", headway.percent),
            headway.inputs,
            Some(headway.cell),
        ),
    };
    Finding { text, route: Take::new(start, inputs).trail(), stuck_at }
}
