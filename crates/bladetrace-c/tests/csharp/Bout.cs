using System.Numerics;
using System.Runtime.InteropServices;

namespace Bladetrace.Tests;

// The calls of examples/bout.rs, through the C# wrapper.
static class Bout
{
    static readonly Quat Nod = new(0.02, 0, 0, 1), Shake = new(0, 0.03, 0, 1);

    public static void Play(Baked squire, Baked axe)
    {
        var character = Character();
        Props(character);
        Fight(character);
        Squires(squire, axe);
    }

    static Pose3 At(double x, double y, double z) => new(new Vec3(x, y, z));

    static void Show<T>(T value, Range? part = null) where T : struct =>
        Console.WriteLine(Convert.ToHexString(MemoryMarshal.AsBytes<T>([value])[part ?? ..]).ToLowerInvariant());

    static void Show(ReadOnlySpan<CombatEvent> events) => Array.ForEach(events.ToArray(), each => Show(each, 4..));

    static void ShowAll<T>(T[] items) where T : struct => Array.ForEach(items, item => Show(item));

    static void Hash(byte[] bytes) => Show(bytes.Aggregate(0UL, (sum, next) => sum * 31 + next));

    static Baked Character()
    {
        var arm = new Bone("arm", 0, At(0, 0.4, 0)) { ScaleInheritance = ScaleInheritance.PerAxis };
        var whole = new Skeleton([new("hips", -1, At(0, 1, 0)), new("tail", 0, Pose3.Identity), arm]);
        var skeleton = whole.Pruned([2]).Scaled(1.25);
        double[] times = [0, 0.5];
        Vec3[] sizes = [default, new(1, 1, 1), new(0.1, 0.1, 0.1), new(0.2, 0.2, 0.2), new(1, 1.1, 1), default];
        var turn = Channel.Rotation(2, times, [new(0, -0.8, 0, 1), new(0, 0.8, 0, 1)]);
        var walk = Channel.Translation(0, times, [new(0, 1, 0), new(0.1, 1.05, 0.2)], Interpolation.Step);
        var cut = new Clip(whole, 0.5, [turn], [new("axe", 0.1, 0.4)]).ForSkeleton(skeleton);
        var moving = new Clip(skeleton, 0.8, [walk, Channel.Scale(0, times, sizes, Interpolation.Cubic)]);
        var parry = moving.WithoutRootMotion("hips").WithWindows(new Window("shield", 0, 0.3));
        var run = moving.WithoutRootMotion("hips", new Vec3(0, 1, 0));
        Calls.Expect(parry.GetWindows() is [{ Name: "shield", End: 0.3 }] && parry.Duration == 0.8 && skeleton.BoneCount == 2);

        var haft = Shape.Capsule(new(0, 0, 0.3), new(0, 0, 0.8), 0.02);
        var head = Shape.Hull([new(0, 0, 0.7), new(0.1, 0.1, 1.2), new(0.1, -0.1, 1.2), new(-0.1, 0, 1.1)], 0.01);
        var axe = new Attachment("arm", Shape.Compound(haft, head), new(Role.Weapon) { StoppedBy = StoppedBy.OwnedBlockers }, "axe");
        var shield = new Attachment("arm", haft, new(Role.Blocker) { Priority = -2, Dormant = true, Group = 3, Margin = 0.02 }, "shield");
        var rules = new Swing { MaxHits = 3, Rehit = 0.7, Settle = 0.02, ThroughBlockers = true, ThroughClashes = true };
        var guard = new NamedClip("parry", parry) { Rules = new Swing { Margin = 0.01, MinSpeed = 2, PerEntry = true } };
        var baked = Baked.Create(0.001, skeleton, [axe, shield], [new("cut", cut) { Rules = rules }, new("run", run), guard]);
        Calls.Expect(baked.GetCollider(0).StoppedBy == StoppedBy.OwnedBlockers && baked.GetCollider(0) is { Clashes: true, PresentState: false });
        Calls.Expect(baked.GetCollider(1) is { Priority: -2, Dormant: true, Group: 3, Margin: 0.02, Arc: Math.PI });
        Hash(baked.ToBytes());
        return baked;
    }

    record struct Transform(Vector3 Position, Quaternion Rotation, Vector3 Scale);

    record struct Local(Vector3 Position, Quaternion Rotation);

    record struct Unreal(Quat Rotation, Vec3 Position, double Padding, Vec3 Scale, double MorePadding);

    record struct Tagged(float Tag, Matrix4x4 Matrix);

    static void SetBones(World world, BodyId body, int frame)
    {
        var x = frame / 256f;
        Transform[] poses = [new(new(x, 1.25f, 0), new(0, x, 0, 1), Vector3.One), new(new(0, 1.75f, x), new(0, 0, x, 1), new(1, 1.5f, 1))];
        var unreal = Array.ConvertAll(poses, pose => new Unreal(pose.Rotation, pose.Position, double.NaN, pose.Scale, double.NaN));
        var matrices = Array.ConvertAll(poses, pose => Matrix4x4.Identity with { M21 = x, M41 = x, M42 = pose.Position.Y });
        int[] places = [2, 0];
        var doubles = new BoneLayout(BoneFormat.Poses) { Doubles = true, RotationOffset = 0, Offset = 32, ScaleOffset = 64, Places = places };
        Action[] ways =
        [
            () => world.SetBones<float>(body, MemoryMarshal.Cast<Transform, float>(poses), new(BoneFormat.Poses) { Stride = 40 }),
            () => world.SetBones(body, new[] { unreal[1], default, unreal[0] }, doubles),
            () => world.SetBones(body, Array.ConvertAll(poses, pose => new Local(pose.Position, pose.Rotation)), new(BoneFormat.LocalPoses) { ScaleOffset = null }),
            () => world.SetBones(body, Array.ConvertAll(matrices, matrix => new Tagged(float.NaN, matrix)), new(BoneFormat.Matrices) { Offset = 4 }),
            () => world.SetBones(body, Array.ConvertAll(matrices, Matrix4x4.Transpose), new(BoneFormat.TransposedMatrices)),
        ];
        ways[frame % 5]();
    }

    static void LookBack(World world, in CombatEvent hit, BodyId red)
    {
        var swing = world.Swings()[0];
        Show(swing, 4..72);
        ShowAll(world.GetSpentOwners(swing.Id));
        ShowAll(world.GetSpentColliders(swing.Id));
        var then = world.Recall(hit.Target.Id, hit.Time, hit.Swing);
        Show(then.Pose);
        Show(then.Delay);
        Show(world.ClosestPoints(hit.Swing, hit.Target.Id, hit.Time));
        ShowAll(world.RecallLayers(red, hit.Time));
    }

    static void Fight(Baked baked)
    {
        var (run, parry, skeleton) = (baked.GetAnimation("run"), baked.GetAnimation("parry"), baked.GetSkeleton());
        Show(skeleton.GetBone(skeleton.Find("arm")).Pose);
        Show(run.Sample(1, 0.3));

        var world = new World(WorldSettings.Default with { History = 0.5, Record = 5 });
        var (ball, pea) = (Shape.Sphere(default, 0.6), Shape.Sphere(default, 0.5));
        var red = world.Spawn(new Body(baked, 1) { Equipment = ["axe"], Team = 7, Mix = Mix.Nlerp, Path = PathKind.Linear });
        Attachment[] trunk = [new("hips", ball, new(Role.Hurtbox), "trunk")];
        var blue = world.Spawn(new Body(skeleton, 2) { Colliders = trunk, At = At(0, 0, 1.5) });
        var head = world.Attach(blue, "arm", pea, new(Role.Hurtbox) { Priority = 2, PresentState = true }, "head");
        world.Attach(blue, "arm", pea, new(Role.Blocker) { Dormant = true }, "shield");
        var fence = Shape.Mesh([new(9, 0, 0), new(-0.5, 0, 0.9), new(-0.5, 4, 0.9), new(-0.3, 2, 0.6)], [0, 0, 0, 1, 2, 3]);

        var cut = new Layer(baked, "cut") { Masks = new[] { new BoneMask("arm", 0.9) }, FadeIn = 0.1, Speed = 1.25 };
        (cut.Rules.User, cut.Rules.ViewFrame) = (5, world.Add(fence, new(Role.Blocker, 9)));
        world.PlayOn(red, 0, Layer.Blend(new Share[] { new(run, 0.3), new(parry, 0.7) }) with { Looped = true, Windows = false });
        world.PlayOn(red, 1, cut with { At = 0.05, Looped = true });
        world.PlayOn(red, 2, Layer.Turn("hips", Nod) with { Weight = 0.5 });
        world.PlayOn(red, 3, Layer.Turning("arm", new TurnKey[] { new(0, Nod), new(1, Shake) }));
        WeightKey[] weights = [new(0, 1), new(1, 0.5)];
        world.PlayOn(blue, 4, new Layer(parry) { Additive = true, Start = 0.1, ClipStart = 0.2, FadeOut = 0.1, Weights = weights });
        world.SetViewDelay(red, 0.03);
        Show(world.Forecast(red, 1, cut, 1));

        for (int frame = 1, hits = 0; frame <= 40; frame++)
        {
            world.SetRoot(red, At(0, 0, frame / 512.0));
            SetBones(world, blue, frame);
            while (world.NextEvent(frame / 16.0, out var next))
            {
                Show([next]);
                switch (next.Kind == EventKind.Hit ? ++hits : 0)
                {
                    case 1: world.Reject(); break;
                    case 2: world.HitStop(next.Weapon.Id, 0.06); break;
                    case 3:
                        world.SetSwingDelay(next.Swing, 0.01);
                        world.SetSwingEnd(next.Swing, world.Time + 0.01);
                        world.Change(head, ball);
                        world.Change(head, world.GetCollider(head) with { User = 8 });
                        world.SetSide(blue, 3, 4);
                        world.SetRate(red, 0.9);
                        world.SetLayerWeight(red, 2, 0.8, 0.3);
                        world.SetLayerTurn(red, 2, Shake, 0.2);
                        world.SetLayerShares(red, 0, [0.6, 0.4], 0.1);
                        world.SetLayerSpeed(red, 1, 1.1);
                        world.SetLayerTime(red, 0, 0.4);
                        world.SetEnabledAt(head, 1.9, false);
                        break;
                    case 4: LookBack(world, next, red); world.SetBodyEnabledAt(blue, 2.3, false); break;
                    case 5: world.SetBodyEnabled(world.BodyOf(next.Target.Id), false); break;
                }
            }
        }

        Calls.Expect(world.GetColliderName(head) == "head");
        Show(world.NextWindow(world.FindCollider(red, "axe"))!.Value);
        Show(new Quat(world.Rate(red), world.LayerSpeed(red, 1), world.LayerTime(red, 0), world.Tolerance));
        Show(world.BoneAt(blue, 1, 2.45));
        ShowAll(world.GetBodies());
        ShowAll(world.GetCollidersOf(blue));
        Hash(world.ToBytes());

        var (track, arrow) = (Track.Bake(_ => Pose3.Identity, 1, 10), world.Add(pea, new(Role.Weapon)));
        world.Play(arrow, track, new Playback(0.5));
        world.SetClipTime(arrow, 0.25);
        Show(world.Speed(arrow));
        world.PlayOn(red, 1, Layer.Empty);
        world.SetBodyMotion(red, new KeyedMotion([new(0, At(1, 2, 3))], PathKind.Linear));
        world.ClearBonePoses(blue);
        world.TeleportBody(blue, At(4, 5, 6));
        world.ShiftOrigin(new(1, 0.5, 0.25));
        Show(world.Step(0.1));
        Hash(world.ToBytes());
        world.Despawn(blue);
        var shared = new SharedAssets();
        shared.Add(skeleton);
        shared.Add(parry);
        shared.Add(baked);
        shared.Add(track);
        shared.Add(pea);
        var buffer = new byte[1 << 20];
        Calls.Expect(world.TryWriteBytes(buffer, out var length, without: shared));
        Hash(buffer[..length]);
        Hash(World.FromBytesWith(world.ToBytesWithout(shared), shared).ToBytes());
    }

    static void Props(Baked baked)
    {
        Bone[] bones = [new("post", -1, Pose3.Identity), new("flag", 0, At(0, 1, 0))];
        var bare = new Skeleton(bones.AsSpan(0, 1)).WithSocket("post", At(0, 0.1, 0));
        var grown = new Skeleton(bones).WithSocket("post", At(0, 0.1, 0));
        Channel[] walk = [Channel.Translation(0, [0, 0.5], [new(0, 1, 0), new(0.1, 1.05, 0.2)])];
        var changes = Clip.OfChanges(grown, 0.5, walk);
        var drift = new Clip(grown, 0.5, walk).WithRootMotion("post", new Vec3(0, 1, 0)).WithNotifies(new("café", 0.1, 0.1), new("open", 0.2, 0.4));
        Calls.Expect(drift.GetNotifies() is [{ Name: "café" }, { End: 0.4 }]);
        Show(drift.RootMotion(0.3));

        var world = new World(WorldSettings.Default with { Record = 5 });
        var post = world.Spawn(new Body(bare, 3));
        var club = world.Equip(post, "post", [new("", Shape.Sphere(default, 0.5), new(Role.Weapon) { Margin = 0.1, Group = 2 })]);
        world.Grow(post, grown);
        GraphNode[] nodes = [new(NodeKind.Blend), new(NodeKind.Filled, 1, 0.5), new(NodeKind.Sum, 2, 0.25)];
        var armed = new Layer(drift) { OwnWindows = new[] { new LayerWindow(club, Swing.During(0.15, 0.35) with { User = 4 }) } };
        world.PlayOn(post, 0, armed);
        world.PlayOn(post, 0, armed with { Continues = true });
        world.PlayOn(post, 1, new Layer(changes) { Graph = nodes });
        world.PlayOn(post, 2, new Layer(changes) { Additive = true, FromRest = true });
        world.PlayOn(post, 3, Layer.Turn("flag", Nod) with { InBodySpace = true });
        var other = world.Spawn(new Body(baked, 4) { At = At(9, 0, 0) });
        world.PlayOn(other, 0, new Layer(baked, "parry") { Rules = new Swing { KeepsOthers = true, User = 6, ViewDelay = 0 } });
        world.PlayOn(other, 1, new Layer(baked, "parry"));
        Show(world.RootMotion(post, 0.3));
        var events = world.StepTo(0.3);
        Show(events);
        var name = events.ToArray().Single(each => each.Kind == EventKind.Notify).Name;
        Calls.Expect(name.Is("café") && !name.Is("caf") && !name.Is("cafés") && name.ToString() == "café");
        Show(world.Root(post));
        ShowAll(world.OpenNotifies(post).ToArray());
        world.Equip(post, "post");
        Hash(world.ToBytes());
    }

    static void Probes(World world, BodyId red, BodyId blue)
    {
        var (from, to) = (At(0, 1.2, 0), new Vec3(0, 1.2, 3));
        var (ball, head) = (Shape.Sphere(default, 0.2), world.FindCollider(blue, "head"));
        Probe[] all =
        [
            Probe.Ray(from.Position, to) with { By = red, ThroughBlockers = true, ViewDelay = 0.1 },
            Probe.Cast(ball, from, to) with { Owner = 1, Team = 5, Layers = 3, Meets = 6, MaxHits = 1, StoppedBy = StoppedBy.Nothing },
            Probe.Overlap(ball, from) with { LineFrom = new Vec3(0, 1.2, -1), ViewFrame = head, Ignored = new[] { head } },
        ];
        Array.ForEach(all, probe => Array.ForEach(world.Probe(probe).ToArray(), touch => Show(touch, 4..)));
        Show(world.ExplainProbe(all[0], 0.5, head).Distance);
    }

    static void Follow(World world, BodyId red, Baked squire)
    {
        var follower = new Follower(red);
        var legs = new Report(1, new Layer(squire, "Run") { Looped = true }, 0.25) { Speed = 0, Weight = 0.75 };
        var arms = new Report(2, new Layer(squire, "Chop") { Masks = new[] { new BoneMask("spine") } }, 0) { Speed = 1.25 };
        arms.Weights = new WeightKey[] { new(0, 0.9), new(0.1, 0.895) };
        for (var frame = 1; frame <= 6; frame++)
        {
            var end = 1 + frame / 8.0;
            (arms.From, arms.Restarted, arms.Leaving) = (arms.Time, frame == 2, frame > 3);
            arms.Time += 1.25 * follower.Seconds(world, end);
            Show(new Vec2(arms.Time, follower.Report(world, end, [legs, arms]) ? 1 : 0));
            Show(world.StepTo(end));
        }
        follower.Seconds(world, 2);
        Show(follower.Clone().Rewind(world));
    }

    static void Squires(Baked squire, Baked axe)
    {
        var world = new World(WorldSettings.Default with { History = 0.5, Record = 5 });
        var red = world.Spawn(new Body(squire, 1) { PresentState = true });
        var blue = world.Spawn(new Body(squire, 2) { Equipment = ["Shield"], At = new Pose3(new(0, 0, 1.2), new Quat(0, 1, 0, 0)) });
        var held = world.Equip(red, "socket.r", axe);
        world.PlayOn(red, 0, new Layer(squire, "Slash"));
        world.PlayOn(blue, 0, new Layer(squire, "Block") { At = 0.15 });
        world.SetTimer(red, 7, 0.3);
        world.SetTimer(BodyId.None, 8, 0.4);
        world.SetTimer(BodyId.None, 9, 0.5);
        world.StopTimer(BodyId.None, 9);
        var snapshot = world.Clone();
        world.StepTo(0.1);
        snapshot.CopyFrom(world);
        world.Despawn(blue);
        world.StepTo(1);
        world.CopyFrom(snapshot);
        Show(world.StepTo(1));
        Probes(world, red, blue);
        Follow(world, red, squire);

        var stone = new Projectile(Shape.Sphere(default, 0.1), new(Role.Weapon) { User = 11 }, At(0, 1.3, 4), new(0, 0, -20));
        Show(world.Launch(stone with { Gravity = new(0, -9, 0), At = 1.8, By = red }));
        world.Launch(Projectile.Thrown(held, new(0, 0, -9)) with { Spin = new(7, 0, 0), Lifetime = 0.3, Rules = new Swing { User = 12 } });
        Show(world.StepTo(2.5));
        Calls.Expect(!world.TryWriteBytes([], out var length) && !world.TryWriteBytes(new byte[length - 1], out _));
        var bytes = new byte[length];
        Calls.Expect(world.TryWriteBytes(bytes, out length) && length == bytes.Length);
        Hash(bytes);
    }
}
