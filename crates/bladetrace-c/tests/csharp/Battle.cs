using System.Numerics;
using static Bladetrace.Tests.Calls;

namespace Bladetrace.Tests;

// A game's loop over two baked squires, which must make no garbage.
sealed class Battle : IDisposable
{
    static readonly BoneMask[] UpperBody = [new("spine")];
    static readonly string[] Sword = ["Sword"];
    readonly World world = new(WorldSettings.Default with { History = 0.2 }), snapshot = new();
    readonly Baked squire;
    readonly BodyId red, blue;
    readonly Follower follower;
    readonly Shape stone = Ball(0);
    readonly Share[] gait;
    readonly Matrix4x4[] bones;
    readonly SharedAssets shared = new();
    readonly byte[] packet = new byte[1 << 16];
    int hits;

    Battle(Baked baked)
    {
        squire = baked;
        shared.Add(squire);
        red = world.Spawn(new Body(squire, 1) { Equipment = Sword });
        blue = world.Spawn(new Body(squire, 2) { Equipment = [], At = new Pose3(new Vec3(0, 0, 1)) });
        follower = new Follower(blue);
        gait = [new(squire.GetAnimation("Idle"), 0.5), new(squire.GetAnimation("Run"), 0.5)];
        using var skeleton = squire.GetSkeleton();
        bones = Enumerable.Range(0, skeleton.BoneCount).Select(bone => skeleton.GetBone(bone).Pose).Select(rest =>
            Matrix4x4.CreateFromQuaternion((Quaternion)rest.Rotation) with { Translation = (Vector3)rest.Position }).ToArray();
    }

    public static void CheckGarbage(Baked squire)
    {
        using var battle = new Battle(squire);
        // The first frames grow the buffers, which also shows that the count sees garbage.
        Expect(battle.Play(0, 120) > 0);
        battle.hits = 0;
        var garbage = battle.Play(120, 720);
        Console.Error.WriteLine($"600 frames with {battle.hits} hits made {garbage} bytes of garbage.");
        Expect(garbage == 0 && battle.hits >= 10);
    }

    public void Dispose()
    {
        world.Dispose();
        snapshot.Dispose();
        shared.Dispose();
        follower.Dispose();
        stone.Dispose();
    }

    long Play(int from, int to)
    {
        var before = GC.GetAllocatedBytesForCurrentThread();
        for (var frame = from; frame < to; frame++)
        {
            Frame(frame);
        }
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    void Frame(int frame)
    {
        if (frame % 60 == 0)
        {
            var attack = new Layer(squire, "Slash") { Masks = UpperBody, FadeIn = 0.2 };
            Expect(world.Forecast(red, 1, attack, 1).Length > 0);
            world.PlayOn(red, 0, Layer.Blend(gait) with { Looped = true });
            world.PlayOn(red, 1, attack);
            world.PlayOn(red, 2, Layer.Turn("spine", Quat.Identity));
            Expect(world.NextWindow(world.FindCollider(red, "Sword")) is not null);
        }
        snapshot.CopyFrom(world);
        world.Despawn(world.Spawn(new Body(squire, 3) { Equipment = Sword }));
        world.Launch(new Projectile(stone, new(Role.Weapon), At(9), default));
        world.Step(0.1);
        world.CopyFrom(snapshot);
        Expect(world.TryWriteBytes(packet, out _, without: shared));
        world.SetRoot(red, Pose3.Identity);
        var end = (frame + 1) / 60.0;
        follower.Report(world, end, [new Report(0, new Layer(squire, "Idle") { Looped = true }, end)]);
        world.SetBones(blue, bones, new BoneLayout(BoneFormat.Matrices));
        world.SetViewDelay(red, 0.05);
        world.SetLayerShares(red, 0, stackalloc double[] { 0.4, 0.6 }, 0.1);
        world.SetLayerTurn(red, 2, Quat.Identity, 0.1);
        while (world.NextEvent(end, out var next))
        {
            if (next.Name.Is("cancel"))
            {
                world.SetTimer(red, 1, 0.1);
            }
            if (next.Kind == EventKind.Hit)
            {
                hits++;
                world.HitStop(next.Weapon.Id, 0.05);
                world.SetBodyEnabled(world.BodyOf(next.Target.Id), true);
                world.Change(next.Target.Id, world.GetCollider(next.Target.Id));
            }
        }
        Expect(world.Probe(Probe.Overlap(stone, new(new(0, 1, 0)))).Length > 0 && world.OpenNotifies(red).Length < 2);
        world.BoneAt(red, 1, world.Time);
        Expect(world.Swings().Length < 3 && world.Draw(1).Length > 0);
    }
}
