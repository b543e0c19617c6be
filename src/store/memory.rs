//! The data folder as the loops see it: a copy in memory, which a worker keeps up to date.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::folder::{DataFolder, LockHeld, ReplayFile, Verdict};
use super::progress::Progress;
use crate::level;
use crate::platform::{Runner, Worker};
use crate::replay::Run;
use crate::sim::{Input, Level};

/// A solo run that has reached the exit.
pub struct Finish {
    pub level: Arc<Level>,
    /// The level's place in the tower, if it has one.
    pub built_in: Option<usize>,
    pub cogs: usize,
    /// `None` for a run that is unranked.
    pub inputs: Option<Vec<Input>>,
}

/// Something to be written.
enum Save {
    Progress(Progress),
    /// `serial` counts the finishes.
    Record {
        level: Arc<Level>,
        inputs: Vec<Input>,
        serial: u64,
    },
}

/// A worker's answer.
enum News {
    Progress(Progress),
    /// By the level's id.
    Record(u64, Option<Run>),
    Verdict {
        serial: u64,
        verdict: Verdict,
    },
    ReplayFiles(Vec<ReplayFile>),
    /// The lock is held, so it is to be tried again.
    Postponed(Save),
    LoadTrouble(String),
    SaveTrouble(String),
}

/// No call waits for the disk, but for [`open`](Self::open) and [`close`](Self::close).
pub struct Store {
    worker: Worker<DataFolder, Vec<News>>,
    replays_dir: Option<PathBuf>,
    progress: Progress,
    /// By the level's id.
    records: BTreeMap<u64, Arc<Run>>,
    replay_files: Option<Vec<ReplayFile>>,
    finishes: u64,
    last_verdict: Verdict,
    postponed: Vec<Save>,
    retry_at: Duration,
    /// A file that cannot be loaded is looked at again and again, and complained of once.
    load_troubles: BTreeSet<String>,
}

impl Store {
    /// The progress is there at once, for the first picture. The worker deals with any fault in it.
    pub fn open(folder: DataFolder, runner: Runner) -> Self {
        let mut store = Self {
            replays_dir: folder.replays_dir(),
            progress: folder.peek_at_progress().unwrap_or_default(),
            worker: Worker::new(runner, folder),
            records: BTreeMap::new(),
            replay_files: None,
            finishes: 0,
            last_verdict: Verdict::default(),
            postponed: Vec::new(),
            retry_at: Duration::ZERO,
            load_troubles: BTreeSet::new(),
        };
        store.ask(|folder| folder.progress().map(News::Progress).into_iter().collect());
        store
    }

    /// The progress holds for this run even where it cannot be saved.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// A level's best run, once it has been loaded.
    pub fn record(&self, level: &Level) -> Option<&Arc<Run>> {
        self.records.get(&level.id)
    }

    /// On the last finish: by the record in memory at first, and then by the one on disk.
    pub fn last_verdict(&self) -> Verdict {
        self.last_verdict
    }

    /// `None` until they have been listed.
    pub fn replay_files(&self) -> Option<&[ReplayFile]> {
        self.replay_files.as_deref()
    }

    /// Where a player puts replays from others.
    pub fn replays_dir(&self) -> Option<&Path> {
        self.replays_dir.as_deref()
    }

    pub fn load_record(&mut self, level: Arc<Level>) {
        self.ask(move |folder| vec![News::Record(level.id, folder.record(&level))]);
    }

    pub fn load_built_in_records(&mut self) {
        self.ask(|folder| {
            let levels = level::built_in().unwrap_or_default();
            levels.iter().map(|level| News::Record(level.id, folder.record(level))).collect()
        });
    }

    pub fn list_replay_files(&mut self) {
        self.replay_files = None;
        self.ask(|folder| vec![News::ReplayFiles(folder.replay_files())]);
    }

    pub fn save_address(&mut self, address: &str) {
        self.progress.remember(address);
        self.save(Save::Progress(self.progress.clone()));
    }

    pub fn save_finish(&mut self, Finish { level, built_in, cogs, inputs }: Finish) {
        self.finishes += 1;
        let record = self.record(&level).map(Arc::as_ref);
        self.last_verdict = match &inputs {
            Some(inputs) => Verdict::on(inputs.len(), record),
            None => Verdict { best_before: record.map(Run::frames), is_record: false },
        };
        if let Some(inputs) = inputs {
            self.save(Save::Record { level, inputs, serial: self.finishes });
        }
        if let Some(index) = built_in {
            let cogs = [(level::built_in_stems()[index].into(), cogs)].into();
            self.progress.absorb(&Progress { cogs, ..Progress::default() });
            self.save(Save::Progress(self.progress.clone()));
        }
    }

    /// Call in each pass of a loop. It takes in the worker's answers, and gives what the player
    /// should be told.
    pub fn update(&mut self, now: Duration) -> Vec<String> {
        let answers = self.worker.answers();
        let troubles = self.take_in(answers);
        if now >= self.retry_at {
            self.retry_at = now + Duration::from_secs(1);
            self.retry();
        }
        troubles
    }

    /// Waits until all has been saved that can be. Gives what the player should be told.
    pub fn close(mut self) -> Vec<String> {
        let answers = self.worker.finish();
        let mut troubles = self.take_in(answers);
        self.ask(|folder| {
            folder.be_patient_again();
            Vec::new()
        });
        self.retry();
        let answers = self.worker.finish();
        troubles.extend(self.take_in(answers));
        troubles.extend(self.postponed.iter().map(|save| format!("{}: the data folder is locked", save.failure())));
        troubles.dedup();
        troubles
    }

    fn retry(&mut self) {
        for save in mem::take(&mut self.postponed) {
            self.save(save);
        }
    }

    fn save(&mut self, save: Save) {
        self.ask(|folder| match save.write_to(folder) {
            Ok(news) => news,
            Err(error) if error.is::<LockHeld>() => vec![News::Postponed(save)],
            Err(error) => {
                let mut news = vec![News::SaveTrouble(format!("{}: {error:#}", save.failure()))];
                if let Save::Record { level, serial, .. } = save {
                    let best_before = folder.record(&level).map(|record| record.frames());
                    news.push(News::Verdict { serial, verdict: Verdict { best_before, is_record: false } });
                }
                news
            }
        });
    }

    fn ask(&mut self, job: impl FnOnce(&mut DataFolder) -> Vec<News> + Send + 'static) {
        self.worker.start(|folder| {
            let mut news = job(folder);
            news.extend(folder.take_troubles().into_iter().map(News::LoadTrouble));
            news
        });
    }

    fn take_in(&mut self, answers: Vec<Vec<News>>) -> Vec<String> {
        let mut troubles = Vec::new();
        for news in answers.into_iter().flatten() {
            match news {
                News::Progress(mut saved) => {
                    saved.absorb(&self.progress);
                    self.progress = saved;
                }
                News::Record(id, Some(record)) => drop(self.records.insert(id, Arc::new(record))),
                News::Record(id, None) => drop(self.records.remove(&id)),
                News::Verdict { serial, verdict } if serial == self.finishes => self.last_verdict = verdict,
                News::Verdict { .. } => {}
                News::ReplayFiles(files) => self.replay_files = Some(files),
                News::Postponed(save) => self.postponed.push(save),
                News::LoadTrouble(trouble) => {
                    if self.load_troubles.insert(trouble.clone()) {
                        troubles.push(trouble);
                    }
                }
                News::SaveTrouble(trouble) => troubles.push(trouble),
            }
        }
        troubles
    }
}

impl Save {
    fn write_to(&self, folder: &mut DataFolder) -> anyhow::Result<Vec<News>> {
        Ok(match self {
            Self::Progress(progress) => vec![News::Progress(folder.save_progress(progress)?)],
            Self::Record { level, inputs, serial } => {
                let (verdict, record) = folder.offer_record(level, inputs)?;
                vec![News::Verdict { serial: *serial, verdict }, News::Record(level.id, Some(record))]
            }
        })
    }

    fn failure(&self) -> &'static str {
        match self {
            Self::Progress(_) => "progress was not saved",
            Self::Record { .. } => "the record was not saved",
        }
    }
}
