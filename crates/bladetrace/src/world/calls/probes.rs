//! Rays, casts and areas.

use glam::DAffine3;

use super::log::Call;
use super::world::World;
use crate::error::{Error, within};
use crate::math::MAX_LENGTH;
use crate::world::probing::{Prober, Targets};
use crate::world::store::View;
use crate::world::swings::Subject;
use crate::world::terms::{ColliderId, Explanation, Probe, Touch};

impl World {
    /// What a ray, a cast shape or an area touches now, also at an [event](Self::next_event). Each owner comes once.
    ///
    /// It changes nothing, but a world that records keeps the question.
    pub fn probe(&self, probe: &Probe) -> Result<Vec<Touch>, Error> {
        let prober = self.prober(probe, self.now(), Targets::Present(&self.store, &self.bounds))?;
        self.log(|| Call::Probe(probe.clone().into()));
        Ok(prober.answer())
    }

    /// As [`Self::explain`], for a probe at a time that [`Self::transform_at`] takes. Its body's side and delay are
    /// taken as they are now.
    pub fn explain_probe(
        &self,
        probe: &Probe,
        time: f64,
        target: ColliderId,
    ) -> Result<Explanation, Error> {
        let (time, began) = (self.check_remembered(time)?, self.store.times().began);
        let time = if time == self.time() { self.now() } else { time };
        let gone = self.swings.journal().departed().filter(|own| own.0 > time).map(|own| &own.1);
        let bodies = self.store.slots().iter().flatten().chain(gone);
        let all = Vec::from_iter(bodies.flat_map(|body| {
            (0..body.members.len()).map(move |place| View::new(body, place, began))
        }));
        let prober = self.prober(probe, time, Targets::Listed(&all))?;
        Ok(prober.explain(self.recorded(target).ok_or(Error::StaleCollider)?))
    }

    fn prober<'a>(
        &'a self,
        probe: &'a Probe,
        time: f64,
        targets: Targets<'a>,
    ) -> Result<Prober<'a>, Error> {
        probe.from.check()?;
        probe
            .to
            .iter()
            .chain(&probe.line_from)
            .try_for_each(|point| point.within("a probe's point", MAX_LENGTH).map(drop))?;
        within("`max_hits`", probe.max_hits.unwrap_or(1).into(), 1.0, u32::MAX.into())?;
        let body = probe
            .by
            .map(|body| self.store.slot(body))
            .transpose()?
            .map(|slot| self.store.body(slot));
        let delay = probe.view_delay.or(body.map(|body| body.view_delay)).unwrap_or(0.0);
        self.check_delay(delay)?;

        let mut filter = probe.collider.clone();
        filter.owner = filter.owner.or(body.and_then(|body| body.owner));
        if let (None, Some(team)) = (filter.get_team(), body.and_then(|body| body.team)) {
            filter = filter.team(team);
        }
        let frame =
            probe.view_frame.map(|id| self.store.view(id)).transpose()?.filter(|_| delay > 0.0);
        let back = frame
            .map(|now| now.delayed(delay).transform_at(time) * now.transform_at(time).inverse());
        let ignored = probe.ignored.iter().map(|&id| {
            (id, self.store.view(id).ok().and_then(|view| Subject::of(view.member).owner()))
        });
        let back = back
            .filter(|back| back.is_finite() && back.inverse().is_finite())
            .unwrap_or(DAffine3::IDENTITY);
        Ok(Prober {
            probe,
            filter,
            ignored: ignored.collect(),
            time,
            delay,
            back,
            settings: &self.settings,
            targets,
        })
    }
}
