using System.Runtime.CompilerServices;

namespace Bladetrace.Tests;

// Every call of the wrapper, against answers worked out by hand. It prints only the reference fight.
static class Checks
{
    public static void Main(string[] paths)
    {
        Layout.Check(paths[0], paths[1]);
        Fight.Play();
        Rules();
        Rollback();
        Tracks();
        BakedFile(paths[2]);
        Queries();
        Interpolation();
        Misuse();
        NoGarbage();
        // What was not disposed of goes through the finalisers.
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    public static void Expect(bool holds, [CallerArgumentExpression(nameof(holds))] string what = "")
    {
        if (!holds)
        {
            throw new InvalidOperationException($"failed: {what}");
        }
    }

    static void Near(double value, double expected) => Expect(Math.Abs(value - expected) < 0.001, $"{value} is {expected}");

    static T Thrown<T>(Action action) where T : Exception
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

    static Pose3 At(double x) => new(new(x, 0, 0));

    static Shape Ball(double x) => Shape.Sphere(new(x, 0, 0), 0.5);

    static KeyedMotion Slide() => new([new(0, At(0)), new(1, At(10))], PathKind.Linear);

    static CombatEvent[] Strikes(World world, double dt) => world.Step(dt).ToArray().Where(e => e.Target.Id != ColliderId.None).ToArray();

    // A ball that slides into a hurtbox at 0.2 s and a blocker at 0.5 s.
    static (World World, ColliderId Weapon, ColliderId Target) Lane(double record = 5)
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
        var swing = world.Swing(weapon, Swing.Lasting(1), parts: [part], ignored: [target]);
        Expect(Strikes(world, 1).Count(e => e.Kind == EventKind.Hit) == 98 && world.GetColliders().Length == 103);
        Expect(world.Explain(swing, target).Verdict == Verdict.Ignored);
        var contact = world.Draw(1).ToArray().Single(d => d.Kind == DrawingKind.Contact && d.Role == Role.Blocker);
        Near(contact[0].X, 5.5);
        Near(contact[1].X, -1);
        Thrown<ArgumentOutOfRangeException>(() => _ = contact[8]);
        world.SaveRecording("épée.json");
        Expect(File.ReadAllText("épée.json").Contains("épée"));
    }

    static void Rollback()
    {
        var (world, weapon, _) = Lane();
        var swing = world.Swing(weapon, Swing.Lasting(1));
        Expect(world.StepTo(0.25).Length == 2);
        Near(world.PoseAt(weapon, 0.1).Position.X, 1);
        var (copy, loaded) = (world.Clone(), World.Load(world.Save()));
        Expect(world.Cancel(swing) && !world.Cancel(swing) && world.Step(1)[0].Reason == EndReason.Cancelled);
        world.CopyFrom(copy);
        Expect(world.Time == 0.25);
        Near(new[] { world, copy, loaded }.Select(each => Strikes(each, 1).Single().Time).Distinct().Single(), 0.5);
    }

    static void Tracks()
    {
        var track = Track.Load(Track.Bake(Slide(), 0.5).Save());
        Expect((track.Duration, track.Reach, track.Tolerance) == (1, 0.5, 0.001));
        Near(track.PoseAt(0.3).Position.X, Slide().PoseAt(0.3).Position.X);
        int Size(double[] keys) => Track.Bake(time => At(Math.Abs(time - 0.3)), 1, 1, keyTimes: keys).Save().Length;
        Expect(Size([0.3]) < Size([]));

        var (world, weapon, _) = Lane();
        world.Teleport(weapon, At(0));
        world.Play(weapon, track, new Playback(speed: 2) { From = 0.5, Looped = true });
        world.Step(0.3);
        world.SetSpeed(weapon, 1);
        world.Step(0.1);
        Near(world.ClipTime(weapon), 0.2);
        world.StopPlaying(weapon);
        Expect(Thrown<BladetraceException>(() => world.ClipTime(weapon)).Status == Status.NotPlaying);

        var gate = new Mover(At(0));
        gate.Start(new Move(new(8, 0, 0), new Rotator(0, 90, 0), 0.2) { EaseIn = true });
        Expect(gate.TimeLeft == 0.2 && Track.Bake(gate, 1).Duration == 0.2);
        Near(gate.PoseAfter(0.2).Rotation.ToRotator().Yaw, 90);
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
        using var knight = new Baked(File.ReadAllBytes(path));
        Expect((knight.ColliderCount, knight.ClipCount, knight.Tolerance) == (4, 2, 0.001));
        Expect(knight.GetCollider(1) == ("tête", "spine", Role.Hurtbox) && knight.GetClip(1) == ("Idle", 0.5));
        var chop = knight.FindClip("Chop");
        Expect(knight.GetWindows(chop, 0) is [{ Start: 0.1, End: 0.4 }] && knight.GetWindows(chop, 1) is []);
        var world = new World();
        var sword = world.Add(knight.GetShape(0), new(Role.Weapon));
        world.Add(Shape.Sphere(new(0, 1.7, 0.7), 0), new(Role.Hurtbox));
        world.Play(sword, knight.GetTrack(chop, 0), windows: knight.GetWindows(chop, 0));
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
        Expect(Interp.To(0f, 10f, 0.1, 5) == 5 && Interp.Blend(0.0, 16, 0.25, Ease.Out) == 7);
        Expect(Interp.ConstantTo(default, new Vec2(10, 0), 0.5, 4).X == 2);
        Expect(Interp.To(new Rotator(0, 170, 0), new(0, -170, 0), 0.1, 5).Yaw == 180);
        Expect(Interp.Damp(default, new LinearColor(0, 0, 0, 8), 1, 0.5).A == 6);
        Expect(Interp.QuadraticBezier(default, new Vec3(1, 2, 0), new(2, 0, 0), 0.5).Y == 1);
        Expect(Interp.BezierSteps(At(0), At(60), new(0, 0, 1), 30) is [_, { Position.Y: -15 }, _]);
        Near(Interp.NormalRotationTo(System.Numerics.Vector3.UnitX, new(0, 1, 0), 0.5, 60).Y, 0.5);
        Near(Interp.Blend(Quat.Identity, new Rotator(0, 90, 0).ToQuat(), 0.5).ToRotator().Yaw, 45);
        Near(Interp.HalfLifeFromSpeed(5, 60), 0.1328);
        Pose3 velocity = default;
        Near(Interp.Spring(Interp.Spring(At(1), At(0), ref velocity, 0.3, 1), At(0), ref velocity, 0.7, 1).Position.X, 0.597);
    }

    static void Misuse()
    {
        var (world, weapon, _) = Lane();
        var refusal = Thrown<BladetraceException>(() => world.SetPose(weapon, At(double.NaN)));
        Expect(refusal.Status == Status.NotFinite && refusal.Message == "the position is not a finite number");
        Expect(Thrown<BladetraceException>(() => world.Swing(weapon, default)).Status == Status.StructSize);
        Expect(Thrown<BladetraceException>(() => world.Add(Ball(0), new((Role)9))).Status == Status.BadEnum);
        Expect(Thrown<BladetraceException>(() => world.Remove(ColliderId.None)).Status == Status.StaleId);
        Expect(Thrown<BladetraceException>(() => Query.Default.FirstContact(default, default)).Status == Status.Null);
        Thrown<ArgumentException>(() => world.SetPoses([weapon], []));
        Thrown<ArgumentNullException>(() => new World().Add(null!, new(Role.Weapon)));
        Thrown<NotSupportedException>(() => Interp.To(0, 1, 1, 1));
        Thrown<FormatException>(() => Track.Bake(_ => throw new FormatException(), 1, 1));
        var shape = Ball(0);
        shape.Dispose();
        world.Dispose();
        world.Dispose();
        Thrown<ObjectDisposedException>(() => world.Step(1));
        Thrown<ObjectDisposedException>(() => Query.Default.FirstContact(new(Ball(0)), new(shape)));
    }

    static void NoGarbage()
    {
        var (world, weapon, target) = Lane(record: 0);
        var (snapshot, track, ball) = (world.Clone(), Track.Bake(Slide(), 0.5), Ball(0));
        ColliderId[] ids = [weapon, target];
        Pose3[] poses = [At(0), At(0)];
        Swing[] windows = [Swing.During(0, 1)];
        long Frame()
        {
            var before = GC.GetAllocatedBytesForCurrentThread();
            world.CopyFrom(snapshot);
            world.SetPoses(ids, poses);
            world.Play(weapon, track, windows: windows);
            world.Swing(weapon, Swing.Lasting(0.1));
            Expect(world.Step(1).Length == 6 && world.Draw(1).Length > 3);
            Expect(Query.Default.FirstContact(new(ball), new(ball)).Contact.StartedInside);
            Interp.Damp(At(0), At(1), 1, 1);
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Expect(Frame() > 0);
        for (var frame = 0; frame < 100; frame++)
        {
            Expect(Frame() == 0);
        }
    }
}
