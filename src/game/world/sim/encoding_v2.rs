//! The world's bytes under version 2 of the rules: the fields that version 2 adds, followed by the bytes of version 1.
//! Every stored checksum depends on them, so they never change.

use serde::{Deserialize, Serialize};

use super::state::State;
use super::{ClockDef, encoding_v1};

#[derive(Serialize, Deserialize)]
struct Additions {
    /// This holds the sideways speed that each player has kept from a moving platform, by player number. It is 0 for an
    /// absent player.
    drifts: [i32; 8],
    /// These are the indexes of the objects that are being rewound to the start of their paths, because they entered an
    /// area of the map that reverses time.
    caught: Vec<u16>,
}

pub fn encode(state: &State) -> Vec<u8> {
    let additions = Additions {
        drifts: state.players.each_ref().map(|slot| slot.as_ref().map_or(0, |player| player.drift)),
        caught: (0..).zip(&state.things).filter(|(_, thing)| thing.is_caught).map(|(index, _)| index).collect(),
    };
    [postcard::to_stdvec(&additions).expect("a state is plain integers"), encoding_v1::encode(state)].concat()
}

pub fn decode(bytes: &[u8], clock_defs: &[ClockDef]) -> Option<State> {
    let (Additions { drifts, caught }, rest) = postcard::take_from_bytes(bytes).ok()?;
    let mut state = encoding_v1::decode(rest, clock_defs)?;
    for (slot, drift) in state.players.iter_mut().zip(drifts) {
        if let Some(player) = slot {
            player.drift = drift;
        }
    }
    for index in caught {
        state.things.get_mut(usize::from(index))?.is_caught = true;
    }
    Some(state)
}
