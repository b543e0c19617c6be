//! Compiling and checking the document, away from the loop. A stroke never waits for either.

use std::sync::Arc;

use crate::game::files::text;
use crate::game::platform::{Runner, Worker};
use crate::game::view;
use crate::game::world::level;
use crate::game::world::level::{Document, Object};
use crate::game::world::sim::{Cell, Inputs, Level, Rules, World};

/// A mistake or a warning.
#[derive(Clone)]
pub struct Problem {
    pub cell: Option<Cell>,
    pub text: String,
}

/// A document as the game reads it.
pub struct Compiled {
    pub document: Document,
    pub level: Arc<Level>,
    pub mistakes: Vec<Problem>,
    pub objects: Vec<Object>,
}

impl Compiled {
    pub fn of(document: Document) -> Self {
        let (level, mistakes) = level::draft(Rules::NEWEST, &document.text());
        let objects = document.objects();
        let problem = |mistake| Problem {
            cell: document.cell_of(&mistake, &objects),
            text: format!("Line {}: {}", mistake.line, mistake.message),
        };
        Self { mistakes: mistakes.into_iter().map(problem).collect(), level: Arc::new(level), objects, document }
    }
}

/// What shows: a compiled document, and its world at some frame with no one in it.
#[derive(Clone)]
pub struct Preview {
    pub compiled: Arc<Compiled>,
    pub world: World,
}

impl Preview {
    fn of(document: Document) -> Self {
        let compiled = Arc::new(Compiled::of(document));
        Self { world: World::new(compiled.level.clone(), 0), compiled }
    }

    fn follow(&mut self, document: Document, frame: u64) {
        if document != self.compiled.document {
            *self = Self::of(document);
        } else if frame < self.world.frame {
            self.world = World::new(self.compiled.level.clone(), 0);
        }
        while self.world.frame < frame {
            self.world.step(&Inputs::default(), &mut Vec::new());
        }
    }
}

/// Each worker has one job at a time, and is then given the newest document.
pub struct Jobs {
    compiler: Worker<Preview, Preview>,
    checker: Worker<(), Vec<Problem>>,
    pub preview: Preview,
    pub warnings: Vec<Problem>,
    /// What the last check was of.
    checked: Option<Arc<Compiled>>,
}

impl Jobs {
    pub fn new(document: Document, new_runner: impl Fn() -> Runner) -> Self {
        let preview = Preview::of(document);
        Self {
            compiler: Worker::new(new_runner(), preview.clone()),
            checker: Worker::new(new_runner(), ()),
            preview,
            warnings: Vec::new(),
            checked: None,
        }
    }

    pub fn shows(&self, document: &Document) -> bool {
        self.preview.compiled.document == *document
    }

    /// Call in each pass of the loop.
    pub fn update(&mut self, document: &Document, frame: u64) {
        if self.compiler.is_idle() && !(self.shows(document) && self.preview.world.frame == frame) {
            let document = document.clone();
            self.compiler.start(move |preview| {
                preview.follow(document, frame);
                preview.clone()
            });
        }
        if let Some(preview) = self.compiler.answers().pop() {
            self.preview = preview;
        }

        let compiled = &self.preview.compiled;
        if self.checker.is_idle() && self.checked.as_ref().is_none_or(|checked| !Arc::ptr_eq(checked, compiled)) {
            let compiled = self.checked.insert(compiled.clone()).clone();
            self.checker.start(move |()| {
                let warnings = if compiled.mistakes.is_empty() { level::warnings(&compiled.level) } else { Vec::new() };
                let warnings = warnings.iter().map(|warning| (Some(warning.cell), warning.to_string()));
                let warnings = warnings.chain(view::lettering_warnings(&compiled.level));
                warnings.map(|(cell, warning)| Problem { cell, text: text::capitalized(&warning) }).collect()
            });
        }
        if let Some(warnings) = self.checker.answers().pop() {
            self.warnings = warnings;
        }
    }
}
