//! A server for four players at different pings, with no animation system. It plays one fight at four
//! tick rates, and checks that each gives the same log.
//!
//! ```sh
//! cargo run --release --example brawl
//! ```

use bladetrace::*;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const LEGS: u32 = 0;
const ACTION: u32 = 1;
const HAND: &str = "socket.r";
const GRAVITY: Vec3 = Vec3::new(0.0, -9.8, 0.0);
const RUN_SPEED: f64 = 4.0;
/// The key of a fighter's own timer. The world's timers have the numbers of the inputs.
const BOW_DRAWN: u64 = 0;

const RED: usize = 0;
const BLUE: usize = 1;
const GREEN: usize = 2;
const GOLD: usize = 3;

/// Each player's name, place, and how many seconds behind the server they see the others.
const PLAYERS: [(&str, [f64; 3], f64); 4] = [
    ("Red", [0.0, 0.0, 0.0], 0.03),
    ("Blue", [0.0, 0.0, 1.25], 0.06),
    ("Green", [5.0, 0.0, 0.0], 0.1),
    ("Gold", [5.0, 0.0, 2.2], 0.2),
];

#[derive(Clone, Copy)]
enum Input {
    Face(usize),
    RunTo([f64; 3]),
    Attack,
    Lunge,
    Block,
    Dodge,
    PickUpAxe,
    Throw,
    Shoot,
    Slam,
}

/// What the players press, and when that takes effect.
const INPUTS: &[(f64, usize, Input)] = &[
    (0.0, RED, Input::Face(BLUE)),
    (0.0, BLUE, Input::Face(RED)),
    (0.0, GREEN, Input::Face(GOLD)),
    (0.0, GOLD, Input::Face(GREEN)),
    (0.3, RED, Input::Attack),
    (0.4, GREEN, Input::Lunge),
    (0.42, GOLD, Input::Dodge),
    (0.7, RED, Input::Attack),
    (0.8, BLUE, Input::Block),
    (1.5, GOLD, Input::RunTo([3.0, 0.0, 3.5])),
    (2.2, BLUE, Input::Attack),
    (2.35, RED, Input::Block),
    (2.5, GOLD, Input::PickUpAxe),
    (2.6, GREEN, Input::Face(GOLD)),
    (2.7, GOLD, Input::Face(GREEN)),
    (2.8, GOLD, Input::Lunge),
    (3.0, GREEN, Input::Lunge),
    (4.2, GOLD, Input::Face(BLUE)),
    (4.3, GOLD, Input::Throw),
    (5.2, GREEN, Input::Face(RED)),
    (5.3, GREEN, Input::Shoot),
    (6.5, RED, Input::Slam),
];

/// A layer's user value, which its hits and notifies hand back.
#[derive(Clone, Copy, PartialEq)]
enum Move {
    Guard,
    Slash,
    Chop,
    Lunge,
    Throw,
    Arrow,
    Slam,
}

impl Move {
    const ALL: [Self; 7] =
        [Self::Guard, Self::Slash, Self::Chop, Self::Lunge, Self::Throw, Self::Arrow, Self::Slam];

    fn rules(self) -> Rules {
        Rules::new().user(self as u64).settle(0.03)
    }

    fn name_and_damage(self) -> (&'static str, i32) {
        [
            ("guard", 0),
            ("slash", 20),
            ("chop", 30),
            ("lunge", 25),
            ("axe", 40),
            ("arrow", 15),
            ("slam", 45),
        ][self as usize]
    }
}

struct Fighter {
    name: &'static str,
    body: BodyId,
    health: i32,
    foe: usize,
    held: Option<ColliderId>,
    /// The attack button was pressed too soon, and counts once the slash can be cancelled.
    wants_combo: bool,
    is_busy: bool,
}

struct Server<'a> {
    squire: &'a Baked,
    axe: &'a Baked,
    world: World,
    fighters: Vec<Fighter>,
    log: Vec<(f64, String)>,
}

impl<'a> Server<'a> {
    fn new(squire: &'a Baked, axe: &'a Baked) -> Result<Self> {
        let mut world = World::builder().history(0.25).build()?;
        world.add(
            Collider::blocker(Cuboid::new([0.0, -0.5, 0.0], [50.0, 0.5, 50.0])?).name("floor"),
        );
        let mut fighters = Vec::new();
        for (owner, (name, place, delay)) in (0..).zip(PLAYERS) {
            let body = world.spawn(squire.body(owner)?.at(Pose::at(place)).present_state(true))?;
            world.set_view_delay(body, delay)?;
            world.play_on(body, LEGS, squire.layer("Idle")?.looped(true))?;
            let held = Some(world.find_collider(body, "Sword")?);
            fighters.push(Fighter {
                name,
                body,
                health: 100,
                foe: 0,
                held,
                wants_combo: false,
                is_busy: false,
            });
        }
        for (number, &(time, ..)) in (0..).zip(INPUTS) {
            world.set_timer(None, number, time)?;
        }
        Ok(Self { squire, axe, world, fighters, log: Vec::new() })
    }

    /// One tick. The world stands at each event while the game reacts to it.
    fn tick(&mut self, end: f64) -> Result {
        while let Some(event) = self.world.next_event(end)? {
            match event {
                Event::Timeout(Timeout { body: None, key, .. }) => {
                    let (_, who, input) = INPUTS[key as usize];
                    self.press(who, input)?;
                }
                Event::Timeout(Timeout { body: Some(body), key: BOW_DRAWN, .. }) => {
                    self.shoot(body)?
                }
                Event::Hit(hit) => self.hit(hit)?,
                Event::Blocked(block) => self.blocked(block)?,
                Event::Notify(notify) | Event::NotifyBegan(notify) => self.notified(notify)?,
                Event::ClipEnded(end) if end.slot == ACTION => {
                    self.fighters[end.owner as usize].is_busy = false
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn press(&mut self, who: usize, input: Input) -> Result {
        let Fighter { body, is_busy, health, .. } = self.fighters[who];
        match input {
            _ if health <= 0 => {}
            Input::Face(foe) => {
                self.fighters[who].foe = foe;
                let pose = self.facing(body, self.world.root(self.fighters[foe].body)?.position)?;
                self.world.teleport_body(body, pose)?;
            }
            Input::RunTo(place) => self.run(body, place.into())?,
            Input::Attack if self.world.open_notifies(body)?.any(|name| name == "cancel") => {
                self.combo(who)?
            }
            Input::Attack if is_busy => self.fighters[who].wants_combo = true,
            Input::Attack => self.act(who, "Slash", Move::Slash)?,
            Input::Lunge => self.act(who, "Lunge", Move::Lunge)?,
            Input::Block => self.act(who, "Block", Move::Guard)?,
            Input::Dodge => {
                self.act(who, "Dodge", Move::Guard)?;
                self.say(who, "dodges");
            }
            Input::PickUpAxe => {
                self.fighters[who].held = self.world.equip(body, HAND, self.axe.item())?;
                self.say(who, "swaps the sword for an axe");
            }
            Input::Throw => self.act(who, "Chop", Move::Throw)?,
            Input::Slam => self.act(who, "Chop", Move::Slam)?,
            Input::Shoot => self.world.set_timer(body, BOW_DRAWN, 0.5)?,
        }
        Ok(())
    }

    /// Plays a clip over the legs. A lunge and a dodge move the body by themselves.
    fn act(&mut self, who: usize, clip: &str, what: Move) -> Result {
        let cuts = !matches!(what, Move::Throw | Move::Slam);
        let layer =
            self.squire.layer(clip)?.fade_in(0.05).fade_out(0.1).windows(cuts).rules(what.rules());
        self.world.play_on(self.fighters[who].body, ACTION, layer)?;
        (self.fighters[who].is_busy, self.fighters[who].wants_combo) = (true, false);
        Ok(())
    }

    fn combo(&mut self, who: usize) -> Result {
        self.say(who, "cancels the slash into a chop");
        self.act(who, "Chop", Move::Chop)
    }

    fn run(&mut self, body: BodyId, to: Vec3) -> Result {
        let (now, from) = (self.world.time(), self.facing(body, to)?);
        let arrival = now + (to - from.position).length() / RUN_SPEED;
        let keys = [Key::new(now, from), Key::new(arrival, Pose { position: to, ..from })];
        self.world.set_body_motion(body, &Motion::new(keys, Path::Linear)?)?;
        self.world.play_on(body, LEGS, self.squire.layer("Run")?.looped(true).fade_in(0.1))?;
        self.world.play_on(
            body,
            LEGS,
            self.squire.layer("Idle")?.looped(true).fade_in(0.1).at(arrival),
        )?;
        Ok(())
    }

    fn notified(&mut self, notify: Notify) -> Result {
        let who = notify.owner as usize;
        let Fighter { body, held, wants_combo, .. } = self.fighters[who];
        match (notify.name.as_str(), Move::ALL[notify.user as usize], held) {
            ("cancel", ..) if wants_combo => self.combo(who)?,
            ("release", Move::Throw, Some(weapon)) => {
                let hand = self.world.transform_at(weapon, notify.time)?;
                let spin = self.world.root(body)?.rotation * Vec3::X * 14.0;
                let throw = Projectile::thrown(weapon, self.aim(who, hand.position, 12.0)?);
                self.world.launch(throw.gravity(GRAVITY).spin(spin).rules(Move::Throw.rules()))?;
                self.fighters[who].held = None;
                self.say(who, "throws the axe");
            }
            ("impact", Move::Slam, _) => {
                let root = self.world.root(body)?;
                let area = Probe::overlap(Sphere::new([0.0, 0.0, 1.0], 2.0)?, root);
                for touch in self.world.probe(&area.by(body).line_from(root.position))? {
                    self.wound(who, touch.target, Move::Slam)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn shoot(&mut self, body: BodyId) -> Result {
        let who = self
            .fighters
            .iter()
            .position(|fighter| fighter.body == body)
            .ok_or("no such fighter")?;
        let bow = Pose::at(self.world.root(body)?.position + Vec3::Y * 1.4);
        let head = Collider::weapon(Sphere::new([0.0; 3], 0.02)?);
        let arrow = Projectile::new(head, bow, self.aim(who, bow.position, 40.0)?);
        self.world.launch(arrow.by(body).gravity(GRAVITY).rules(Move::Arrow.rules()))?;
        self.say(who, "looses an arrow");
        Ok(())
    }

    fn hit(&mut self, hit: Strike) -> Result {
        let (attacker, what) = (owner(hit.weapon)?, Move::ALL[hit.swing_user as usize]);
        if self.world.body_of(hit.weapon.id)?.is_some() {
            self.world.hit_stop(hit.weapon.id, 0.06)?;
            self.world.hit_stop(hit.target.id, 0.06)?;
        }
        self.wound(attacker, hit.target, what)
    }

    fn blocked(&mut self, block: Strike) -> Result {
        let (attacker, (blow, _)) =
            (owner(block.weapon)?, Move::ALL[block.swing_user as usize].name_and_damage());
        let Fighter { name, body, .. } = self.fighters[attacker];
        match owner(block.target) {
            Err(_) => self.say(attacker, &format!("hits the floor with the {blow}")),
            Ok(defender) if block.is_parry => {
                self.say(defender, &format!("parries {name}'s {blow}"));
                self.world.play_on(body, ACTION, Layer::empty().fade_in(0.3))?;
                self.fighters[attacker].is_busy = false;
            }
            Ok(defender) => self.say(defender, &format!("blocks {name}'s {blow}")),
        }
        Ok(())
    }

    fn wound(&mut self, attacker: usize, target: Party, what: Move) -> Result {
        let ((blow, damage), limb) =
            (what.name_and_damage(), self.world.collider(target.id)?.get_name());
        let victim = &mut self.fighters[owner(target)?];
        victim.health -= damage;
        let Fighter { name, body, health, .. } = *victim;
        self.say(
            attacker,
            &format!(
                "lands the {blow} on {name}'s {}, leaving {}",
                limb.unwrap_or("body"),
                health.max(0)
            ),
        );
        if health <= 0 {
            self.world.set_body_enabled(body, false)?;
            self.say(attacker, &format!("kills {name}"));
        }
        Ok(())
    }

    /// The velocity with which a missile of about this speed falls onto the chest of a fighter's foe.
    fn aim(&self, who: usize, from: Vec3, speed: f64) -> Result<Vec3> {
        let way = self.world.root(self.fighters[self.fighters[who].foe].body)?.position
            + Vec3::Y * 1.3
            - from;
        let seconds = way.length() / speed;
        Ok(way * seconds.recip() - GRAVITY * (0.5 * seconds))
    }

    fn facing(&self, body: BodyId, place: Vec3) -> Result<Pose> {
        let from = self.world.root(body)?.position;
        Ok(Pose::new(
            from,
            Quat::from_axis_angle(Vec3::Y, (place.x - from.x).atan2(place.z - from.z)),
        ))
    }

    fn say(&mut self, who: usize, what: &str) {
        self.log.push((self.world.time(), format!("{} {what}", self.fighters[who].name)));
    }
}

fn owner(party: Party) -> Result<usize> {
    Ok(party.owner.ok_or("it is nobody's")? as usize)
}

fn load(name: &str) -> Result<Baked> {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets").join(name);
    Ok(Baked::from_bytes(&std::fs::read(path)?)?)
}

fn main() -> Result {
    let (squire, axe) = (load("squire.baked")?, load("axe.baked")?);
    let fight = |rate: u32| {
        let mut server = Server::new(&squire, &axe)?;
        (1..=8 * rate).try_for_each(|tick| server.tick(f64::from(tick) / f64::from(rate)))?;
        Result::Ok(server.log)
    };
    let log = fight(20)?;
    log.iter().for_each(|(time, line)| println!("{time:5.2} s  {line}"));
    for rate in [30, 64, 128] {
        // A contact's time is certain to within the time that the blade takes for a millimetre.
        let (other, is_same) = (fight(rate)?, |(a, b): (&(f64, String), &(f64, String))| {
            a.1 == b.1 && (a.0 - b.0).abs() < 0.001
        });
        if log.len() != other.len() || !log.iter().zip(&other).all(is_same) {
            return Err(format!("the fight went otherwise at {rate} Hz: {other:#?}").into());
        }
    }
    println!("The log is the same at 20, 30, 64 and 128 Hz.");
    Ok(())
}
