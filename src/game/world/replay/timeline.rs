//! A replay laid out for seeking: every input, and a copy of the world now and then.

use anyhow::Result;

use super::{Moment, Replay};
use crate::game::world::sim::{Event, Inputs, World};
use crate::timing::Rate;

/// A seek steps this many frames at most.
const KEYFRAME_INTERVAL: usize = 800;

#[derive(Clone)]
struct Keyframe {
    /// The steps before it.
    position: usize,
    world: World,
    frame_speed: Rate,
}

pub struct Timeline {
    inputs: Vec<Inputs>,
    /// One at each start of a level and each change of speed, too.
    keyframes: Vec<Keyframe>,
    current: Keyframe,
}

impl Timeline {
    /// Plays the replay through once, so one that does not reproduce is refused here.
    pub fn new(replay: &Replay) -> Result<Self> {
        let (mut all_inputs, mut keyframes) = (Vec::new(), Vec::<Keyframe>::new());
        replay.play_for_viewing(|Moment { world, frame_speed, inputs, .. }| {
            all_inputs.extend(inputs);
            let position = all_inputs.len();
            keyframes.pop_if(|last| last.position == position);
            let is_stale =
                |last: &Keyframe| position - last.position == KEYFRAME_INTERVAL || last.frame_speed != frame_speed;
            if inputs.is_none() || keyframes.last().is_none_or(is_stale) {
                keyframes.push(Keyframe { position, world: world.clone(), frame_speed });
            }
            Ok(())
        })?;
        Ok(Self { inputs: all_inputs, current: keyframes[0].clone(), keyframes })
    }

    /// Goes to `position` steps from the start. `events` gets what happens on the way.
    pub fn seek(&mut self, position: usize, events: &mut Vec<Event>) {
        let position = position.min(self.length());
        let keyframe = &self.keyframes[self.keyframes.partition_point(|keyframe| keyframe.position <= position) - 1];
        if !(keyframe.position..=position).contains(&self.current.position) {
            if keyframe.position == self.current.position + 1 {
                self.current.world.step(&self.inputs[self.current.position], events);
            }
            self.current = keyframe.clone();
        }
        for inputs in &self.inputs[self.current.position..position] {
            self.current.world.step(inputs, events);
        }
        self.current.position = position;
    }

    pub fn length(&self) -> usize {
        self.inputs.len()
    }

    pub fn position(&self) -> usize {
        self.current.position
    }

    pub fn world(&self) -> &World {
        &self.current.world
    }

    pub fn frame_speed(&self) -> Rate {
        self.current.frame_speed
    }

    /// The inputs of the step that led here.
    pub fn inputs(&self) -> Inputs {
        self.position().checked_sub(1).map_or_else(Inputs::default, |last| self.inputs[last])
    }
}
