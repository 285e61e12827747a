//! Runs each function from 0 to 1, frame by frame, as a game would.

use bladetrace::interp::{Move, MoveTo, Spring, damp, interp_constant_to, interp_to};
use bladetrace::{Error, Pose};

/// Each is a multiple of the first, so all have a frame wherever the first has one.
pub const FRAME_RATES: [u32; 4] = [10, 30, 60, 240];
const MOVE_SECONDS: f64 = 0.8;
const STEADY_SPEED: f64 = 1.25;

/// One function over one second.
pub struct Curve {
    pub function: &'static str,
    pub settings: String,
    /// For each frame rate, the value at time 0 and after every frame.
    pub runs: Vec<Vec<f64>>,
}

impl Curve {
    fn run<State: Clone>(
        function: &'static str,
        settings: String,
        start: State,
        frame: impl Fn(&mut State, f64) -> Result<f64, Error>,
    ) -> Result<Self, Error> {
        let at_rate = |fps: u32| {
            let mut state = start.clone();
            let frames = (0..fps).map(|_| frame(&mut state, 1.0 / f64::from(fps)));
            std::iter::once(Ok(0.0)).chain(frames).collect()
        };
        let runs = FRAME_RATES.into_iter().map(at_rate).collect::<Result<_, _>>()?;
        Ok(Self { function, settings, runs })
    }

    fn of_function(
        function: &'static str,
        settings: String,
        next: impl Fn(f64, f64) -> f64,
    ) -> Result<Self, Error> {
        Self::run(function, settings, 0.0, |value, dt| {
            *value = next(*value, dt);
            Ok(*value)
        })
    }

    fn of_move(easing: &str, ease_in: bool) -> Result<Self, Error> {
        let request = Move::to(Pose::at([1.0, 0.0, 0.0])).over(MOVE_SECONDS);
        let mut mover = MoveTo::new(Pose::IDENTITY)?;
        mover.start(request.ease_in(ease_in).ease_out(true))?;
        Self::run("MoveTo", format!("{MOVE_SECONDS} s, {easing}"), mover, |mover, dt| {
            mover.update(dt)?;
            Ok(mover.pose().position.x)
        })
    }

    /// The widest gap between two frame rates at a time they share, in percent of the way.
    pub fn spread(&self) -> f64 {
        let shared = FRAME_RATES[0] as usize;
        let gap_at = |frame: usize| {
            let values = self.runs.iter().map(|run| run[frame * (run.len() - 1) / shared]);
            values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min)
        };
        100.0 * (0..=shared).map(gap_at).fold(0.0, f64::max)
    }
}

/// The smoothing functions at an Unreal speed or its half-life, then those with a fixed time.
pub fn curves(speed: f64, half_life: f64) -> Result<[Curve; 6], Error> {
    let twin = format!("half-life {half_life:.4} s");
    Ok([
        Curve::of_function("interp_to", format!("speed {speed}"), |value, dt| {
            interp_to(value, 1.0, dt, speed)
        })?,
        Curve::of_function("damp", twin.clone(), |value, dt| damp(value, 1.0, dt, half_life))?,
        Curve::run("Spring", twin, Spring::new(0.0), |spring, dt| {
            spring.update(1.0, dt, half_life)
        })?,
        Curve::of_function("interp_constant_to", format!("speed {STEADY_SPEED}"), |value, dt| {
            interp_constant_to(value, 1.0, dt, STEADY_SPEED)
        })?,
        Curve::of_move("ease in and out", true)?,
        Curve::of_move("ease out", false)?,
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_interp_to_depends_on_the_frame_rate() {
        let [unreal, others @ ..] = curves(5.0, 0.13).unwrap();
        // The gap is widest at 0.2 s: after 2 frames at 10 fps, and 48 at 240.
        let expected = 100.0 * ((1.0 - 5.0 / 240.0_f64).powi(48) - 0.25);
        assert!((unreal.spread() - expected).abs() < 1e-9);
        for curve in others {
            assert!(curve.spread() < 1e-4, "{}", curve.function);
            assert!(curve.runs.iter().all(|run| run[0] == 0.0 && run[run.len() - 1] > 0.99));
        }
    }
}
