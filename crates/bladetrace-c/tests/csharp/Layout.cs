using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Bladetrace.Tests;

// The wrapper's structs against layout.txt, and its enums and imports against the header.
static class Layout
{
    const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    static readonly Dictionary<string, string> Renamed = new()
    {
        ["Collider"] = "ColliderSettings",
        ["Event"] = "CombatEvent",
        ["Key"] = "PoseKey",
        ["Path"] = "PathKind",
        ["Pose"] = "Pose3",
        ["Struct"] = "StructKind",
    };

    public static void Check(string layoutPath, string headerPath)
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

        var header = Regex.Replace(File.ReadAllText(headerPath), "//.*", "");
        var enums = Regex.Matches(header, @"^enum (\w+)[^{]*\{([^}]*)\}", RegexOptions.Multiline);
        Calls.Expect(enums.Count >= 10);
        foreach (Match match in enums)
        {
            var values = Regex.Matches(match.Groups[2].Value.Replace("_", ""), @"(\w+) = (\d+)");
            var ours = Enum.GetValues(Find(match.Groups[1].Value)).Cast<Enum>().Select(value => $"{value} = {value:D}").ToArray();
            var agree = values.Zip(ours).All(pair => pair.First.Value.EndsWith(pair.Second, StringComparison.OrdinalIgnoreCase));
            Calls.Expect(agree && values.Count == ours.Length, match.Groups[1].Value);
        }

        var functions = Regex.Matches(header, @"^(?:BltStatus|void) (blt_\w+)\(([^)]*)\);", RegexOptions.Multiline);
        var imports = Find("BltNative").GetMethods(Any).Where(method => method.Name.StartsWith("blt_", StringComparison.Ordinal));
        var declared = functions.Select(match => (match.Groups[1].Value, match.Groups[2].Value.Split(',').Length));
        Calls.Expect(declared.ToHashSet().SetEquals(imports.Select(method => (method.Name, method.GetParameters().Length))));
    }

    static Type Find(string nameInC)
    {
        var (name, assembly) = (nameInC["Blt".Length..], typeof(World).Assembly);
        return assembly.GetType($"Bladetrace.Raw{name}") ?? assembly.GetType($"Bladetrace.{Renamed.GetValueOrDefault(name, name)}", true)!;
    }

    static int SizeOf(Type type) => Marshal.SizeOf(type.IsEnum ? type.GetEnumUnderlyingType() : type);
}
