//! What the loop does when a game's party changes: it says who has come and gone, and opens and
//! closes the screens between levels.

use super::Game;
use crate::game::app::messages::Topic;
use crate::game::app::shared::App;
use crate::game::audio::Cue;
use crate::game::ui::menu::Menus;
use crate::game::world::party::Phase;

impl Game {
    pub(super) fn follow_party(&mut self, app: &mut App) {
        let Some(party) = self.mode.gathering(app.settings()).map(|gathering| gathering.party) else { return };
        if party.phase != self.party.phase {
            self.menus = match party.phase {
                Phase::Playing => None,
                Phase::WaitingRoom | Phase::Ending => Some(Menus::interval()),
                Phase::Results => Some(Menus::interval().after_a_lull(app.now())),
            };
            if party.phase == Phase::Ending {
                app.sounds.play(Cue::BELL, 1.0);
            }
        }
        // The first list of names is no news, and the waiting room has its own.
        if party.phase != Phase::WaitingRoom && !self.party.names[self.mode.cast().local].is_empty() {
            for (was, is) in self.party.names.iter().zip(&party.names).filter(|(was, is)| was != is) {
                app.messages
                    .say(Topic::Other, if is.is_empty() { format!("{was} left") } else { format!("{is} joined") });
            }
        }
        if *party != self.party {
            self.party = party.clone();
        }
    }
}
