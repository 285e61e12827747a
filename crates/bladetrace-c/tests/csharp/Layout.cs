using System.Reflection;
using System.Runtime.InteropServices;

namespace Bladetrace.Tests;

// The wrapper's structs against layout.txt.
static class Layout
{
    const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    static readonly Dictionary<string, string> Renamed = new()
    {
        ["Collider"] = "ColliderSettings",
        ["Event"] = "CombatEvent",
        ["Key"] = "PoseKey",
        ["Name"] = "NotifyName",
        ["Pose"] = "Pose3",
        ["Touch"] = "ProbeTouch",
    };

    public static void Check(string layoutPath)
    {
        foreach (var line in File.ReadLines(layoutPath))
        {
            var place = line.Split(' ')[0];
            var names = place.Split('.');
            var type = Find(names[0]);
            var field = names.Length == 1 ? null : type.GetField(names[1].Replace("_", ""), Any | BindingFlags.IgnoreCase);
            var ours = field is null ? $"{SizeOf(type)}" : $"{Marshal.OffsetOf(type, field.Name)} {SizeOf(field.FieldType)}";
            Calls.Expect(line == $"{place} {ours}", $"{line}, not {ours}");
        }
    }

    static Type Find(string nameInC)
    {
        var (name, assembly) = (nameInC["Blt".Length..], typeof(World).Assembly);
        return assembly.GetType($"Bladetrace.Raw{name}") ?? assembly.GetType($"Bladetrace.{Renamed.GetValueOrDefault(name, name)}", true)!;
    }

    static int SizeOf(Type type) => Marshal.SizeOf(type.IsEnum ? type.GetEnumUnderlyingType() : type);
}
