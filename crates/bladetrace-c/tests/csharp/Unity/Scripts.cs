using UnityEngine;
using static Bladetrace.Tests.Calls;

namespace Bladetrace.Tests.Unity;

// Runs the code of examples/unity on seeded random scripts. It must give the hits of the mock's own poses at 2,000 fps,
// each once.
sealed class Scripts(int rate, int seed)
{
    // The targets are balls that belong to no fighter, at these angles.
    static readonly double[] Targets = [15, 50, 85];
    const double Distance = 0.8, Radius = 0.1, BladeRadius = 0.02, HitStop = 0.08;

    static readonly AnimationClip Walk = new([(0, -10), (0.5, -20), (1, -10)]), Jog = new([(0, -5), (0.3, -25), (0.6, -5)]);
    static readonly State Gait = new(1, [new(Walk, 0.25f), new(Jog, 0.5f), new(Walk, 0.25f)]), Empty = new(2, []);
    static readonly State Flinch = new(3, [new(new([(0, 0), (0.25, 6), (0.5, 0)]), 1)], ExitTime: 0.9);
    static readonly State Slash = new(4, Attack(0.25f, (0, -20), (0.25, -30), (0.55, 110), (1, -20)), ExitTime: 0.8, Speed: 1.1f);
    // Its window overlaps both its transitions.
    static readonly State Backhand = new(5, Attack(0.15f, (0, 110), (0.2, 110), (0.55, -10), (0.8, -10)), ExitTime: 0.55);
    // The slash, under an override controller that the rig has never seen.
    static readonly State Overridden = Slash with { Clips = Attack(0.25f, (0, -30), (0.3, -20), (0.5, 110), (1, 0)) };

    // One swing's meeting with one target, on the Animator's clock. A hit must come between the blade's first being
    // near the target and its first being well inside, and may come if it only gets near.
    sealed record Meeting(int Target, double From)
    {
        public double To;
        public bool IsDue, IsHit;
    }

    sealed class Stroke
    {
        public readonly Meeting?[] Meetings = new Meeting[Targets.Length];
        public double Farthest;
    }

    readonly Random dice = new(seed);
    readonly StateMachine arms = new(Gait), added = new(Empty);
    readonly Dictionary<Visit, Stroke> strokes = [];
    readonly List<Meeting> meetings = [];
    readonly List<CombatEvent> hits = [];
    // A correction is spread over its frame, and after a hit-stop over the next too. Hits may come at any time in those.
    double clock, looseFrom, looseTo;

    public static void Check(int scripts)
    {
        foreach (var rate in (int[])[30, 60, 240])
        {
            var count = Enumerable.Range(0, scripts).Sum(seed => new Scripts(rate, seed).Run());
            Console.WriteLine($"Unity's example at {rate} fps: {count} hits in {scripts} scripts");
            Expect(count > 5 * scripts);
        }
    }

    static AnimatorClipInfo[] Attack(float opens, params (double, double)[] keys) =>
        [new(new(keys, new AnimationEvent("HitWindow", "arm", opens, 0.55f - opens)), 1)];

    static Animator Character(params StateMachine[] layers)
    {
        var root = new GameObject("character");
        new GameObject("arm", root).Add(new CapsuleCollider { center = new(0.55f, 0, 0), height = 0.94f, radius = (float)BladeRadius });
        return root.Add(new Animator(layers) { runtimeAnimatorController = new([Walk, Jog, Walk, Slash.Clips[0].clip]) });
    }

    double Between(double from, double to) => double.Lerp(from, to, dice.NextDouble());

    void Observe(double angle)
    {
        // In degrees. Between frames, the body does not know the kinks of a blend.
        var (margin, width) = (0.3 + 90.0 / rate, Math.Asin((Radius + BladeRadius) / Distance) * 180 / Math.PI);
        foreach (var visit in (Visit?[])[arms.Next is not null && arms.IsAnyState ? null : arms.Current, arms.Next])
        {
            if (visit?.State.Clips[0].clip.events is not [var window])
            {
                continue;
            }
            var (stroke, time) = (strokes.GetValueOrDefault(visit) ?? (strokes[visit] = new()), visit.Phase * visit.Length);
            var (isNew, depth) = (time >= stroke.Farthest, Math.Min(time - window.time, window.time + window.floatParameter - time));
            stroke.Farthest = Math.Max(stroke.Farthest, time);
            for (var target = 0; target < Targets.Length && depth > -0.002; target++)
            {
                var (gap, isLoose) = (Math.Abs(angle - Targets[target]) - width, clock <= looseTo);
                if (gap <= margin && stroke.Meetings[target] is null)
                {
                    meetings.Add(stroke.Meetings[target] = new(target, isLoose ? looseFrom : clock));
                }
                if (gap <= margin && stroke.Meetings[target] is { IsDue: false } meeting)
                {
                    (meeting.To, meeting.IsDue) = (isLoose ? looseTo : clock, gap < -margin && depth > 0 && isNew);
                }
            }
        }
    }

    // What a game might do before a frame.
    void Act(Animator animator)
    {
        var (kind, attack) = (Between(0, 10), arms.Current);
        var time = attack.Phase * attack.Length;
        if (kind >= 9 && added.Current.State == Empty && added.Next is null)
        {
            added.CrossFade(Flinch, 0.1);
        }
        else if (arms.Next is not null)
        {
            return;
        }
        else if (attack.State == Gait && kind < 1)
        {
            arms.Current = new(Backhand);
        }
        else if (attack.State == Gait || kind < 1.5)
        {
            arms.CrossFade(dice.Next(3) == 0 ? Backhand : clock < 2 ? Slash : Overridden, 0.2);
        }
        else if (attack.Multiplier == 0 || kind < 3)
        {
            attack.Multiplier = attack.Multiplier > 0 && kind < 2 ? 0 : Between(0.8, 1.3);
        }
        else if (kind < 4 && time > 0.3)
        {
            attack.Phase = 0;
            strokes.Remove(attack);
        }
        else if (attack.State == Backhand || time > 0.55)
        {
            return;
        }
        else if (kind < 5)
        {
            attack.Phase += Between(0.15, 0.2) / attack.Length;
        }
        else
        {
            // What a small correction skips still counts.
            var to = Math.Max(time + Between(-0.06, 0.06), 0) / attack.Length;
            for ((looseFrom, looseTo) = (clock, clock + 2.5 / rate); attack.Phase < to; attack.Phase += 0.0005)
            {
                Observe(animator.Angle);
            }
            attack.Phase = to;
        }
    }

    // A time of the world's less the hit-stops of so many hits.
    double Unheld(double time, int count)
    {
        var (held, until) = (0.0, 0.0);
        foreach (var hit in hits.Take(count))
        {
            var from = Math.Max(until, hit.Time);
            until = Math.Min(hit.Time + HitStop, time);
            held += Math.Max(until - from, 0);
        }
        return time - held;
    }

    // Gives the number of hits.
    int Run()
    {
        var (animator, combat) = (Character(arms, added), new Combat());
        var fighter = animator.gameObject.Add(new Fighter { hurtboxes = [], maskBones = ["", "arm"], additive = [false, true] });
        (fighter.weapons, fighter.speed) = (animator.GetComponentsInChildren<CapsuleCollider>(true), (float)Between(0.8, 1.2));
        (animator.transform.localPosition, Time.deltaTime) = (new(3, 0, 0), 1f / rate);
        combat.SendMessage("Awake");
        combat.Add(1, fighter, new Rig(Character()));
        combat.OnHit = hit =>
        {
            hits.Add(hit);
            return true;
        };
        for (var target = 0; target < Targets.Length; target++)
        {
            var (sin, cos) = double.SinCosPi(Targets[target] / 180);
            combat.World.Add(Shape.Sphere(new(3 + Distance * cos, Distance * sin, 0), Radius), new(Role.Hurtbox) { User = (ulong)target });
        }

        for (var frame = 0; frame < 6 * rate; frame++)
        {
            var now = combat.World.Time;
            combat.SendMessage("Update");
            var seconds = (double)Time.deltaTime * animator.speed;
            // In a hit-stop the Animator is ahead, so what the game does then would come earlier for the body.
            if (seconds > 0 && Math.Abs(clock - fighter.speed * Unheld(now, hits.Count)) < 1e-4 && now < 4 && Between(0, rate) < 8)
            {
                Act(animator);
            }
            for (int steps = (int)Math.Ceiling(2000 * seconds), step = 0; step < steps; step++, clock += seconds / steps)
            {
                Observe(animator.Angle);
                animator.Advance(seconds / steps);
            }
            combat.SendMessage("LateUpdate");
        }
        Expect(Math.Abs(clock - fighter.speed * Unheld(combat.World.Time, hits.Count)) < 1e-4);
        combat.SendMessage("OnDestroy");

        for (var i = 0; i < hits.Count; i++)
        {
            var (time, target) = (fighter.speed * Unheld(hits[i].Time, i), (int)hits[i].Target.User);
            var met = meetings.Find(own => own.Target == target && !own.IsHit && own.From - 0.001 <= time && time <= own.To + 0.001);
            Expect(met is not null, $"seed {seed} at {rate} fps: a false hit on target {target} at {time:F4} s");
            met!.IsHit = true;
        }
        meetings.ForEach(own => Expect(own.IsHit || !own.IsDue, $"seed {seed} at {rate} fps: a lost hit on target {own.Target} at {own.To:F4} s"));
        return hits.Count;
    }
}
