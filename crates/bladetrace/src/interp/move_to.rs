use super::Move;
use super::components::Components;
use super::move_request::Place;
use crate::{Error, Pose, Vec3};

/// Unreal's Move Component To: a pose, relative to its parent, that reaches targets in given times.
///
/// One value stands for one node with its component. It never changes the scale. To sweep a
/// collider along the move, [`drive`](Self::drive) it. For rollback, copy it.
///
/// ```
/// use bladetrace::Pose;
/// use bladetrace::interp::{Move, MoveTo};
///
/// let mut gate = MoveTo::new(Pose::IDENTITY)?;
/// gate.start(Move::to(Pose::at([0.0, 0.0, 200.0])).over(1.0).ease_in(true))?;
/// gate.update(0.5)?;
/// assert_eq!(gate.pose().position.z, 50.0);
///
/// gate.go_back();
/// let completed = gate.update(0.5)?;
/// assert!(completed && gate.pose() == Pose::IDENTITY);
/// # Ok::<(), bladetrace::Error>(())
/// ```
#[doc(alias = "MoveComponentTo")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveTo {
    place: Place,
    scale: Vec3,
    run: Option<Run>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Run {
    request: Move,
    start: Place,
    elapsed: f64,
    stopped: bool,
}

impl MoveTo {
    /// Stands idle at `pose`.
    ///
    /// # Errors
    ///
    /// If the pose is not finite, is out of range or has no rotation.
    pub fn new(pose: Pose) -> Result<Self, Error> {
        pose.check()?;
        let Pose { position, rotation, scale } = pose.normalized();
        Ok(Self { place: Place::new(position, rotation), scale, run: None })
    }

    /// The node's Move input: sets out from the present pose.
    ///
    /// If a move is running, only the target and the duration are new: its easing and path stay, a
    /// [`stop`](Self::stop) since the last update still holds, and one completion follows for both.
    ///
    /// # Errors
    ///
    /// If the target is not a valid pose, or the duration is beyond a million seconds or NaN.
    pub fn start(&mut self, request: Move) -> Result<(), Error> {
        let request = request.checked()?;
        match &mut self.run {
            Some(run) => run.redirect(self.place, request.target, request.duration),
            idle => *idle = Some(Run { request, start: self.place, elapsed: 0.0, stopped: false }),
        }
        Ok(())
    }

    /// The node's Stop input: halts in place. The next update still reports completion.
    ///
    /// It does nothing while idle.
    pub fn stop(&mut self) {
        if let Some(run) = &mut self.run {
            run.stopped = true;
        }
    }

    /// The node's Return input: heads back to where the move began, in the time it has run so far.
    ///
    /// The way back is a move of its own, eased afresh. It does nothing while idle, so also nothing
    /// after a move has completed.
    #[doc(alias = "Return")]
    pub fn go_back(&mut self) {
        if let Some(run) = &mut self.run {
            run.redirect(self.place, run.start, run.elapsed);
        }
    }

    /// Lets `dt` seconds pass, and returns whether the node's Completed output fires.
    ///
    /// A move that runs its time ends exactly on its target, and the time left over is dropped.
    /// A negative `dt` rewinds the clock; before its beginning, a move waits at its start.
    ///
    /// # Errors
    ///
    /// If `dt`, or the time that it adds up to, is not finite.
    #[doc(alias = "Completed")]
    pub fn update(&mut self, dt: impl Into<f64>) -> Result<bool, Error> {
        let dt = dt.into().check_finite("the time step")?;
        let Some(run) = &mut self.run else { return Ok(false) };
        if !run.stopped {
            run.elapsed = (run.elapsed + dt).check_finite("the move's time")?;
            self.place = run.request.place_after(&run.start, run.elapsed);
        }
        let completed = run.stopped || run.request.is_over_after(run.elapsed);
        if completed {
            self.run = None;
        }
        Ok(completed)
    }

    /// The present pose, relative to the parent.
    pub fn pose(&self) -> Pose {
        self.pose_of(self.place)
    }

    /// The pose that `seconds` more would bring, if no other input came.
    pub fn pose_after(&self, seconds: f64) -> Pose {
        self.pose_of(match self.run {
            Some(run) if !run.stopped => run.request.place_after(&run.start, run.elapsed + seconds),
            _ => self.place,
        })
    }

    /// Whether a move has started and not yet reported completion.
    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    /// The seconds until it stands still: zero when idle or stopped.
    pub fn time_left(&self) -> f64 {
        self.run
            .filter(|run| !run.stopped && !run.request.is_over_after(run.elapsed))
            .map_or(0.0, |run| run.request.duration - run.elapsed)
    }

    /// The seconds from now to the move's beginning and its middle, where easing is not smooth.
    pub(super) fn kinks(&self) -> impl Iterator<Item = f64> {
        self.run.iter().flat_map(|run| [-run.elapsed, 0.5 * run.request.duration - run.elapsed])
    }

    fn pose_of(&self, Place { position, rotation, .. }: Place) -> Pose {
        Pose { position, rotation, scale: self.scale }
    }
}

impl Run {
    fn redirect(&mut self, from: Place, to: Place, duration: f64) {
        (self.request.target, self.request.duration) = (to, duration);
        (self.start, self.elapsed) = (from, 0.0);
    }
}
