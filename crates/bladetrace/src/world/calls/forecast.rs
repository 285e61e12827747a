//! What would an attack hit?

use super::world::World;
use crate::error::{Error, within};
use crate::motion::MAX_TIME;
use crate::shape::Bounds;
use crate::sweep::cover;

use crate::world::terms::{BodyId, Event, Layer, Moment, Role, Settings, Strike, SwingId};

impl World {
    /// The hits and blocks that a layer would land in the next `seconds`, if a body played it now.
    ///
    /// Everything goes on as it has been told so far: layers, motions, root motion, parry frames and i-frames run, and a root that is
    /// posed each frame keeps its velocity, unturned. Other weapons do not swing, and there is no view delay.
    /// The world is not changed, and only the bodies near the attack are looked at. The events name
    /// no real swing.
    pub fn forecast(
        &self,
        body: BodyId,
        slot: u32,
        layer: Layer,
        seconds: f64,
    ) -> Result<Vec<Event>, Error> {
        let (now, mut layer) = (self.now(), layer);
        let end = now + within("the seconds of a forecast", seconds, 0.0, Self::MAX_STEP)?;
        let times = [now, within("the time", end, now, MAX_TIME)?];
        // It is played in a small world of its own, with copies of the bodies that matter.
        let mut stage = Self::with(Settings { history: 0.0, record: 0.0, ..self.settings }, now);
        let mut brought = vec![self.store.slot(body)?];
        for rules in layer.own_windows.iter_mut().map(|own| &mut own.1).chain([&mut layer.rules]) {
            (rules.view_delay, rules.view_frame) = (0.0, None);
            let named = rules
                .parts
                .iter()
                .chain(&rules.line_from)
                .chain(rules.ignored.iter().map(|own| &own.0));
            for (slot, _) in named.flat_map(|&id| self.store.locate(id)) {
                brought.extend((!brought.contains(&slot)).then_some(slot));
            }
        }
        let ids: Vec<_> =
            brought.iter().map(|&slot| stage.store.adopt(self.store.body(slot))).collect();
        let line_from = layer.rules.line_from;
        let margin =
            layer.own_windows.iter().fold(layer.rules.margin, |most, own| most.max(own.1.margin));
        stage.play_on(ids[0].ok_or(Error::StaleBody)?, slot, layer)?;

        (0..brought.len()).for_each(|slot| stage.store.carry_on(slot, times));
        let views = stage.colliders().flat_map(|id| stage.store.view(id));
        let armed = views
            .filter(|view| view.member.role() == Role::Weapon || Some(view.member.id) == line_from);
        let reach = armed.filter_map(|view| cover(&view.even_if_disabled(), times));
        let reach = reach.fold(Bounds::EMPTY, |all, cover| all.union(cover.bounds));
        let reach = reach.grown(
            self.tolerance()
                + margin
                + stage
                    .store
                    .slots()
                    .iter()
                    .flatten()
                    .flat_map(|own| own.carried())
                    .map(|own| own.1.get_margin())
                    .fold(0.0, f64::max),
        );
        for (slot, body) in self.store.slots().iter().enumerate() {
            if let Some(body) = body
                && !brought.contains(&slot)
                && self.bounds.may_enter(&self.store, slot, times, reach)
            {
                stage.store.adopt(body);
                stage.store.carry_on(stage.store.slots().len() - 1, times);
            }
        }

        let swing = SwingId::from_bits(0);
        let events = stage.step_to(end)?.iter().filter_map(|event| match *event {
            Event::Hit(strike) => Some(Event::Hit(Strike { swing, ..strike })),
            Event::Blocked(strike) => Some(Event::Blocked(Strike { swing, ..strike })),
            Event::Unresolved(moment, target) => {
                Some(Event::Unresolved(Moment { swing, ..moment }, target))
            }
            _ => None,
        });
        Ok(events.collect())
    }
}
