//! Who owns each seat of a netgame, so that a player who comes back gets their own colour, name and score.

use super::wire::Token;
use crate::game::files::text;
use crate::game::world::limits::MAX_NAME_CHARS;
use crate::game::world::party::{Party, Score};
use crate::game::world::sim::MAX_PLAYERS;

/// An `Owner` is the player who has a seat, or who had it last.
struct Owner {
    ticket: Token,
    /// The name that the player asked for.
    wanted_name: String,
    /// The name that the player was given, which has a number added if another player had the wanted one.
    name: String,
    /// This is true if the player vanished without a goodbye, and so is expected back.
    is_expected_back: bool,
}

/// A player whom the host has removed, and who stays out until the host lets them back.
pub struct RemovedPlayer {
    pub name: String,
    pub ticket: Token,
}

/// A function that returns how a name is drawn, so that names which look alike are equal.
pub type LookOf = fn(&str) -> Vec<u32>;

/// `Seats` remembers the owner of each player number, also after they have gone.
pub struct Seats {
    owners: [Option<Owner>; MAX_PLAYERS],
    pub removed: Vec<RemovedPlayer>,
    look_of: LookOf,
}

impl Seats {
    pub fn new(look_of: LookOf) -> Self {
        Self { owners: Default::default(), removed: Vec::new(), look_of }
    }

    /// Returns a player's name as others see it: cleaned of control characters, cut to length, and never blank.
    pub fn display_name(&self, name: &str) -> String {
        let name = text::plain(name, MAX_NAME_CHARS);
        if (self.look_of)(&name).is_empty() { "Hopper".into() } else { name }
    }

    /// Returns the seat of the player with this ticket, if they have had one and it has not been given to another.
    pub fn of(&self, ticket: &Token) -> Option<usize> {
        self.owners.iter().position(|owner| owner.as_ref().is_some_and(|owner| owner.ticket == *ticket))
    }

    /// Returns the empty seat that a newcomer should get: an unused one if there is one, and last of all one whose owner
    /// is expected back.
    pub fn for_newcomer(&self, party: &Party) -> Option<usize> {
        let empty = (0..MAX_PLAYERS).filter(|&slot| party.names[slot].is_empty());
        empty.min_by_key(|&slot| self.owners[slot].as_ref().map(|owner| owner.is_expected_back))
    }

    /// Gives a seat to the player with this ticket, and writes their name into `party`. The seat's score is cleared
    /// unless it was theirs already.
    pub fn give(&mut self, slot: usize, ticket: Token, wanted_name: &str, party: &mut Party) {
        let wanted_name = self.display_name(wanted_name);
        let returning = self.owners[slot].take().filter(|owner| owner.ticket == ticket);
        if returning.is_none() {
            party.scores[slot] = Score::default();
        }
        party.names[slot].clear();
        let kept_free = self.owners.iter().flatten().filter(|owner| owner.is_expected_back).map(|owner| &owner.name);
        let taken: Vec<_> = party.names.iter().chain(kept_free).map(|name| (self.look_of)(name)).collect();
        let is_taken = |name: &String| taken.contains(&(self.look_of)(name));
        let old_name = returning.filter(|owner| owner.wanted_name == wanted_name).map(|owner| owner.name);
        let numbered = (2..).map(|number| format!("{} {number}", text::plain(&wanted_name, MAX_NAME_CHARS - 2)));
        let mut names = old_name.into_iter().chain([wanted_name.clone()]).chain(numbered);
        let name = names.find(|name| !is_taken(name)).unwrap_or_default();
        party.names[slot] = name.clone();
        self.owners[slot] = Some(Owner { ticket, wanted_name, name, is_expected_back: false });
    }

    /// Notes that the owner of a seat has vanished without a goodbye. Their name is then kept free for them.
    pub fn expect_back(&mut self, slot: usize) {
        if let Some(owner) = &mut self.owners[slot] {
            owner.is_expected_back = true;
        }
    }
}
