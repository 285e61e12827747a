// A mock of as much of Unity as examples/unity calls. Its one moving bone turns about Z.
#nullable disable
#pragma warning disable CA1051, CA1708, CA1822 // Unity's own members are so.
using Numerics = System.Numerics;

namespace UnityEngine;

public record struct Vector3(float x, float y, float z)
{
    public static Vector3 zero => default;
    public float this[int axis] { readonly get => axis == 0 ? x : axis == 1 ? y : z; set => this = axis == 0 ? new(value, y, z) : axis == 1 ? new(x, value, z) : new(x, y, value); }
    public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
    public static Vector3 operator -(Vector3 a, Vector3 b) => new(a.x - b.x, a.y - b.y, a.z - b.z);
}

public record struct Quaternion(float x, float y, float z, float w)
{
    public static Quaternion AboutZ(double degrees) => new(0, 0, (float)Math.Sin(degrees * Math.PI / 360), (float)Math.Cos(degrees * Math.PI / 360));
}

// .NET's has the same bytes, and multiplies the other way round.
public record struct Matrix4x4(Numerics.Matrix4x4 Value)
{
    public static Matrix4x4 operator *(Matrix4x4 a, Matrix4x4 b) => new(b.Value * a.Value);
}

public static class Mathf
{
    public static float Max(float a, float b) => Math.Max(a, b);
    public static int Max(int a, int b) => Math.Max(a, b);
    public static int RoundToInt(float value) => (int)Math.Round(value);
    public static float Clamp01(float value) => Math.Clamp(value, 0, 1);
    public static float Repeat(float value, float length) => value - MathF.Floor(value / length) * length;
}

public static class Debug
{
    public static void Log(object message) => Console.WriteLine(message);
}

public static class Time
{
    public static float deltaTime { get; set; }
}

[AttributeUsage(AttributeTargets.Class)]
public sealed class RequireComponentAttribute(Type type) : Attribute
{
    public Type Type => type;
}

[AttributeUsage(AttributeTargets.Class)]
public sealed class DefaultExecutionOrderAttribute(int order) : Attribute
{
    public int Order => order;
}

public sealed class GameObject
{
    internal readonly List<Component> Components = [];
    internal readonly string Name;
    public readonly Transform transform;
    internal GameObject Child;

    public GameObject(string name, GameObject parent = null)
    {
        (Name, transform) = (name, Add(new Transform { parent = parent?.transform }));
        if (parent is not null)
        {
            parent.Child = this;
        }
    }

    public T Add<T>(T component) where T : Component
    {
        component.gameObject = this;
        Components.Add(component);
        return component;
    }
}

public class Component
{
    public GameObject gameObject;
    public string name => gameObject.Name;
    public Transform transform => gameObject.transform;
    public T GetComponent<T>() => gameObject.Components.OfType<T>().FirstOrDefault();
    public T GetComponentInChildren<T>(bool inactive) => GetComponentsInChildren<T>(inactive).FirstOrDefault();
    public T[] GetComponentsInChildren<T>(bool inactive) => [.. gameObject.Components.OfType<T>(), .. gameObject.Child?.transform.GetComponentsInChildren<T>(inactive) ?? []];
}

public class MonoBehaviour : Component
{
    public void SendMessage(string method) =>
        GetType().GetMethod(method, System.Reflection.BindingFlags.Instance | System.Reflection.BindingFlags.NonPublic).Invoke(this, null);
}

// Only a transform with no parent is asked for its place in the world.
public sealed class Transform : Component
{
    public Transform parent;
    public Vector3 localPosition, localScale = new(1, 1, 1);
    public Quaternion localRotation = new(0, 0, 0, 1);
    public Vector3 position => localPosition;
    public Quaternion rotation => localRotation;
    public Vector3 lossyScale => localScale;
    public Matrix4x4 worldToLocalMatrix => new(Numerics.Matrix4x4.Invert(localToWorldMatrix.Value, out var inverse) ? inverse : default);
    public Matrix4x4 localToWorldMatrix => (parent?.localToWorldMatrix ?? new(Numerics.Matrix4x4.Identity)) * new Matrix4x4(
        Numerics.Matrix4x4.CreateFromQuaternion(new(localRotation.x, localRotation.y, localRotation.z, localRotation.w))
        with
        { Translation = new(localPosition.x, localPosition.y, localPosition.z) });
}

public class Collider : Component;

public sealed class CapsuleCollider : Collider
{
    public Vector3 center;
    public float radius, height;
    public int direction;
}

public sealed record AnimationEvent(string functionName, string stringParameter, float time, float floatParameter);

// Its keys are the arm's angle by the time.
public sealed class AnimationClip((double Time, double Angle)[] keys, params AnimationEvent[] marks)
{
    public float length => (float)keys[^1].Time;
    public AnimationEvent[] events => marks;
    public void SampleAnimation(GameObject root, float time) => root.Child.transform.localRotation = Quaternion.AboutZ(AngleAt(time));

    public double AngleAt(double time)
    {
        var next = 1;
        while (next < keys.Length - 1 && keys[next].Time < time)
        {
            next++;
        }
        var (from, to) = (keys[next - 1], keys[next]);
        return double.Lerp(from.Angle, to.Angle, Math.Min((time - from.Time) / (to.Time - from.Time), 1));
    }
}

public sealed record RuntimeAnimatorController(AnimationClip[] animationClips);

public record struct AnimatorClipInfo(AnimationClip clip, float weight);

public record struct AnimatorStateInfo(int fullPathHash, float normalizedTime, float speed, float speedMultiplier, bool loop);

public record struct AnimatorTransitionInfo(float normalizedTime, bool anyState);

// A state of the controller. With no exit time, it loops.
public sealed record State(int Hash, AnimatorClipInfo[] Clips, double? ExitTime = null, float Speed = 1);

// A state as it plays.
public sealed class Visit(State state)
{
    public State State => state;
    public double Phase, Multiplier = 1;
    public double Length => state.Clips.Sum(info => info.weight * info.clip.length);
    public double Angle => state.Clips.Sum(info => info.weight * info.clip.AngleAt((state.ExitTime is null ? Phase % 1 : Phase) * info.clip.length));
    public AnimatorStateInfo Info => new(state.Hash, (float)Phase, state.Speed, (float)Multiplier, state.ExitTime is null);

    public void Advance(double seconds) => Phase += state.Clips.Length == 0 ? 0 : seconds * state.Speed * Multiplier / Length;
}

// A layer, which fades back to its default state at each other's exit time.
public sealed class StateMachine(State idle)
{
    readonly State home = idle;
    public Visit Current = new(idle), Next;
    public double Progress, Duration;
    public bool IsAnyState;
    public double Angle => Next is null ? Current.Angle : double.Lerp(Current.Angle, Next.Angle, Progress);

    public void CrossFade(State state, double seconds, bool isAnyState = true) => (Next, Progress, Duration, IsAnyState) = (new(state), 0, seconds, isAnyState);

    public void Advance(double seconds)
    {
        Current.Advance(seconds);
        Next?.Advance(seconds);
        if (Next is not null && (Progress += seconds / Duration) >= 1)
        {
            (Current, Next, Progress) = (Next, null, 0);
        }
        if (Next is null && Current.Phase >= Current.State.ExitTime)
        {
            CrossFade(home, 0.25, isAnyState: false);
        }
    }
}

// The second layer is additive.
public sealed class Animator(params StateMachine[] layers) : Component
{
    public float speed = 1;
    public RuntimeAnimatorController runtimeAnimatorController;
    public int layerCount => layers.Length;
    public double Angle => layers[0].Angle + GetLayerWeight(1) * layers[1].Angle;

    public float GetLayerWeight(int layer) => layer == 0 ? 0 : 0.5f;
    public bool IsInTransition(int layer) => layers[layer].Next is not null;
    public AnimatorTransitionInfo GetAnimatorTransitionInfo(int layer) => IsInTransition(layer) ? new((float)layers[layer].Progress, layers[layer].IsAnyState) : default;
    public AnimatorStateInfo GetCurrentAnimatorStateInfo(int layer) => layers[layer].Current.Info;
    public AnimatorStateInfo GetNextAnimatorStateInfo(int layer) => layers[layer].Next?.Info ?? default;
    public void GetCurrentAnimatorClipInfo(int layer, List<AnimatorClipInfo> clips) => List(layers[layer].Current, 1 - layers[layer].Progress, clips);
    public void GetNextAnimatorClipInfo(int layer, List<AnimatorClipInfo> clips) => List(layers[layer].Next, layers[layer].Progress, clips);

    public void Advance(double seconds)
    {
        Array.ForEach(layers, layer => layer.Advance(seconds));
        gameObject.Child.transform.localRotation = Quaternion.AboutZ(Angle);
    }

    static void List(Visit visit, double weight, List<AnimatorClipInfo> clips)
    {
        clips.Clear();
        clips.AddRange(visit?.State.Clips.Select(info => info with { weight = (float)(info.weight * weight) }) ?? []);
    }
}
