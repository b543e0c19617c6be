//! Giving input to the menus, and doing what they and the editor ask for.

use anyhow::Result;

use super::messages::Topic;
use super::{App, Opening};
use crate::game::modes::{ModeInfo, Transition};
use crate::game::ui::Request;
use crate::game::ui::menu::{MenuContext, Menus};
use crate::game::world::replay::Replay;

impl App {
    /// Gives this frame's input events to the hotkeys and the menus, and carries out what the menus ask for. It stops
    /// at the first request that only the running game or title screen can carry out, and returns that request.
    pub(super) fn update_menus(
        &mut self,
        menus: &mut Menus,
        suspended_level: Option<&str>,
        game: Option<ModeInfo>,
    ) -> Option<Request> {
        self.refresh_menus(menus, suspended_level, game);
        for event in self.controls.events.clone() {
            if !menus.takes_any_key() {
                self.handle_hotkey(&event);
            }
            let (now, settings, labels) = (self.now(), self.settings(), &self.controls.labels);
            let context = MenuContext { now, settings, labels, store: &self.store, suspended_level, game };
            for request in menus.handle(&event, context) {
                match self.carry_out(request) {
                    Ok(None) => {}
                    Ok(Some(Request::WatchReplay(path))) => {
                        self.begin_opening(menus, Opening::to_watch(&*self.platform, path))
                    }
                    Ok(Some(Request::RaceReplay(path))) => {
                        self.begin_opening(menus, Opening::to_race(&*self.platform, path, self.session.world_frames))
                    }
                    Ok(Some(Request::WatchOwnRun)) => {
                        let takes = game.map(|game| game.takes().to_vec()).unwrap_or_default();
                        self.begin_opening(menus, Opening::to_watch_own_run(&*self.platform, takes));
                    }
                    Ok(for_the_scene) => return for_the_scene,
                    Err(error) => {
                        menus.show_error("That did not work", &error);
                        break;
                    }
                }
            }
            self.refresh_menus(menus, suspended_level, game);
        }
        self.poll_opening(menus).map(Request::from)
    }

    /// Has `menus` show the progress of `opening`, which takes the place of any other.
    pub(super) fn begin_opening(&mut self, menus: &mut Menus, opening: Opening) {
        self.session.opening = Some(opening);
        menus.show_opening(self.now());
    }

    /// Shows how far the opening of a replay is, or stops it if the player has closed its screen. It returns
    /// [`Transition::ReplayOpened`] when the work has ended, well or badly.
    fn poll_opening(&mut self, menus: &mut Menus) -> Option<Transition> {
        if !menus.shows_opening() {
            self.session.opening = None;
        }
        let opening = self.session.opening.as_mut()?;
        menus.set_progress(opening.percent());
        if !opening.poll() {
            return None;
        }
        menus.close_opening();
        Some(Transition::ReplayOpened)
    }

    /// Has the store read what the menus show of a list of files and forget the rest, and keeps the cursor on its item.
    fn refresh_menus(&mut self, menus: &mut Menus, suspended_level: Option<&str>, game: Option<ModeInfo>) {
        match menus.open_list(game) {
            Some((kind, typed)) => self.store.file_list.update(kind, typed),
            None => self.store.file_list.close(),
        }
        let (now, settings, labels) = (self.now(), self.settings(), &self.controls.labels);
        menus.refresh(MenuContext { now, settings, labels, store: &self.store, suspended_level, game });
        let files = &mut self.store.file_list;
        files.keep_details_of(&menus.indexes_shown(files, game));
    }

    /// Carries out a request of a menu or the editor, such as to save a setting, and returns `None`. A request that
    /// only the running game or title screen can carry out is returned instead. It fails if a setting refuses its new
    /// value.
    pub(super) fn carry_out(&mut self, request: Request) -> Result<Option<Request>> {
        match request {
            Request::PlaySound(cue) => self.sounds.play(cue),
            Request::Say(text) => self.messages.say(Topic::Keys, text),
            Request::Warn(text) => self.messages.warn(Topic::Other, text),
            Request::SaveSetting(key, value) => self.config.save(key, value, &mut self.messages),
            Request::SetSetting(key, value) => self.config.set(key, &value)?,
            Request::SaveAddress(address) => self.store.save_address(&address),
            Request::KeepLevel(level) => self.store.keep_level(level),
            Request::Chore(chore) => self.store.start_chore(chore),
            Request::ExportRecord(path) => self.store.export(move || Replay::open(&path)),
            Request::CancelClosing => {
                self.session.asked_to_close = false;
                self.session.dropped_file = None;
            }
            Request::WatchReplay(_)
            | Request::RaceReplay(_)
            | Request::WatchOwnRun
            | Request::Join(_)
            | Request::Command(_)
            | Request::Transition(_) => return Ok(Some(request)),
        }
        Ok(None)
    }
}
