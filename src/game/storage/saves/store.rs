//! The saved data as the loops see it: a copy in memory, which a background worker keeps in step with the data folder.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::file_list::FileList;
use super::folder::{DataFolder, LockHeld};
use super::level_chores::Chore;
use super::progress::Progress;
use super::record::{Comparison, Course, Record};
use super::set_order;
use crate::game::platform::{Placement, Runner, Worker};
use crate::game::world::level::set::{self, SetLevel};
use crate::game::world::level::{self, Medal};
use crate::game::world::replay::{Replay, Run, Take};
use crate::game::world::sim::Level;

/// Something that the player has achieved in a solo game, and that is to be saved.
pub enum Achievement {
    /// The player reached a checkpoint in the built-in level whose index is `built_in`.
    Reached { built_in: usize, checkpoint: u16 },
    /// The player finished the built-in level whose index is `built_in`, having collected `cogs` cogs (the game's
    /// coins). `is_flawless` is set if they did so without dying, in an attempt that is eligible for a best time.
    Finished { built_in: usize, cogs: usize, is_flawless: bool },
    /// The player finished the level of a set that has this ID, having collected `cogs` cogs.
    FinishedInSet { level_id: u64, cogs: usize },
    /// The player skipped the built-in level whose index is `built_in`.
    Skipped { built_in: usize },
    /// The player completed `course`, which is one level or the whole game, perhaps in a new best time. `takes` holds
    /// the recorded inputs for each level, or is `None` if the time does not count, for example because an option made
    /// the game easier.
    Ran { course: Course, takes: Option<Vec<Take>> },
}

/// A request to save the player's progress or a best time. It is kept and retried while another program has the folder
/// of saved data locked.
enum Save {
    /// Asks for this record of the player's progress through the levels to be merged into the save file.
    Progress(Progress),
    /// Asks for a finished attempt to be saved if it beats the best time for `course`, which is one level or the whole
    /// game. `takes` holds its recorded inputs, and `serial` numbers the attempt, to match the result to it later.
    Record { course: Course, takes: Vec<Take>, player: String, serial: u64 },
}

/// A result that a background job, which loads or saves the player's data, sends back to the game loop.
enum Answer {
    /// A background job has read the player's progress through the levels from the disk, to be merged into the copy in
    /// memory.
    Progress(Progress),
    /// A background job reports the saved best time for a level or for the whole game, or `None` if there is none.
    Record(Course, Option<Record>),
    /// A background job reports the best times that were set on a built-in course before it changed, newest first.
    EarlierRecords(Course, Vec<Record>),
    /// A background job has saved a replay or a level to the file at this path.
    Exported(PathBuf),
    /// A background job has changed a level file as this sentence says, or has failed to.
    ChoreDone(Result<String>),
    /// A background job reports how the player's finished playthrough numbered `serial` compares with the best time on
    /// the disk.
    Comparison { serial: u64, comparison: Comparison },
    /// A background job could not carry out this request to save, because another program had the folder locked. It
    /// must be tried again later.
    Postponed(Save),
    /// A warning for the player about a saved file. It may come up repeatedly, and is shown only the first time.
    RecurringWarning(String),
    /// A message for the player that something could not be saved. It is shown every time.
    SaveFailed(String),
}

/// The player's saved data: progress, best times, and lists of replays and levels. It is held in memory, and read and
/// written in the background, so only [`open`](Self::open), [`close`](Self::close) and the methods that say so wait for
/// the disk.
pub struct Store {
    worker: Worker<DataFolder, Vec<Answer>>,
    /// The list of replays or levels that a menu is showing. It has threads of its own, so it delays neither saving nor
    /// quitting.
    pub file_list: FileList,
    /// The folder of saved data, used here only to build paths. The background jobs that read and write it have their
    /// own copies.
    folder: DataFolder,
    progress: Progress,
    /// The player's fastest playthroughs that have been loaded so far, each of one level or of the whole game, keyed by
    /// the name of the file that holds it.
    records: BTreeMap<String, Record>,
    /// For each built-in course that has changed since the player set a record on it, this is that record's number of
    /// frames. It has the same keys as `records`.
    earlier_bests: BTreeMap<String, u64>,
    /// What has come of each export and chore, until the player has been told.
    news: Vec<Result<String>>,
    /// The number of chores that have gone well since the program started.
    pub chores_done: u64,
    /// The number of playthroughs, of a level or of the whole game, finished since the program started. It serves as
    /// the last one's serial number, to match it to the result of saving it.
    runs: u64,
    last_comparison: Comparison,
    postponed: Vec<Save>,
    retry_at: Duration,
    /// The warnings that have already been shown, so that a recurring problem, such as an unreadable file, is reported
    /// once.
    shown_warnings: BTreeSet<String>,
}

impl Store {
    /// Opens the player's saved data in `folder`, using `new_runner` to make the queues for background jobs. The
    /// player's progress is read immediately, so that the first screen can show it.
    pub fn open(folder: DataFolder, new_runner: impl Fn() -> Runner) -> Self {
        let mut store = Self {
            file_list: FileList::new(folder.clone(), &new_runner),
            folder: folder.clone(),
            progress: folder.peek_at_progress().unwrap_or_default(),
            worker: Worker::new(new_runner(), folder),
            records: BTreeMap::new(),
            earlier_bests: BTreeMap::new(),
            news: Vec::new(),
            chores_done: 0,
            runs: 0,
            last_comparison: Comparison::default(),
            postponed: Vec::new(),
            retry_at: Duration::ZERO,
            shown_warnings: BTreeSet::new(),
        };
        store.start_job(|folder| folder.progress().map(Answer::Progress).into_iter().collect());
        store
    }

    /// Returns the player's progress through the built-in levels, including any that could not be saved to the disk.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Returns the fastest saved playthrough of a level, or `None` if there is none or it has not been loaded yet.
    pub fn record(&self, level: &Arc<Level>) -> Option<&Arc<Run>> {
        self.records.get(&Course::Level(level.clone()).name())?.0.first()
    }

    /// Returns the fastest saved playthrough of the whole tower (the main levels in order), with one entry for each
    /// level. Returns `None` if there is none or it has not been loaded yet.
    pub fn tower_record(&self) -> Option<&[Arc<Run>]> {
        self.records.get(&Course::Tower.name()).map(|record| &record.0[..])
    }

    /// Returns the player's best time on a built-in course as it was in an earlier release, in frames. Returns `None` if
    /// the course has not changed, or if there is no such time or it has not been loaded yet.
    pub fn earlier_best(&self, course: &Course) -> Option<u64> {
        self.earlier_bests.get(&course.name()).copied()
    }

    /// Returns the best medal that the player has ever won in the built-in level with this index.
    pub fn medal(&self, built_in: usize) -> Option<Medal> {
        self.progress.medals.get(level::built_in_stems()[built_in]).copied()
    }

    /// Returns the sum, in frames, of the player's best times on all the non-bonus levels, which is the time of an
    /// ideal playthrough of the game. Returns `None` if one of them has no best time.
    pub fn sum_of_best(&self) -> Option<u64> {
        level::built_in()[..level::tower::FLOORS].iter().map(|floor| Some(self.record(floor)?.frames())).sum()
    }

    /// Returns how the time of the player's last finished playthrough compares with their previous best. The answer is
    /// first based on the best time in memory, and is corrected once the one on the disk has been checked.
    pub fn last_comparison(&self) -> Comparison {
        self.last_comparison
    }

    /// Returns the path of the named file or subfolder in the folder of saved data. Fails if no location for that
    /// folder is known.
    pub fn path(&self, name: &str) -> Result<PathBuf> {
        self.folder.path(name)
    }

    /// Starts loading the saved best time for a level, or for the whole tower of levels, in the background.
    pub fn load_record(&mut self, course: Course) {
        self.start_job(move |folder| {
            let (record, earlier) = (folder.record(&course), folder.earlier_records(&course));
            vec![Answer::Record(course.clone(), record), Answer::EarlierRecords(course, earlier)]
        });
    }

    pub fn load_built_in_records(&mut self) {
        for level in level::built_in() {
            self.load_record(Course::Level(level.clone()));
        }
        self.load_record(Course::Tower);
    }

    /// Starts saving a level as a file in the data folder's `levels` subfolder, in the background.
    /// [`take_news`](Self::take_news) gives the file's path once it is written.
    pub fn keep_level(&mut self, level: Arc<Level>) {
        self.start_job(move |folder| match folder.keep_level(&level) {
            Ok(path) => vec![Answer::Exported(path)],
            Err(error) => vec![Answer::SaveFailed(format!("the level was not saved: {error:#}"))],
        });
    }

    /// Starts a chore in the background.
    pub fn start_chore(&mut self, chore: Chore) {
        self.start_job(move |folder| vec![Answer::ChoreDone(folder.do_chore(&chore))]);
    }

    /// Returns the first level of the set in `folder` that the player has not finished, or else its very first. This
    /// method waits for the disk.
    pub fn where_to_continue(&self, folder: &Path) -> Result<SetLevel> {
        set::first_level(folder, |level| self.folder.is_finished(level, &self.progress))
    }

    /// Returns the path for a new level at the end of the set in `folder`. This method waits for the disk.
    pub fn new_level_in(&self, folder: &Path) -> Result<PathBuf> {
        self.folder.place_at_end(folder, set_order::NEW_STEM)
    }

    pub fn save_placement(&mut self, placement: Placement) {
        self.start_job(move |folder| match folder.save_placement(placement) {
            Ok(()) => Vec::new(),
            Err(error) => vec![Answer::RecurringWarning(format!("the window's place was not saved: {error:#}"))],
        });
    }

    /// Adds a server's address to the saved list of those that the player has recently joined.
    pub fn save_address(&mut self, address: &str) {
        self.progress.add_address(address);
        self.save(Save::Progress(self.progress.clone()));
    }

    /// Records something that the named player has achieved, such as finishing a level, and saves it in the background.
    pub fn save_achievement(&mut self, achievement: Achievement, player: &str) {
        let stem = |index: usize| level::built_in_stems()[index].to_owned();
        let mut gained = Progress::default();
        match achievement {
            Achievement::Reached { built_in, checkpoint } => gained.add_checkpoint(&stem(built_in), checkpoint),
            Achievement::Finished { built_in, cogs, is_flawless } => {
                gained.cogs.insert(stem(built_in), cogs);
                if is_flawless {
                    gained.flawless.insert(stem(built_in));
                }
            }
            Achievement::FinishedInSet { level_id, cogs } => _ = gained.cogs.insert(Progress::name_of(level_id), cogs),
            Achievement::Skipped { built_in } => _ = gained.skipped.insert(stem(built_in)),
            Achievement::Ran { course, takes } => return self.save_run(course, takes, player),
        }
        let before = self.progress.clone();
        self.progress.merge(&gained);
        // A finish is always written, which makes up for any save that has failed.
        if self.progress != before || !gained.cogs.is_empty() {
            self.save(Save::Progress(self.progress.clone()));
        }
    }

    fn save_run(&mut self, course: Course, takes: Option<Vec<Take>>, player: &str) {
        self.runs += 1;
        let frames = takes.as_ref().map(|takes| takes.iter().map(|take| take.inputs.len() as u64).sum());
        self.last_comparison = Comparison::new(frames, self.records.get(&course.name()));
        if let Some(takes) = takes {
            self.save(Save::Record { course, takes, player: player.into(), serial: self.runs });
        }
    }

    /// Calls `make` in the background, and saves the replay that it returns in the data folder's `replays` subfolder.
    /// [`take_news`](Self::take_news) gives the file's path once it is written.
    pub fn export(&mut self, make: impl FnOnce() -> Result<Replay> + Send + 'static) {
        self.start_job(|folder| match make().and_then(|replay| folder.export(&replay)) {
            Ok(path) => vec![Answer::Exported(path)],
            Err(error) => vec![Answer::SaveFailed(format!("the replay was not saved: {error:#}"))],
        });
    }

    /// Returns what has come of each export and chore since the last call.
    pub fn take_news(&mut self) -> Vec<Result<String>> {
        mem::take(&mut self.news)
    }

    /// Collects the results of background loading and saving, and retries postponed saves once a second. Returns any
    /// warnings to show the player. Call this method every frame.
    pub fn update(&mut self, now: Duration) -> Vec<String> {
        let answers = self.worker.answers();
        let warnings = self.apply_answers(answers);
        if now >= self.retry_at {
            self.retry_at = now + Duration::from_secs(1);
            self.retry();
        }
        warnings
    }

    /// Waits until everything that can be saved has been, and returns any warnings to show the player.
    pub fn close(mut self) -> Vec<String> {
        let answers = self.worker.finish();
        let mut warnings = self.apply_answers(answers);
        self.start_job(|folder| {
            folder.wait_for_lock_again();
            Vec::new()
        });
        self.retry();
        let answers = self.worker.finish();
        warnings.extend(self.apply_answers(answers));
        warnings.extend(self.postponed.iter().map(|save| format!("{}: the data folder is locked", save.failure())));
        warnings.extend(self.news.iter().filter_map(|news| Some(format!("{:#}", news.as_ref().err()?))));
        warnings.dedup();
        warnings
    }

    fn retry(&mut self) {
        for save in mem::take(&mut self.postponed) {
            self.save(save);
        }
    }

    fn save(&mut self, save: Save) {
        self.start_job(|folder| match save.write_to(folder) {
            Ok(answers) => answers,
            Err(error) if error.is::<LockHeld>() => vec![Answer::Postponed(save)],
            Err(error) => {
                let mut answers = vec![Answer::SaveFailed(format!("{}: {error:#}", save.failure()))];
                if let Save::Record { course, serial, .. } = save {
                    let comparison = Comparison::new(None, folder.record(&course).as_ref());
                    answers.push(Answer::Comparison { serial, comparison });
                }
                answers
            }
        });
    }

    /// Runs `job` on the data folder in the background. Any warnings that it causes are added to the results it
    /// returns.
    fn start_job(&mut self, job: impl FnOnce(&mut DataFolder) -> Vec<Answer> + Send + 'static) {
        self.worker.start(|folder| {
            let mut answers = job(folder);
            answers.extend(folder.take_warnings().into_iter().map(Answer::RecurringWarning));
            answers
        });
    }

    /// Notes in the progress that the player has won `medals` on `course`, if that is a built-in level.
    fn add_medals(&mut self, course: &Course, medals: impl IntoIterator<Item = Option<Medal>>) {
        let Course::Level(level) = course else { return };
        let Some(index) = level::built_in_index(level) else { return };
        let before = self.medal(index);
        for medal in medals.into_iter().flatten() {
            self.progress.add_medal(level::built_in_stems()[index], medal);
        }
        if self.medal(index) != before {
            self.save(Save::Progress(self.progress.clone()));
        }
    }

    /// Applies the results of finished background jobs to the data in memory, and returns any warnings to show the
    /// player.
    fn apply_answers(&mut self, answers: Vec<Vec<Answer>>) -> Vec<String> {
        let mut warnings = Vec::new();
        for answer in answers.into_iter().flatten() {
            match answer {
                Answer::Progress(mut saved) => {
                    saved.merge(&self.progress);
                    self.progress = saved;
                }
                Answer::Record(course, Some(record)) => {
                    // The medal times may have changed since the record was set, and the better medal counts.
                    self.add_medals(&course, [record.medal(), course.medal_for(record.frames())]);
                    self.records.insert(course.name(), record);
                }
                Answer::EarlierRecords(course, records) => {
                    self.add_medals(&course, records.iter().map(Record::medal));
                    self.earlier_bests.extend(records.first().map(|newest| (course.name(), newest.frames())));
                }
                Answer::Record(course, None) => drop(self.records.remove(&course.name())),
                Answer::Exported(path) => self.news.push(Ok(format!("Saved as {}", path.display()))),
                Answer::ChoreDone(result) => {
                    self.chores_done += u64::from(result.is_ok());
                    self.news.push(result);
                    self.file_list.read_again();
                }
                Answer::Comparison { serial, comparison } if serial == self.runs => self.last_comparison = comparison,
                Answer::Comparison { .. } => {}
                Answer::Postponed(save) => self.postponed.push(save),
                Answer::RecurringWarning(warning) => {
                    if self.shown_warnings.insert(warning.clone()) {
                        warnings.push(warning);
                    }
                }
                Answer::SaveFailed(warning) => warnings.push(warning),
            }
        }
        warnings
    }
}

impl Save {
    fn write_to(&self, folder: &mut DataFolder) -> Result<Vec<Answer>> {
        Ok(match self {
            Self::Progress(progress) => vec![Answer::Progress(folder.save_progress(progress)?)],
            Self::Record { course, takes, player, serial } => {
                let (comparison, record) = folder.offer_record(course, &Replay::of_takes(takes, player)?)?;
                vec![Answer::Comparison { serial: *serial, comparison }, Answer::Record(course.clone(), Some(record))]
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
