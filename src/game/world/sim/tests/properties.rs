use proptest::collection::vec;
use proptest::prelude::*;

use super::collide::Surroundings;
use super::*;
use crate::game::testing::seeded;

/// This test level stresses the collision code: it is cramped, platforms run through its walls, and time passes at
/// extreme speeds in it.
const GAUNTLET: &str = "version = 2
[map]
E#######################
#z...#....y...#....o...#
#..#....##...#...##..m.#
#.#..a....#.S...#.w....#
#...##..#.g.##.b...#=..#
#.P...#..c#...r..#...#.#
#==.d....s..##.C....e..#
###.####.########^#.####
[clocks]
Fast: scale=8
Row: scale=3
Back: scale=-8
[objects]
z: zone size=5x4 clock=Fast
y: zone size=6x6 clock=\"Even Slower\"
a: platform move=12,-3 period=1 clock=Row
d: platform move=0,-9 period=3 clock=Fast
e: platform orbit=3 period=1
c: cannon on=a aim=right spread=3 every=5
b: beetle
m: moth move=-3,0
g: gate height=3 falls=1 clock=Row
r: crumble holds=0.1
w: zone size=4x4 clock=Back
s: switch set=Row to=-2 for=1";

fn levels() -> Vec<Arc<Level>> {
    let gauntlet = Arc::new(crate::game::world::level::parse(GAUNTLET).unwrap());
    let built_in = crate::game::world::level::built_in();
    [vec![gauntlet; built_in.len()], built_in.to_vec()].concat()
}

/// Generates random buttons for all eight players, each combination held for a few frames.
fn any_play() -> impl Strategy<Value = Vec<Inputs>> {
    vec((any::<[u8; MAX_PLAYERS]>(), 1..20_usize), 1..80).prop_map(|runs| {
        let inputs = |bytes: [u8; MAX_PLAYERS]| bytes.map(|byte| Input(byte.into()) & Input::BUTTONS | Input::PRESENT);
        runs.into_iter().flat_map(|(bytes, frames)| vec![inputs(bytes); frames]).collect()
    })
}

fn step_all(world: &mut World, play: &[Inputs]) {
    for inputs in play {
        world.step(inputs, &mut Vec::new());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn player_is_never_inside_a_wall(level in prop::sample::select(levels()), play in any_play()) {
        let mut world = World::new(level.clone(), 0);
        for inputs in &play {
            world.step(inputs, &mut Vec::new());
            for player in world.players.iter().flatten() {
                let in_wall = Surroundings { level: &level, bodies: &[] }.in_wall(player.body());
                prop_assert!(!in_wall, "frame {}", world.frame);
            }
        }
    }

    /// This test checks that collisions still work at the speed to which a later version may raise `Rules::max_speed`.
    #[test]
    fn player_thrown_at_two_tiles_a_frame_is_never_inside_a_wall(
        level in prop::sample::select(levels()),
        throws in vec((-2 * TILE..=2 * TILE, -2 * TILE..=2 * TILE), 1..100),
    ) {
        let mut world = World::new(level.clone(), 0);
        for (x, y) in throws {
            step_all(&mut world, &[Input::NONE.alone(); 3]);
            let player = world.state.players[0].as_mut().unwrap();
            let in_wall = Surroundings { level: &level, bodies: &[] }.in_wall(player.body());
            prop_assert!(!in_wall);
            player.velocity = Vec2::new(x, y);
        }
    }

    #[test]
    fn clone_and_restored_snapshot_step_as_the_original(level in prop::sample::select(levels()), before in any_play(), after in any_play()) {
        let mut world = World::new(level.clone(), 0);
        step_all(&mut world, &before);
        let mut copies = [world.clone(), World::restore(level, &world.snapshot()).unwrap()];
        step_all(&mut world, &after);
        for copy in &mut copies {
            step_all(copy, &after);
            prop_assert_eq!(copy.snapshot(), world.snapshot());
        }
    }

    #[test]
    fn pausing_changes_nothing_about_a_run(level in prop::sample::select(levels()), play in any_play()) {
        let mut worlds = [World::new(level.clone(), 0), World::new(level, 0)];
        for inputs in &play {
            step_all(&mut worlds[0], &[*inputs]);
            step_all(&mut worlds[1], &[[Input::PAUSE | Input::PRESENT; MAX_PLAYERS], *inputs]);
        }
        let [plain, paused] = worlds.map(|world| format!("{:?}", (world.timer_frames, world.players, &world.things, &world.bullets)));
        prop_assert_eq!(plain, paused);
    }
}

#[test]
fn version_1_snapshot_holds_a_player_of_13_pixels_a_frame_and_no_faster() {
    let is_restored = |speed| {
        let mut world = Play::under(Rules::V1, &["P.", "##"], "").world;
        world.state.players[0].as_mut().unwrap().velocity.y = speed;
        World::restore(world.level().clone(), &world.snapshot()).is_some()
    };
    assert_eq!([-13 * PIXEL, -13 * PIXEL - 1].map(is_restored), [true, false]);
}
