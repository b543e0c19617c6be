//! The data folder as the loops see it: a copy in memory, which a worker keeps up to date.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::folder::{DataFolder, LockHeld};
use super::progress::Progress;
use super::record::{Course, Record, Verdict};
use super::shelf::{LevelFile, ReplayFile};
use crate::game::platform::{Placement, Runner, Worker};
use crate::game::world::level;
use crate::game::world::replay::{Replay, Run, Take};
use crate::game::world::sim::Level;

/// Something that a solo player has done. `built_in` is a level's place in the tower.
pub enum Feat {
    Reached {
        built_in: usize,
        checkpoint: u16,
    },
    Finished {
        built_in: usize,
        cogs: usize,
        is_flawless: bool,
    },
    Skipped {
        built_in: usize,
    },
    /// A course has been run to its end. `takes` is `None` if the run is unranked.
    Ran {
        course: Course,
        takes: Option<Vec<Take>>,
    },
}

/// Something to be written.
enum Save {
    Progress(Progress),
    /// `serial` counts the runs.
    Record {
        course: Course,
        takes: Vec<Take>,
        player: String,
        serial: u64,
    },
}

/// A worker's answer.
enum News {
    Progress(Progress),
    Record(Course, Option<Record>),
    Exported(PathBuf),
    Verdict {
        serial: u64,
        verdict: Verdict,
    },
    ReplayFiles(Vec<ReplayFile>),
    LevelFiles(Vec<LevelFile>),
    /// The lock is held, so it is to be tried again.
    Postponed(Save),
    RecurringTrouble(String),
    SaveTrouble(String),
}

/// No call waits for the disk, but for [`open`](Self::open) and [`close`](Self::close).
pub struct Store {
    worker: Worker<DataFolder, Vec<News>>,
    /// Listing reads other people's files, which may take long. So no save waits for it, and nor does the end.
    lister: Worker<DataFolder, Vec<News>>,
    /// For its paths.
    folder: DataFolder,
    level_files: Vec<LevelFile>,
    progress: Progress,
    /// By the course's name.
    records: BTreeMap<String, Record>,
    /// Replays and levels that have been written, of which the player has not been told.
    exported: Vec<PathBuf>,
    replay_files: Option<Vec<ReplayFile>>,
    runs: u64,
    last_verdict: Verdict,
    postponed: Vec<Save>,
    retry_at: Duration,
    /// A trouble that comes again and again, as with a file that cannot be loaded, is told once.
    told_troubles: BTreeSet<String>,
}

impl Store {
    /// The progress is there at once, for the first picture. The worker deals with any fault in it.
    pub fn open(folder: DataFolder, new_runner: impl Fn() -> Runner) -> Self {
        let mut store = Self {
            lister: Worker::new(new_runner(), folder.clone()),
            folder: folder.clone(),
            level_files: Vec::new(),
            progress: folder.peek_at_progress().unwrap_or_default(),
            worker: Worker::new(new_runner(), folder),
            records: BTreeMap::new(),
            exported: Vec::new(),
            replay_files: None,
            runs: 0,
            last_verdict: Verdict::default(),
            postponed: Vec::new(),
            retry_at: Duration::ZERO,
            told_troubles: BTreeSet::new(),
        };
        store.ask(|folder| folder.progress().map(News::Progress).into_iter().collect());
        store
    }

    /// The progress holds for this run even where it cannot be saved.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// A level's best run, once it has been loaded.
    pub fn record(&self, level: &Arc<Level>) -> Option<&Arc<Run>> {
        self.records.get(&Course::Level(level.clone()).name())?.0.first()
    }

    /// The best tower run, floor by floor, once it has been loaded.
    pub fn tower_record(&self) -> Option<&[Arc<Run>]> {
        self.records.get(&Course::Tower.name()).map(|record| &record.0[..])
    }

    /// The floors' own records added up, if each has one.
    pub fn sum_of_best(&self) -> Option<u64> {
        level::built_in()[..level::tower::FLOORS].iter().map(|floor| Some(self.record(floor)?.frames())).sum()
    }

    /// On the last run: by the record in memory at first, and then by the one on disk.
    pub fn last_verdict(&self) -> Verdict {
        self.last_verdict
    }

    /// `None` until they have been listed.
    pub fn replay_files(&self) -> Option<&[ReplayFile]> {
        self.replay_files.as_deref()
    }

    /// As they were when they were last listed.
    pub fn level_files(&self) -> &[LevelFile] {
        &self.level_files
    }

    /// What a party can play: the built-in levels, and then those of the files that have no mistake.
    pub fn playable_levels(&self) -> impl Iterator<Item = &Arc<Level>> {
        level::built_in().iter().chain(self.level_files.iter().filter_map(|file| file.level.as_ref()))
    }

    /// Of something in the data folder.
    pub fn path(&self, name: &str) -> Result<PathBuf> {
        self.folder.path(name)
    }

    pub fn load_record(&mut self, course: Course) {
        self.ask(move |folder| vec![News::Record(course.clone(), folder.record(&course))]);
    }

    pub fn load_built_in_records(&mut self) {
        level::built_in().iter().for_each(|level| self.load_record(Course::Level(level.clone())));
        self.load_record(Course::Tower);
    }

    pub fn list_replay_files(&mut self) {
        self.replay_files = None;
        self.lister.start(|folder| vec![News::ReplayFiles(folder.replay_files())]);
    }

    /// Their records are loaded after them.
    pub fn list_level_files(&mut self) {
        self.lister.start(|folder| vec![News::LevelFiles(folder.level_files())]);
    }

    /// Writes a level into the folder `levels`. See [`take_exported`](Self::take_exported).
    pub fn keep_level(&mut self, level: Arc<Level>) {
        self.ask(move |folder| match folder.keep_level(&level) {
            Ok(path) => vec![News::Exported(path)],
            Err(error) => vec![News::SaveTrouble(format!("the level was not saved: {error:#}"))],
        });
    }

    pub fn save_placement(&mut self, placement: Placement) {
        self.ask(move |folder| {
            let trouble = |error| News::RecurringTrouble(format!("the window's place was not saved: {error:#}"));
            folder.save_placement(placement).err().map(trouble).into_iter().collect()
        });
    }

    pub fn save_address(&mut self, address: &str) {
        self.progress.remember(address);
        self.save(Save::Progress(self.progress.clone()));
    }

    pub fn save_feat(&mut self, feat: Feat, player: &str) {
        let stem = |index: usize| level::built_in_stems()[index].to_owned();
        let mut news = Progress::default();
        match feat {
            Feat::Reached { built_in, checkpoint } => _ = news.reach(&stem(built_in), checkpoint),
            Feat::Finished { built_in, cogs, is_flawless } => {
                news.cogs.insert(stem(built_in), cogs);
                news.flawless.extend(is_flawless.then(|| stem(built_in)));
            }
            Feat::Skipped { built_in } => _ = news.skipped.insert(stem(built_in)),
            Feat::Ran { course, takes } => return self.save_run(course, takes, player),
        }
        let before = self.progress.clone();
        self.progress.absorb(&news);
        // A finish is always written, which makes up for any save that has failed.
        if self.progress != before || !news.cogs.is_empty() {
            self.save(Save::Progress(self.progress.clone()));
        }
    }

    fn save_run(&mut self, course: Course, takes: Option<Vec<Take>>, player: &str) {
        self.runs += 1;
        let frames = takes.as_ref().map(|takes| takes.iter().map(|take| take.inputs.len() as u64).sum());
        self.last_verdict = Verdict::on(frames, self.records.get(&course.name()));
        if let Some(takes) = takes {
            self.save(Save::Record { course, takes, player: player.into(), serial: self.runs });
        }
    }

    /// Writes the replay that `make` gives into the folder `replays`. See [`take_exported`](Self::take_exported).
    pub fn export(&mut self, make: impl FnOnce() -> Result<Replay> + Send + 'static) {
        self.ask(|folder| match make().and_then(|replay| folder.export(&replay)) {
            Ok(path) => vec![News::Exported(path)],
            Err(error) => vec![News::SaveTrouble(format!("the replay was not saved: {error:#}"))],
        });
    }

    /// Where the replays and levels have gone that were written since the last call.
    pub fn take_exported(&mut self) -> Vec<PathBuf> {
        mem::take(&mut self.exported)
    }

    /// Call in each pass of a loop. It takes in the worker's answers, and gives what the player
    /// should be told.
    pub fn update(&mut self, now: Duration) -> Vec<String> {
        let mut answers = self.worker.answers();
        answers.extend(self.lister.answers());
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
                if let Save::Record { course, serial, .. } = save {
                    news.push(News::Verdict { serial, verdict: Verdict::on(None, folder.record(&course).as_ref()) });
                }
                news
            }
        });
    }

    fn ask(&mut self, job: impl FnOnce(&mut DataFolder) -> Vec<News> + Send + 'static) {
        self.worker.start(|folder| {
            let mut news = job(folder);
            news.extend(folder.take_troubles().into_iter().map(News::RecurringTrouble));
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
                News::Record(course, Some(record)) => drop(self.records.insert(course.name(), record)),
                News::Record(course, None) => drop(self.records.remove(&course.name())),
                News::Exported(path) => self.exported.push(path),
                News::Verdict { serial, verdict } if serial == self.runs => self.last_verdict = verdict,
                News::Verdict { .. } => {}
                News::ReplayFiles(files) => self.replay_files = Some(files),
                News::LevelFiles(files) => {
                    files
                        .iter()
                        .filter_map(|file| file.level.clone())
                        .for_each(|level| self.load_record(Course::Level(level)));
                    self.level_files = files;
                }
                News::Postponed(save) => self.postponed.push(save),
                News::RecurringTrouble(trouble) => {
                    if self.told_troubles.insert(trouble.clone()) {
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
    fn write_to(&self, folder: &mut DataFolder) -> Result<Vec<News>> {
        Ok(match self {
            Self::Progress(progress) => vec![News::Progress(folder.save_progress(progress)?)],
            Self::Record { course, takes, player, serial } => {
                let (verdict, record) = folder.offer_record(course, &Replay::of_takes(takes, player)?)?;
                vec![News::Verdict { serial: *serial, verdict }, News::Record(course.clone(), Some(record))]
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
