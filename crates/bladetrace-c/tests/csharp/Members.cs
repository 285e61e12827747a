using System.Reflection;

namespace Bladetrace.Tests;

// The wrapper's public members, a line each, with all that a caller's source can depend on.
static class Members
{
    const BindingFlags Own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    public static IEnumerable<string> List() => typeof(World).Assembly.GetExportedTypes()
        .Where(type => !type.IsNested) // The compiler makes one for a fixed buffer.
        .SelectMany(type => type.GetMembers(Own).Select(Describe).OfType<string>()
            .Select(member => $"{type.Name}.{member}").Append($"{type.Name} : {Name(type.BaseType!)}"))
        .Order(StringComparer.Ordinal);

    // A property is listed as its accessors.
    static string? Describe(MemberInfo member) => member switch
    {
        FieldInfo { IsSpecialName: true } => null,
        FieldInfo { IsLiteral: true } field => $"{field.Name} = {field.GetRawConstantValue()}",
        FieldInfo field => $"{field.Name}: {Name(field.FieldType)}{(field.IsInitOnly ? " readonly" : "")}",
        ConstructorInfo constructor => $"new({Parameters(constructor)})",
        MethodInfo method => $"{method.Name}({Parameters(method)}): {Name(method.ReturnType)}{(method.IsStatic ? " static" : "")}",
        _ => null,
    };

    static string Parameters(MethodBase method) => string.Join(", ", method.GetParameters().Select(parameter =>
        $"{Name(parameter.ParameterType)} {parameter.Name}{(parameter.IsOptional ? $" = {parameter.RawDefaultValue ?? "default"}" : "")}"));

    static string Name(Type type) =>
        type.IsGenericType ? $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(Name))}>" : type.Name;
}
