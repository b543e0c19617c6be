//! The part of a world that never changes. Worlds share it, so its size costs a frame nothing.

use super::{ClockDef, ClockId, Dir, Kind, Rules, Span, TILE, ThingDef, Vec2};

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
    /// The file's text, which replays and snapshots carry.
    pub source: String,
    /// A hash of the content: the same whatever the comments, spacing and line ends.
    pub id: u64,
    pub name: String,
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
    pub fn empty(source: &str, rules: Rules) -> Self {
        Self {
            rules,
            source: source.into(),
            id: 0,
            name: "Untitled".into(),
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
