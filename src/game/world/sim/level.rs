//! The part of a world that never changes. Worlds share it, so its size costs a frame nothing.

use super::{Cell, ClockDef, ClockId, Dir, Kind, Rules, Span, TILE, ThingDef, Vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tile {
    #[default]
    Air,
    Wall,
    /// Solid from above only.
    Ledge,
    Spikes(Dir),
    Spring,
    /// Fills the bullet-time meter.
    Winder,
    Exit,
    Cog(u16),
    /// An index into `Level::spawns`.
    Checkpoint(u16),
    Switch(u16),
    Sign(u16),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    #[default]
    Cellar,
    Works,
    Belfry,
}

/// A way of playing with time, which a level may be impossible without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trick {
    BulletTime,
    Levers,
    Zones,
    /// The levers and zones that make a clock run backward.
    Rewinding,
}

impl Trick {
    pub const ALL: [Self; 4] = [Self::BulletTime, Self::Levers, Self::Zones, Self::Rewinding];

    pub fn name(self) -> &'static str {
        match self {
            Self::BulletTime => "bullet time",
            Self::Levers => "levers",
            Self::Zones => "zones",
            Self::Rewinding => "rewinding",
        }
    }
}

/// Touching it is Set Clock.
#[derive(Clone, Copy, Debug)]
pub struct Switch {
    pub clock: ClockId,
    pub scale: Span,
    /// 0 is for good.
    pub lasts: Span,
}

#[derive(Clone, Debug)]
pub struct Level {
    /// The rules that its worlds run under.
    pub rules: Rules,
    /// Its text was read as the game did when these rules were its newest.
    pub reading: Rules,
    /// The file's text, which replays and snapshots carry.
    pub source: String,
    /// A hash of the content: the same whatever the comments, spacing and line ends.
    pub id: u64,
    pub name: String,
    /// It may be empty.
    pub author: String,
    pub theme: Theme,
    /// The most frames that win gold, silver and bronze.
    pub medals: Option<[u64; 3]>,
    /// What its maker says that it cannot be finished without.
    pub needs: Vec<Trick>,
    pub width: i32,
    pub height: i32,
    /// Row by row.
    pub tiles: Vec<Tile>,
    /// For each tile, the clock of the zone over it. `Default` is no zone.
    pub zones: Vec<ClockId>,
    /// Where a player's feet appear: the start, then each checkpoint.
    pub spawns: Vec<Vec2>,
    pub cogs: usize,
    pub clocks: Vec<ClockDef>,
    /// A parent comes before its children.
    pub things: Vec<ThingDef>,
    pub switches: Vec<Switch>,
    pub signs: Vec<String>,
}

impl Level {
    /// A level with no map yet, for the reader of `source` to fill in.
    pub fn empty(source: &str, reading: Rules) -> Self {
        Self {
            rules: Rules::V1,
            reading,
            source: source.into(),
            id: 0,
            name: "Untitled".into(),
            author: String::new(),
            theme: Theme::default(),
            medals: None,
            needs: Vec::new(),
            width: 0,
            height: 0,
            tiles: Vec::new(),
            zones: Vec::new(),
            spawns: Vec::new(),
            cogs: 0,
            clocks: ClockDef::built_in(),
            things: Vec::new(),
            switches: Vec::new(),
            signs: Vec::new(),
        }
    }

    /// Outside the map there is wall, except below it, which is a pit.
    pub fn tile(&self, column: i32, row: i32) -> Tile {
        match self.index(column, row) {
            Some(index) => self.tiles[index],
            None if row >= self.height && (0..self.width).contains(&column) => Tile::Air,
            None => Tile::Wall,
        }
    }

    pub fn zone(&self, column: i32, row: i32) -> Option<ClockId> {
        self.index(column, row).map(|index| self.zones[index]).filter(|&clock| clock != ClockId::DEFAULT)
    }

    pub fn zone_at(&self, pos: Vec2) -> Option<ClockId> {
        let (column, row) = pos.tile();
        self.zone(column, row)
    }

    /// Where a player appears: `spawn` is an index into `spawns`.
    pub fn spawn_cell(&self, spawn: usize) -> Cell {
        (self.spawns[spawn] - Vec2::new(0, 1)).tile()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)))
    }

    /// The doors, and the tiles that a bell covers.
    pub fn exits(&self) -> Vec<Cell> {
        let bells = self.things.iter().filter(|thing| matches!(thing.kind, Kind::Bell { .. }));
        let bells = bells.flat_map(|bell| bell.kind.shape(0).1.at(bell.anchor).tiles());
        self.cells().filter(|&(x, y)| self.tile(x, y) == Tile::Exit).chain(bells).collect()
    }

    /// Whether it ends at a bell.
    pub fn has_bell(&self) -> bool {
        self.things.iter().any(|thing| matches!(thing.kind, Kind::Bell { .. }))
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width * TILE, self.height * TILE)
    }

    pub fn index(&self, column: i32, row: i32) -> Option<usize> {
        ((0..self.width).contains(&column) && (0..self.height).contains(&row))
            .then(|| (row * self.width + column) as usize)
    }
}
