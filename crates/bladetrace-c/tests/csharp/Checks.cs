using static Bladetrace.Tests.Calls;

namespace Bladetrace.Tests;

// Its first argument names what to run. The checks print only the two reference fights.
static class Checks
{
    public static void Main(string[] arguments)
    {
        Action run = arguments switch
        {
            ["checks", var layout, var sample, var squire, var axe] => () => All(layout, sample, Load(squire), Load(axe)),
            ["battle", var squire, var fighters, var frames, var way] => () => Timing.Run(Load(squire), Number(fighters), Number(frames), way == "followed"),
            ["manual"] => Manual.Run,
            ["unity", var scripts] => () => Unity.Scripts.Check(Number(scripts)),
            _ => throw new ArgumentException("See .ci/bindings for the arguments."),
        };
        run();
    }

    static Baked Load(string path) => Baked.FromBytes(File.ReadAllBytes(path));

    static int Number(string text) => int.Parse(text, System.Globalization.CultureInfo.InvariantCulture);

    static void All(string layoutPath, string samplePath, Baked squire, Baked axe)
    {
        Layout.Check(layoutPath);
        Fight.Play();
        Bout.Play(squire, axe);
        Calls.Check(samplePath);
        Misuse();
        NoGarbage();
        Battle.CheckGarbage(squire);
        // What was not disposed of goes through the finalisers.
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    static void Misuse()
    {
        var (world, weapon, _) = Lane();
        var refusal = Thrown<BladetraceException>(() => world.SetPose(weapon, At(double.NaN)));
        Expect(refusal.Status == Status.NotFinite && refusal.Message == "the position is not a finite number");
        Expect(Thrown<BladetraceException>(() => world.Add(Ball(0), default)).Status == Status.StructSize);
        Expect(Thrown<BladetraceException>(() => world.Add(Ball(0), new((Role)9))).Status == Status.BadEnum);
        Expect(Thrown<BladetraceException>(() => world.Remove(ColliderId.None)).Status == Status.StaleId);
        Expect(Thrown<BladetraceException>(() => Query.Default.FirstContact(default, default)).Status == Status.Null);
        Thrown<ArgumentException>(() => world.SetPoses([weapon], []));
        Thrown<ArgumentNullException>(() => new World().Add(null!, new(Role.Weapon)));
        Thrown<NotSupportedException>(() => Interp.To(0, 1, 1, 1));
        Thrown<FormatException>(() => Track.Bake(_ => throw new FormatException(), 1, 1));
        Expect(Thrown<BladetraceException>(() => world.Spawn(default)).Status == Status.Null);
        Expect(Thrown<BladetraceException>(() => world.PlayOn(BodyId.None, 0, new((Clip)null!))).Status == Status.Null);
        Thrown<ArgumentException>(() => world.FindCollider(BodyId.None, "a\0b"));
        Thrown<ArgumentException>(() => world.SetBones(BodyId.None, new float[15], new(BoneFormat.Poses) { Stride = 40 }));
        Thrown<ArgumentException>(() => world.SetBones(BodyId.None, new float[10], new(BoneFormat.Poses) { Stride = 0 }));
        Thrown<ArgumentNullException>(() => world.Change(weapon, null!));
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
        var (snapshot, track, ball) = (world.Clone(), Track.FromMotion(Slide(), 0.5), Ball(0));
        ColliderId[] ids = [weapon, target];
        Pose3[] poses = [At(0), At(0)];
        Swing[] windows = [Swing.During(0, 1) with { Ignored = new[] { new Ignored(target, until: -1) } }];
        long Frame()
        {
            var before = GC.GetAllocatedBytesForCurrentThread();
            world.CopyFrom(snapshot);
            world.SetPoses(ids, poses);
            world.Play(weapon, track);
            world.SetWindows(weapon, windows);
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
