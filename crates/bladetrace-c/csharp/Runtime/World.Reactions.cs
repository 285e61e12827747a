#nullable enable
using System;
using static Bladetrace.Native;

namespace Bladetrace
{
    // Events one at a time, and changes in place.
    public sealed unsafe partial class World
    {
        LiveSwing[] swings = SizedArray<LiveSwing>(1);

        /// <summary>
        /// Advances towards the time <paramref name="end"/> as far as the next event, and stands at its instant. It
        /// gives false once the step is over; until then, pass the same time. Whatever you change takes effect at
        /// that instant. Only poses, saving and shifting the origin must wait.
        /// </summary>
        public bool NextEvent(double end, out CombatEvent happened)
        {
            happened = Sized<CombatEvent>();
            blt_world_next_event(this, end, ref happened, out var error).Check(error);
            return happened.Kind != EventKind.None;
        }

        /// <summary>
        /// Makes the hit, block or clash that <see cref="NextEvent"/> has just given count for nothing. The swing
        /// goes on through that collider, and can still hit its owner's others.
        /// </summary>
        public void Reject() => blt_world_reject(this, out var error).Check(error);

        /// <summary>
        /// Makes a collider and its whole body stand still for some seconds. Root, layers and swings then go on from
        /// where they stopped, so hold your own animation at the event's time for as long.
        /// </summary>
        public void HitStop(ColliderId id, double seconds) =>
            blt_world_hit_stop(this, id, seconds, out var error).Check(error);

        /// <summary>
        /// Gives a <see cref="EventKind.Timeout"/> after some seconds of a body's clock or, with none, of the world's.
        /// It replaces that clock's timer with the same key.
        /// </summary>
        public void SetTimer(BodyId body, ulong key, double seconds) =>
            blt_world_set_timer(this, body, key, seconds, out var error).Check(error);

        /// <summary>Stops such a timer, if it runs.</summary>
        public void StopTimer(BodyId body, ulong key) => blt_world_stop_timer(this, body, key, out var error).Check(error);

        /// <summary>
        /// Makes a collider touchable or not from an exact time on, wherever the steps fall. It replaces what was set
        /// for that time or later.
        /// </summary>
        public void SetEnabledAt(ColliderId id, double time, bool enabled) =>
            blt_world_set_enabled_at(this, id, time, Bit(enabled), out var error).Check(error);

        /// <summary>Gives a collider another shape. It keeps its id, its past and its place on hit lists.</summary>
        public void Change(ColliderId id, Shape shape) => blt_world_change(this, id, shape, null, out var error).Check(error);

        /// <summary>
        /// The same for its settings; start from <see cref="GetCollider"/>. Its role and path cannot change, nor its
        /// side apart from its body's. With no name, it keeps its own.
        /// </summary>
        public void Change(ColliderId id, ColliderSettings settings, string? name = null)
        {
            using var loan = Loan.Begin();
            settings.name = loan.Text(name);
            blt_world_change(this, id, Shape.None, &settings, out var error).Check(error);
        }

        /// <summary>Moves a swing's end, and keeps its hit list. A time that has passed counts as now.</summary>
        public void SetSwingEnd(SwingId swing, double end) =>
            blt_world_set_swing_end(this, swing, end, out var error).Check(error);

        /// <summary>Changes a swing's view delay, and keeps its hit list.</summary>
        public void SetSwingDelay(SwingId swing, double seconds) =>
            blt_world_set_swing_delay(this, swing, seconds, out var error).Check(error);

        /// <summary>
        /// The swings that are under way or still to come. A window's is listed from the step in which it opens. The
        /// next call reuses the span.
        /// </summary>
        public ReadOnlySpan<LiveSwing> Swings()
        {
            while (true)
            {
                fixed (LiveSwing* first = swings)
                {
                    if (!blt_world_swings(this, first, swings.Length, out var count, out var error).Grew(ref swings, count, error))
                    {
                        return swings.AsSpan(0, (int)count);
                    }
                }
            }
        }

        /// <summary>The owners that a swing now passes through, having hit or been told to ignore them.</summary>
        public ulong[] GetSpentOwners(SwingId swing) =>
            ToArray<ulong>((void* buffer, nint capacity, out nint count, out Error error) =>
                blt_world_spent_owners(this, swing, buffer, capacity, out count, out error));

        /// <summary>The same for single colliders: blockers, weapons, and hurtboxes that have no owner.</summary>
        public ColliderId[] GetSpentColliders(SwingId swing) =>
            ToArray<ColliderId>((void* buffer, nint capacity, out nint count, out Error error) =>
                blt_world_spent_colliders(this, swing, buffer, capacity, out count, out error));

        /// <summary>When a weapon's next hit window opens and closes, as things stand, if one is to come.</summary>
        public Times? NextWindow(ColliderId weapon)
        {
            blt_world_next_window(this, weapon, out var times, out var error).Check(error);
            return double.IsInfinity(times.Start) ? (Times?)null : times;
        }
    }
}
