//! Two common methods of finding hits, scored against Bladetrace.
//!
//! They run in a second world with the same colliders and rules. Everything in it is teleported,
//! so that it finds only overlaps.

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::prelude::*;
use bevy_bladetrace::bladetrace::{self, Affine, ColliderId, Motion, Path, Pose, Shape};
use bevy_bladetrace::prelude::*;
use bevy_bladetrace::{Combat, Parry, SwingId};

use crate::duel::{Duelist, Player};
use crate::scenery::Glow;

/// The distance between two of the Bézier recipe's overlap tests.
const SPACING: f64 = 0.3;

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub enum Method {
    Overlap,
    Bezier,
    #[default]
    Bladetrace,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::Overlap => "One overlap test a frame",
            Self::Bezier => "The Bezier recipe",
            Self::Bladetrace => "Bladetrace",
        }
    }
}

#[derive(Resource, Default)]
pub struct Score {
    pub hits: usize,
    pub lost: usize,
    pub ghosts: usize,
    pub parries: usize,
    /// The victims of the swing under way, by Bladetrace and by the chosen method.
    real: EntityHashSet,
    found: EntityHashSet,
}

#[derive(Resource, Default)]
struct Rival {
    world: bladetrace::World,
    ids: EntityHashMap<ColliderId>,
    /// By weapon.
    swings: EntityHashMap<SwingId>,
    last_center: Option<Pose>,
    /// The victims and targets of the player's hits in this frame.
    hits: Vec<[Entity; 2]>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Method>()
        .init_resource::<Score>()
        .init_resource::<Rival>()
        .add_systems(PostUpdate, (mirror, test, score).chain().after(BladetraceSystems::Detect))
        .add_observer(|block: On<Blocked>, shields: Query<&Parry>, mut score: ResMut<Score>| {
            score.parries += usize::from(shields.contains(block.target));
        });
}

/// Copies the colliders and their poses, and opens or closes swings and parries as an animation event would.
fn mirror(
    mut rival: ResMut<Rival>,
    combat: Res<Combat>,
    colliders: Query<(Entity, &GlobalTransform), With<PathSource>>,
    duelists: Query<&Duelist>,
    players: Query<&AnimationPlayer>,
) -> Result {
    let Rival { world, ids, swings, .. } = &mut *rival;
    for (entity, place) in &colliders {
        let Some(id) = combat.collider(entity) else { continue };
        let collider = combat.world().collider(id)?;
        let id = *ids.entry(entity).or_insert_with(|| world.add(collider.clone().dormant(false)));
        world.teleport(id, Affine::from(place.affine()).to_pose())?;
    }
    for duelist in &duelists {
        if let Some(&shield) = duelist.shield.and_then(|shield| ids.get(&shield)) {
            world.set_enabled(shield, duelist.is_parrying(&players))?;
        }
        let (weapon, is_live) = (duelist.weapon, duelist.is_live(&players));
        if is_live && !swings.contains_key(&weapon) {
            swings.insert(weapon, world.swing(ids[&weapon], Swing::lasting(f64::INFINITY))?);
        } else if !is_live && let Some(swing) = swings.remove(&weapon) {
            world.cancel(swing);
        }
    }
    Ok(())
}

fn test(
    mut rival: ResMut<Rival>,
    method: Res<Method>,
    player: Single<(Entity, &Duelist), With<Player>>,
    places: Query<&GlobalTransform>,
) -> Result {
    let (Rival { world, ids, last_center, hits, .. }, (player, duelist)) = (&mut *rival, *player);
    let Some(&id) = ids.get(&duelist.weapon) else { return Ok(()) };
    let &Shape::Capsule(blade) = world.collider(id)?.get_shape() else { return Ok(()) };
    let (middle, hilt) = ((blade.a() + blade.b()) * 0.5, places.get(duelist.weapon)?.affine());
    let shifted = |pose: Pose, by| Pose { position: pose.transform_point(by), ..pose };
    let to = shifted(Affine::from(hilt).to_pose(), middle);
    let from = last_center.replace(to).filter(|_| *method == Method::Bezier).unwrap_or(to);
    let path = Motion::between(from, to, Path::Bezier { up: Vec3::Y.into() })?;
    let tests = ((to.position - from.position).length() / SPACING) as u32 + 1;
    hits.clear();
    for share in (1..=tests).map(|test| f64::from(test) / f64::from(tests)) {
        world.teleport(id, shifted(path.pose_at(share), -middle))?;
        for event in world.step(1e-3)? {
            if let bladetrace::Event::Hit(hit) = event
                && hit.weapon.owner == Some(player.to_bits())
            {
                let target = hit.target;
                hits.push(
                    [target.owner.unwrap_or(target.user), target.user].map(Entity::from_bits),
                );
            }
        }
    }
    Ok(())
}

fn score(
    (mut score, rival, method): (ResMut<Score>, Res<Rival>, Res<Method>),
    mut hits: MessageReader<Hit>,
    player: Single<(Entity, &Duelist), With<Player>>,
    players: Query<&AnimationPlayer>,
    time: Res<Time>,
    mut commands: Commands,
) {
    let (score, (player, duelist)) = (&mut *score, *player);
    let own = hits.read().filter(|hit| hit.attacker == player);
    let real: Vec<_> = own.map(|hit| [hit.victim, hit.target]).collect();
    score.real.extend(real.iter().map(|&[victim, _]| victim));
    for &[victim, target] in if *method == Method::Bladetrace { &real } else { &rival.hits } {
        score.found.insert(victim);
        commands.entity(target).insert(Glow(time.elapsed_secs() + 0.6));
    }
    if duelist.is_past_window(&players) {
        score.hits += score.real.len();
        score.lost += score.real.difference(&score.found).count();
        score.ghosts += score.found.difference(&score.real).count();
        (score.real, score.found) = default();
    }
}
