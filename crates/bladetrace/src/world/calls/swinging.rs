//! Beginning and ending swings by hand.

use super::world::World;
use crate::error::Error;
use crate::world::swings::Player;
use crate::world::terms::{ColliderId, EndReason, Party, Role, Swing, SwingId};

impl World {
    /// Makes a weapon live for a time. A start in the past counts as now.
    pub fn swing(&mut self, weapon: ColliderId, swing: Swing) -> Result<SwingId, Error> {
        let [start, end] = swing.checked_times(self.time())?.map(|time| time.max(self.time()));
        let weapon = self.check_swing(weapon, &swing)?;
        let rules = Swing { start: Some(start), end, ..swing };
        Ok(self.swings.add(&self.store, weapon, rules, [start, end]).id)
    }

    /// Ends a swing now, and says whether it was still to end. One that is over is no error, since
    /// a block can end it at any time.
    pub fn cancel(&mut self, swing: SwingId) -> bool {
        self.interrupt(swing, EndReason::Cancelled)
    }

    pub(super) fn interrupt(&mut self, swing: SwingId, reason: EndReason) -> bool {
        self.swings.interrupt(swing, self.ticks.now(), reason, &mut self.journal)
    }

    /// Cancels what a player's windows have opened, and opens no more of them.
    pub(super) fn close_windows(&mut self, player: Player) {
        for swing in self.windows.remove(player) {
            self.cancel(swing);
        }
    }

    /// Checks what a swing asks of this world.
    pub(super) fn check_swing(&self, weapon: ColliderId, swing: &Swing) -> Result<Party, Error> {
        for part in swing.all_parts(weapon) {
            if self.collider(part)?.role != Role::Weapon {
                return Err(Error::NotAWeapon);
            }
        }
        swing.line_from.map(|id| self.store.find(id)).transpose()?;
        let (delay, history) = (swing.view_delay, self.settings.history);
        if delay > history {
            return Err(Error::HistoryTooShort { delay, history });
        }
        Ok(self.store.view(weapon.index(), &self.ticks).party())
    }
}
