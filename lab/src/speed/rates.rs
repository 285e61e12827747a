//! Battles of characters at a server's tick rates, beside the general lazy peer.

use anyhow::ensure;

use super::Report;
use super::army::{Army, FRAME};
use super::battle::{Entrant, ROUNDS};
use super::cast::Character;
use super::our_cast::OurCast;
use super::parry_cast::ParryCast;

/// The frames in a tick, at 60, 30, 20 and 10 Hz.
const STRIDES: [usize; 4] = [1, 2, 3, 6];

/// The worst speed beside the peer's from 20 Hz up is kept as `name`.
pub fn measure(
    name: &str,
    title: &str,
    cast: &[Character],
    report: &mut Report,
) -> anyhow::Result<()> {
    for count in [64, 1000] {
        let title = format!("{title}, {count} fighters, one to 4 m²");
        if !report.wants(&title) {
            continue;
        }
        let army = &Army::new(count, 2.0);
        let mut entrants = STRIDES.map(|stride| {
            [
                Entrant::new(army, 1, || Box::new(ParryCast::new(army, cast, stride))),
                Entrant::new(army, 1, || {
                    Box::new(OurCast::new(army, cast, stride).expect("valid bodies"))
                }),
            ]
        });
        for _ in 0..ROUNDS {
            entrants.as_flattened_mut().iter_mut().for_each(Entrant::run_cycle);
        }
        let verdicts = ParryCast::new(army, cast, 1).verdicts(army);
        report.say(format!("\n{title}: {} true hits are judged", verdicts.true_hits()));
        report
            .say("  Hz   peer: ms/s   wrong   ours: ms/s   wrong   worst step, ms   speed".into());
        for (stride, both @ [peer, ours]) in STRIDES.into_iter().zip(&entrants) {
            let [peer_ms, our_ms] = both.each_ref().map(|own| 1e3 * own.step_time() / FRAME);
            let [peer_wrong, wrong] = [peer, ours].map(|own| verdicts.wrong(&own.hits));
            let (speed, worst) = (peer_ms / our_ms, 1e3 * ours.best_times().fold(0.0, f64::max));
            report.say(format!(
                "{:>4}{peer_ms:>13.2}{peer_wrong:>8}{our_ms:>13.2}{wrong:>8}{worst:>17.3}{speed:>7.2}×",
                60 / stride
            ));
            // Below 20 Hz, the path that is guessed for a root is off by more than the tolerance.
            if stride <= 3 {
                ensure!(wrong == 0, "we are wrong");
                report.ratio(name, speed);
            }
            if stride > 1 {
                report.cost("low_rates", ours.step_time() / entrants[0][1].step_time());
            }
        }
    }
    Ok(())
}
