//! What a replay has still to do, and when.
//!
//! A game makes its calls at an event's instant. A replay by another release, or in other steps, finds that
//! event a little sooner or later. So those calls wait for it, and are then made at once.

use std::collections::VecDeque;

use crate::world::calls::Call;
use crate::world::terms::{ColliderId, SwingId};

#[derive(Clone, Debug)]
pub(super) enum Order {
    Call(Call),
    /// A swing of the scene that is told of late, with its times.
    Swing(usize, [f64; 2]),
    /// A change of such a swing's view delay, or its end.
    Delay(usize, f64),
    End(usize),
    /// The probe at this place in the scene.
    Probe(usize),
    Await(Awaited),
}

/// An event that the game saw.
#[derive(Clone, Copy, Debug)]
pub(super) struct Awaited {
    /// Its id, or else its place in the scene.
    pub swing: Result<SwingId, usize>,
    pub target: ColliderId,
    /// It may come this many seconds before its time, or after.
    pub slack: f64,
    pub has_come: bool,
}

/// In time order.
#[derive(Clone, Debug, Default)]
pub(super) struct Orders {
    pub list: VecDeque<(f64, Order)>,
    /// The time of the last event that came. Orders up to then are due, whatever the world's time.
    released: Option<f64>,
}

impl Orders {
    /// When a step must end for the next order.
    pub(super) fn deadline(&self) -> Option<f64> {
        self.list.front().map(|(time, order)| match order {
            Order::Await(awaited) => time + awaited.slack,
            _ => *time,
        })
    }

    /// Notes an event at which the world stands. `ids` are those of the scene's swings.
    pub(super) fn hear(
        &mut self,
        now: f64,
        (swing, target): (SwingId, ColliderId),
        ids: &[Option<SwingId>],
    ) {
        for (time, order) in self.list.iter_mut().take_while(|(_, order)| !is_border(order)) {
            let Order::Await(own) = order else { continue };
            if *time > now + own.slack {
                return;
            } else if !own.has_come
                && own.target == target
                && own.swing.map_or_else(|place| ids[place], Some) == Some(swing)
            {
                return own.has_come = true;
            }
        }
    }

    /// The next order that is due in the present step, or between steps.
    pub(super) fn take(&mut self, now: f64, is_in_step: bool) -> Option<Order> {
        let (time, order) = self.list.front()?;
        let is_due = match order {
            Order::Await(own) => own.has_come || now >= time + own.slack,
            _ if is_in_step => !is_border(order) && Some(*time) <= self.released,
            _ => *time <= now || Some(*time) <= self.released,
        };
        if is_due && matches!(order, Order::Await(_)) {
            self.released = Some(*time);
        }
        self.list.pop_front_if(|_| is_due).map(|(_, order)| order)
    }
}

fn is_border(order: &Order) -> bool {
    matches!(order, Order::Call(Call::BeginStep(_) | Call::EndStep()))
}
