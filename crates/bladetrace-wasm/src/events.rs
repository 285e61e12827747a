//! Events as bare numbers, which `web/src/events.ts` reads. A battle has too many for JSON.

use bladetrace::{BodyId, Contact, Event, Moment, Notify, Party, Strike, World};

use crate::call::Fault;
use crate::reports::{unknown, word};

pub fn write(world: &World, events: &[Event]) -> Result<Vec<u8>, Fault> {
    let mut out = Writer { world, bytes: Vec::with_capacity(events.len() * 512) };
    events.iter().try_for_each(|event| out.event(event))?;
    Ok(out.bytes)
}

struct Writer<'a> {
    world: &'a World,
    bytes: Vec<u8>,
}

impl Writer<'_> {
    fn event(&mut self, event: &Event) -> Result<(), Fault> {
        match event {
            Event::Hit(own) => self.kind(0, event).strike(own),
            Event::Blocked(own) => self.kind(1, event).strike(own),
            Event::Clash(own) => self.kind(2, event).strike(own),
            Event::SwingStarted(at) => self.kind(3, event).moment(at),
            Event::SwingEnded(at, why) => self.kind(4, event).moment(at).text(Some(word(*why))),
            Event::Unresolved(at, target) => self.kind(5, event).moment(at).party(target),
            Event::ClipEnded(own) => {
                self.kind(6, event).cue(own.body, [own.owner, own.slot.into(), own.user])
            }
            Event::Notify(own) => self.kind(7, event).notify(own),
            Event::NotifyBegan(own) => self.kind(8, event).notify(own),
            Event::NotifyEnded(own) => self.kind(9, event).notify(own),
            Event::Timeout(own) => {
                self.kind(10, event).whole(own.body.map(BodyId::to_bits)).whole(Some(own.key))
            }
            _ => return Err(unknown("event")),
        };
        Ok(())
    }

    fn numbers(&mut self, numbers: &[f64]) -> &mut Self {
        numbers.iter().for_each(|own| self.bytes.extend_from_slice(&own.to_le_bytes()));
        self
    }

    /// NaN stands for none.
    fn whole(&mut self, number: Option<u64>) -> &mut Self {
        self.numbers(&[number.map_or(f64::NAN, |own| own as f64)])
    }

    fn text(&mut self, text: Option<&str>) -> &mut Self {
        self.whole(text.map(|own| own.len() as u64));
        self.bytes.extend_from_slice(text.unwrap_or_default().as_bytes());
        self
    }

    fn kind(&mut self, kind: u8, event: &Event) -> &mut Self {
        self.numbers(&[kind.into(), event.time()])
    }

    fn party(&mut self, &Party { id, owner, user, .. }: &Party) -> &mut Self {
        let body = self.world.body_of(id).ok().flatten().map(BodyId::to_bits);
        let name = self.world.collider(id).ok().and_then(|collider| collider.get_name());
        self.whole(Some(id.to_bits())).whole(body).whole(owner).text(name).whole(Some(user))
    }

    fn moment(&mut self, at: &Moment) -> &mut Self {
        self.whole(Some(at.swing.to_bits())).whole(Some(at.swing_user)).party(&at.weapon)
    }

    fn strike(&mut self, own: &Strike) -> &mut Self {
        let Contact { point, normal, relative_velocity, closing_speed, along, depth, .. } =
            own.contact;
        let Contact { started_inside, triangle, weapon_shape, target_shape, .. } = own.contact;
        self.whole(Some(own.swing.to_bits())).whole(Some(own.swing_user));
        self.party(&own.weapon).party(&own.target);
        for vector in [point, normal, relative_velocity, own.local_point, own.local_velocity] {
            self.numbers(&vector.to_array());
        }
        self.numbers(&[closing_speed, along, depth, weapon_shape.into(), target_shape.into()]);
        self.whole(triangle.map(Into::into)).numbers(&[started_inside.into(), own.is_parry.into()])
    }

    fn cue(&mut self, body: BodyId, more: [u64; 3]) -> &mut Self {
        self.whole(Some(body.to_bits())).numbers(&more.map(|own| own as f64))
    }

    fn notify(&mut self, own: &Notify) -> &mut Self {
        self.cue(own.body, [own.owner, own.slot.into(), own.user]).text(Some(own.name.as_str()))
    }
}
