#nullable enable
using System;
using static Bladetrace.Native;

namespace Bladetrace
{
    // What bodies play.
    public sealed unsafe partial class World
    {
        CombatEvent[] forecast = SizedArray<CombatEvent>(1);
        NotifyName[] notifies = new NotifyName[4];

        /// <summary>
        /// Plays a layer in one of a body's slots. Slots are any numbers, and apply from the lowest up. The layer
        /// takes over from what its slot holds, and replaces what was queued there for its time or later.
        /// </summary>
        public void PlayOn(BodyId body, uint slot, in Layer layer)
        {
            using var loan = Loan.Begin();
            blt_world_play_on(this, body, slot, layer.Lower(loan), out var error).Check(error);
        }

        /// <summary>
        /// Sets how fast a body's clock runs, from 0 to 1000. Its layers, fades, queued clips and windows follow; its
        /// root does not.
        /// </summary>
        public void SetRate(BodyId body, double rate) =>
            blt_world_set_rate(this, body, rate, out var error).Check(error);

        /// <summary>How fast a body's clock runs.</summary>
        public double Rate(BodyId body) =>
            blt_world_rate(this, body, out var value, out var error).Give(value, error);

        /// <summary>Ramps the weight of the layer in a slot from what it is now, over some seconds.</summary>
        public void SetLayerWeight(BodyId body, uint slot, double weight, double seconds) =>
            blt_world_set_layer_weight(this, body, slot, weight, seconds, out var error).Check(error);

        /// <summary>Slerps the turn in a slot from where it is now, over some seconds.</summary>
        public void SetLayerTurn(BodyId body, uint slot, Quat rotation, double seconds) =>
            blt_world_set_layer_turn(this, body, slot, rotation, seconds, out var error).Check(error);

        /// <summary>Changes the speed of the clip in a slot, from its present clip time.</summary>
        public void SetLayerSpeed(BodyId body, uint slot, double speed) =>
            blt_world_set_layer_speed(this, body, slot, speed, out var error).Check(error);

        /// <summary>The speed of the clip in a slot.</summary>
        public double LayerSpeed(BodyId body, uint slot) =>
            blt_world_layer_speed(this, body, slot, out var value, out var error).Give(value, error);

        /// <summary>
        /// Has the clip in a slot jump to a clip time; in a loop, in the nearest lap. An open window keeps its hit
        /// list until the clip leaves it.
        /// </summary>
        public void SetLayerTime(BodyId body, uint slot, double clipTime) =>
            blt_world_set_layer_time(this, body, slot, clipTime, out var error).Check(error);

        /// <summary>The present clip time of the layer in a slot, wrapped or held.</summary>
        public double LayerTime(BodyId body, uint slot) =>
            blt_world_layer_time(this, body, slot, out var value, out var error).Give(value, error);

        /// <summary>Ramps the shares of the blend in a slot over some seconds, with one amount for each clip.</summary>
        public void SetLayerShares(BodyId body, uint slot, ReadOnlySpan<double> amounts, double seconds)
        {
            fixed (double* first = amounts)
            {
                blt_world_set_layer_shares(this, body, slot, first, amounts.Length, seconds, out var error).Check(error);
            }
        }

        /// <summary>
        /// The spans whose beginning a body's clips have reported, and not yet their end. The next call reuses the span.
        /// </summary>
        public ReadOnlySpan<NotifyName> OpenNotifies(BodyId body)
        {
            while (true)
            {
                fixed (NotifyName* first = notifies)
                {
                    if (!blt_world_open_notifies(this, body, first, notifies.Length, out var count, out var error).Grew(ref notifies, count, error))
                    {
                        return notifies.AsSpan(0, (int)count);
                    }
                }
            }
        }

        /// <summary>
        /// The hits and blocks that a layer would land in the next seconds, if a body played it now. The world is not
        /// changed. The next call reuses the span.
        /// </summary>
        public ReadOnlySpan<CombatEvent> Forecast(BodyId body, uint slot, in Layer layer, double seconds)
        {
            using var loan = Loan.Begin();
            var raw = layer.Lower(loan);
            while (true)
            {
                fixed (CombatEvent* first = forecast)
                {
                    var status = blt_world_forecast(this, body, slot, raw, seconds, first, forecast.Length, out var count, out var error);
                    if (!status.Grew(ref forecast, count, error))
                    {
                        return forecast.AsSpan(0, (int)count);
                    }
                }
            }
        }
    }
}
