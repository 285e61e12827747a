namespace Bladetrace.Tests;

// The fight of examples/reference.rs.
static class Fight
{
    public static void Play()
    {
        using var world = new World(WorldSettings.Default with { Tolerance = 0.1, History = 0.5 });
        using var blade = Shape.HalfHeightCapsule(3, 60);
        using var body = Shape.HalfHeightCapsule(34, 88);
        using var pillar = Shape.Box(new(0, 110, 100), new(10, 10, 100));
        var sword = world.Add(blade, new(Role.Weapon, owner: 1) { User = 10 });
        var orc = world.Add(body, new(Role.Hurtbox, owner: 2) { User = 20 });
        world.Add(pillar, new(Role.Blocker));
        var spike = world.Add(blade, new(Role.Weapon, owner: 3) { User = 30 });

        using var track = Track.Bake(time => new(new(140, 0, 2000 * time * time - 150)), 0.3, reach: 60, tolerance: 0.1);
        world.Play(spike, track);
        world.SetWindows(spike, [Swing.During(0.02, 0.28) with { User = 7 }]);
        world.SetPose(sword, Hand(-1.5));
        world.SetPose(orc, new(new(150, 0, 88)));
        world.Swing(sword, Swing.Lasting(0.3) with { ViewDelay = 0.04, User = 5 });

        for (var frame = 1; frame <= 6; frame++)
        {
            world.SetPoses([sword, orc], [Hand(0.5 * frame - 1.5), new(new(150 - 4 * frame, 0, 88))]);
            foreach (var happened in world.Step(0.05))
            {
                Print(happened);
            }
        }
    }

    static Pose3 Hand(double turn)
    {
        var arm = 80 / (1 + turn * turn);
        return new(new(arm * (1 - turn * turn), arm * 2 * turn, 120), new Quat(-turn, 1, turn, 1));
    }

    static void Print(CombatEvent e)
    {
        static ulong[] Bits(params double[] numbers) => numbers.Select(BitConverter.DoubleToUInt64Bits).ToArray();
        static ulong[] Vector(Vec3 v) => Bits(v.X, v.Y, v.Z);
        static ulong[] Party(Party party) => [(ulong)party.Id, party.Owner, party.User];
        ulong[] words = [(ulong)e.Kind, (ulong)e.Reason, .. Bits(e.Time), (ulong)e.Swing, e.SwingUser, .. Party(e.Weapon)];
        if (e.Target.Id != ColliderId.None)
        {
            var c = e.Contact;
            words = [.. words, .. Party(e.Target), .. Vector(c.Point), .. Vector(c.Normal), .. Vector(c.RelativeVelocity)];
            words = [.. words, .. Bits(c.ClosingSpeed, c.Along, c.Depth), c.StartedInside ? 1u : 0u];
        }
        Console.WriteLine(string.Concat(words.Select(word => $"{word:x} ")));
    }
}
