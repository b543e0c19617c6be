//! Undo and redo. A step is all that has changed since the last one, so a drag is one step.

use std::mem;

use crate::game::world::level::Document;

pub struct History {
    pub document: Document,
    /// As it was at the end of the last step.
    settled: Document,
    undone: Vec<Document>,
    earlier: Vec<Document>,
}

impl History {
    pub fn new(document: Document) -> Self {
        Self { settled: document.clone(), document, undone: Vec::new(), earlier: Vec::new() }
    }

    /// Ends a step, if anything has changed.
    pub fn settle(&mut self) {
        if self.document != self.settled {
            self.earlier.push(mem::replace(&mut self.settled, self.document.clone()));
            self.undone.clear();
        }
    }

    pub fn settled(&self) -> &Document {
        &self.settled
    }

    /// Takes back the step that is under way, so that a drag can be done again to where the pointer now is.
    pub fn rewind(&mut self) {
        self.document = self.settled.clone();
    }

    /// Says whether there was a step to undo.
    pub fn undo(&mut self) -> bool {
        self.settle();
        let Some(earlier) = self.earlier.pop() else { return false };
        self.undone.push(mem::replace(&mut self.settled, earlier));
        self.rewind();
        true
    }

    pub fn redo(&mut self) -> bool {
        self.settle();
        let Some(later) = self.undone.pop() else { return false };
        self.earlier.push(mem::replace(&mut self.settled, later));
        self.rewind();
        true
    }
}
