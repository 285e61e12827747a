#nullable enable
using System;
using static Bladetrace.Native;

namespace Bladetrace
{
    /// <summary>
    /// Unreal's Move Component To: a pose, relative to its parent, that reaches targets in given times.
    /// </summary>
    public sealed class MoveTo : NativeObject
    {
        /// <summary>Stands idle at a pose.</summary>
        public MoveTo(in Pose3 pose) : base(blt_move_to_create(pose, out var raw, out var error).Give(raw, error)) { }

        MoveTo(IntPtr raw) : base(raw) { }

        /// <summary>The present pose.</summary>
        public Pose3 Pose => blt_move_to_pose(this, out var pose, out var error).Give(pose, error);

        /// <summary>The seconds until it stands still.</summary>
        public double TimeLeft => blt_move_to_time_left(this, out var seconds, out var error).Give(seconds, error);

        /// <summary>Sets out. If a move is running, only the target and the duration are new.</summary>
        public void Start(in Move move) => blt_move_to_start(this, move, out var error).Check(error);

        /// <summary>Halts in place. The next update still reports completion.</summary>
        public void Stop() => blt_move_to_stop(this, out var error).Check(error);

        /// <summary>Heads back to where the move began, in the time that it has run.</summary>
        public void GoBack() => blt_move_to_go_back(this, out var error).Check(error);

        /// <summary>Lets some seconds pass, and says whether the move completed in them.</summary>
        public bool Update(double dt) =>
            blt_move_to_update(this, dt, out var completed, out var error).Give(completed != 0, error);

        /// <summary>The pose that some more seconds would bring.</summary>
        public Pose3 PoseAfter(double seconds) =>
            blt_move_to_pose_after(this, seconds, out var pose, out var error).Give(pose, error);

        /// <summary>Makes a collider follow the rest of the move. Call it after each start, stop or go-back.</summary>
        public void Drive(World world, ColliderId id) => blt_move_to_drive(this, world, id, out var error).Check(error);

        /// <summary>The rest of the move as a track, for a query or for many colliders to share.</summary>
        public Track Bake(double reach, double tolerance = 0.001) =>
            new Track(blt_move_to_bake(this, Track.Settings(reach, tolerance), out var raw, out var error)
                .Give(raw, error));

        /// <summary>A copy, for rollback.</summary>
        public MoveTo Clone() => new MoveTo(blt_move_to_clone(this, out var raw, out var error).Give(raw, error));

        private protected override void Destroy() => blt_move_to_destroy(handle);
    }
}
