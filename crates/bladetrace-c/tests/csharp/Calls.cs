using System.Runtime.CompilerServices;

namespace Bladetrace.Tests;

// Every call of the wrapper, against answers that follow from the geometry.
static class Calls
{
    public static void Check(string bakedPath)
    {
        Rules();
        SwingRules();
        Rollback();
        Tracks();
        BakedFile(bakedPath);
        Queries();
        Interpolation();
    }

    public static void Expect(bool holds, [CallerArgumentExpression(nameof(holds))] string what = "")
    {
        if (!holds)
        {
            throw new InvalidOperationException($"failed: {what}");
        }
    }

    static void Near(double value, double expected) => Expect(Math.Abs(value - expected) < 0.002, $"{value} is {expected}");

    public static T Thrown<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new InvalidOperationException($"no {typeof(T)} was thrown");
    }

    public static Pose3 At(double x) => new(new(x, 0, 0));

    public static Shape Ball(double x) => Shape.Sphere(new(x, 0, 0), 0.5);

    public static KeyedMotion Slide() => new([new(0, At(0)), new(1, At(10))], PathKind.Linear);

    static CombatEvent[] Strikes(World world, double dt) => world.Step(dt).ToArray().Where(e => e.Target.Id != ColliderId.None).ToArray();

    // A ball that slides into a hurtbox at 0.2 s and a blocker at 0.5 s.
    public static (World World, ColliderId Weapon, ColliderId Target) Lane(double record = 5)
    {
        var world = new World(WorldSettings.Default with { Record = record });
        var weapon = world.Add(Ball(0), new(Role.Weapon), "épée");
        var target = world.Add(Ball(3), new(Role.Hurtbox));
        world.Add(Ball(6), new(Role.Blocker));
        world.SetMotion(weapon, Slide());
        return (world, weapon, target);
    }

    static void Rules()
    {
        var (world, weapon, target) = Lane();
        var part = world.Add(Ball(20), new(Role.Weapon));
        var crowd = Enumerable.Range(0, 100).Select(_ => world.Add(Ball(20), new(Role.Hurtbox))).ToArray();
        world.SetEnabled(crowd[0], false);
        world.Remove(crowd[1]);
        var swing = world.Swing(weapon, Swing.Lasting(1) with { Parts = new[] { part }, Ignored = new[] { new Ignored(target) } });
        Expect(Strikes(world, 1).Count(e => e.Kind == EventKind.Hit) == 98 && world.GetColliders().Length == 103);
        Expect(world.Explain(swing, target).Verdict == Verdict.Ignored);
        var contact = world.Draw(1).ToArray().Single(d => d.Kind == DrawingKind.Contact && d.Role == Role.Blocker);
        Near(contact[0].X, 5.5);
        Near(contact[1].X, -1);
        Thrown<ArgumentOutOfRangeException>(() => _ = contact[8]);
        // The script that runs this has the program replay it, and looks for the weapon's name.
        world.SaveRecording("épée.json");
    }

    static void SwingRules()
    {
        int Count(Func<ColliderId, Swing> rules)
        {
            var (world, weapon, target) = Lane();
            world.Add(Ball(9), new(Role.Hurtbox));
            world.Swing(weapon, rules(target));
            return Strikes(world, 1).Length;
        }
        var plain = Swing.Lasting(1);
        Expect(Count(_ => plain) == 2 && Count(_ => plain with { MaxHits = 1 }) == 1);
        Expect(Count(_ => plain with { Rehit = 0.15 }) == 3 && Count(_ => plain with { Start = 0.45 }) == 1);
        Expect(Count(_ => plain with { ThroughBlockers = true }) == 3 && Count(_ => plain with { ThroughClashes = true }) == 2);
        Expect(Count(target => plain with { ThroughBlockers = true, LineFrom = target }) == 2);
        Expect(Count(target => plain with { Ignored = new[] { new Ignored(target, until: 0.1) } }) == 2);
    }

    static void Rollback()
    {
        var (world, weapon, _) = Lane();
        var swing = world.Swing(weapon, Swing.Lasting(1));
        Expect(world.StepTo(0.25).Length == 2);
        Near(world.PoseAt(weapon, 0.1).Position.X, 1);
        var (copy, loaded) = (world.Clone(), World.FromBytes(world.ToBytes()));
        Expect(world.Cancel(swing) && !world.Cancel(swing) && world.Step(1)[0].Reason == EndReason.Cancelled);
        world.CopyFrom(copy);
        Expect(world.Time == 0.25);
        Near(new[] { world, copy, loaded }.Select(each => Strikes(each, 1).Single().Time).Distinct().Single(), 0.5);
    }

    static void Tracks()
    {
        var track = Track.FromBytes(Track.FromMotion(Slide(), 0.5).ToBytes());
        Expect((track.Duration, track.Reach, track.Tolerance) == (1, 0.5, 0.001));
        Near(track.PoseAt(0.3).Position.X, Slide().PoseAt(0.3).Position.X);
        int Size(double[] keys) => Track.Bake(time => At(Math.Abs(time - 0.3)), 1, 1, keyTimes: keys).ToBytes().Length;
        Expect(Size([0.3]) <= Size([]));

        var (world, weapon, _) = Lane();
        world.Teleport(weapon, At(0));
        world.Play(weapon, track, new Playback(speed: 2) { ClipStart = 0.5, Looped = true });
        world.Step(0.3);
        world.SetSpeed(weapon, 1);
        world.Step(0.1);
        Near(world.ClipTime(weapon), 0.2);
        world.StopPlaying(weapon);
        Expect(Thrown<BladetraceException>(() => world.ClipTime(weapon)).Status == Status.NotPlaying);

        var gate = new MoveTo(At(0));
        gate.Start(new Move(new(8, 0, 0), new Rotator(0, 90, 0), 0.2) { EaseIn = true });
        Expect(gate.TimeLeft == 0.2 && gate.Bake(1).Duration == 0.2);
        Near(Rotator.FromQuat(gate.PoseAfter(0.2).Rotation).Yaw, 90);
        gate.Drive(world, weapon);
        world.Swing(weapon, Swing.Lasting(1));
        Near(Strikes(world, 0.2)[0].Time, 0.5);
        Expect(!gate.Update(0.1));
        var copy = gate.Clone();
        gate.GoBack();
        copy.Stop();
        Expect(gate.Update(0.1) && copy.Update(0.1) && (gate.Pose.Position.X, copy.Pose.Position.X) == (0, 2));
    }

    static void BakedFile(string path)
    {
        using var knight = Baked.FromBytes(File.ReadAllBytes(path));
        Expect((knight.ColliderCount, knight.ClipCount, knight.Tolerance) == (4, 2, 0.001));
        Expect(knight.GetCollider(knight.FindCollider("tête")) is { Name: "tête", Bone: "spine", Role: Role.Hurtbox });
        Expect(knight.GetClip(1) is { Name: "Idle", Duration: 0.5 });
        Expect(knight.FindClip("Chop") == 0 && knight.GetShape(0).Reach > 1.4);
        var world = new World();
        world.Add(Shape.Sphere(new(0, 1.7, 0.7), 0), new(Role.Hurtbox));
        world.PlayOn(world.Spawn(new Body(knight, 1)), 0, new Layer(knight, "Chop"));
        Near(Strikes(world, 0.5).Single().Time, 0.25 - 0.03 / 3.11);
        Expect(Thrown<BladetraceException>(() => knight.GetShape(-1)).Status == Status.OutOfRange);
    }

    static void Queries()
    {
        Sweep[] targets = [new(Shape.Capsule(new(4, -1, 0), new(4, 1, 0), 0.5)), new(Shape.Mesh([new(7, -5, -5), new(7, 5, -5), new(7, 0, 5)], [0, 1, 2]))];
        var halfSpeed = Track.Bake(time => At(5 * time), 2, Ball(0).Reach);
        Sweep[] ways = [new(Ball(0), At(0), At(10)), new(Ball(0)) { Motion = Slide() }, new(Ball(0)) { Track = halfSpeed, Playback = new(2) }];
        foreach (var way in ways)
        {
            var outcomes = new Outcome[2];
            Query.Default.FirstContacts(way, targets, outcomes);
            Near(outcomes[0].Time, 0.3);
            Near(outcomes[1].Time, 0.65);
            Expect(Query.Default.FirstContact(way, targets[1]).Time == outcomes[1].Time);
            Expect((Query.Default with { End = 0.2 }).FirstContact(way, targets[0]).Kind == OutcomeKind.Miss);
        }
    }

    static void Interpolation()
    {
        Expect(Interp.To(0f, 10f, 0.1, 5) == 5 && Interp.EaseIn(0.0, 16, 0.25, 2) == 1);
        Expect(Interp.EaseOut(0.0, 16, 0.25, 2) == 7 && Interp.EaseInOut(0.0, 16, 0.25, 2) == 2);
        Expect(Interp.ConstantTo(default, new Vec2(10, 0), 0.5, 4).X == 2);
        Near(Rotator.FromQuat(Quat.FromAxisAngle(new(0, 0, 2), Math.PI / 6)).Yaw, 30);
        Expect(Interp.To(new Rotator(0, 170, 0), new(0, -170, 0), 0.1, 5).Yaw == 180);
        Expect(Interp.Damp(default, new LinearColor(0, 0, 0, 8), 1, 0.5).A == 6);
        Expect(Interp.QuadraticBezier(default, new Vec3(1, 2, 0), new(2, 0, 0), 0.5).Y == 1);
        Near(Interp.BezierSteps(At(0), At(60), new(0, 0, 1), 30)[1].Position.Y, -15);
        Near(Interp.NormalRotationTo(System.Numerics.Vector3.UnitX, new(0, 1, 0), 0.5, 60).Y, 0.5);
        Near(Rotator.FromQuat(Interp.Lerp(Quat.Identity, new Rotator(0, 90, 0).ToQuat(), 0.5)).Yaw, 45);
        Near(Interp.HalfLifeFromSpeed(5, 60), 0.1328);
        Pose3 velocity = default;
        Near(Interp.Spring(Interp.Spring(At(1), At(0), ref velocity, 0.3, 1), At(0), ref velocity, 0.7, 1).Position.X, 0.597);
    }
}
