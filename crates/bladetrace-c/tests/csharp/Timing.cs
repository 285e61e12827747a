using System.Runtime.InteropServices;

namespace Bladetrace.Tests;

// The battle of examples/battle.rs.
static class Timing
{
    const double SlashSeconds = 0.8;

    [DllImport("libc", EntryPoint = "clock")]
    static extern long Microseconds();

    static double Phase(int fighter) => fighter % 7 / 10.0;

    static Pose3 Root(int fighter, int frame)
    {
        var (pair, side, sway) = (fighter / 2, fighter % 2, 0.002 * Math.Abs((frame + fighter) % 60 - 30));
        return new(new(4.0 * (pair % 32) + sway, 0, 4.0 * (pair / 32) + 1.2 * side), new Quat(0, side, 0, 1 - side));
    }

    public static void Run(Baked squire, int fighters, int frames, bool isFollowed)
    {
        var run = new Layer(squire, "Run") { Looped = true };
        var slash = new Layer(squire, "Slash") { Masks = new[] { new BoneMask("spine") }, Looped = isFollowed };
        using var world = new World();
        var (bodies, followers) = (new BodyId[fighters], new Follower[fighters]);
        for (var fighter = 0; fighter < fighters; fighter++)
        {
            bodies[fighter] = world.Spawn(new Body(squire, (ulong)fighter) { At = Root(fighter, 0) });
            followers[fighter] = new Follower(bodies[fighter]);
            if (!isFollowed)
            {
                world.PlayOn(bodies[fighter], 0, run);
                world.PlayOn(bodies[fighter], 1, slash with { ClipStart = Phase(fighter) });
            }
        }
        Report[] reports = [new(0, run, 0), new(1, slash, 0)];
        var (start, hits) = (Microseconds(), 0);
        for (var frame = 1; frame <= frames; frame++)
        {
            var end = frame / 60.0;
            for (var fighter = 0; fighter < fighters; fighter++)
            {
                world.SetRoot(bodies[fighter], Root(fighter, frame));
                if (isFollowed)
                {
                    (reports[0].Time, reports[1].Time) = (end, (end + Phase(fighter)) % SlashSeconds);
                    followers[fighter].Report(world, end, reports);
                }
            }
            while (world.NextEvent(end, out var next))
            {
                hits += next.Kind == EventKind.Hit ? 1 : 0;
                if (next.Kind == EventKind.ClipEnded)
                {
                    world.PlayOn(next.Body, 1, slash);
                }
            }
        }
        Console.WriteLine($"{hits} {(Microseconds() - start) / 1000.0 / frames:F4}");
    }
}
