using System;
using System.Collections.Generic;
using System.Linq;
using Bladetrace;
using UnityEngine;

// The skeleton and clips that all characters of one kind share. Sampling poses the character, so give it a spare
// instance, and keep that. A humanoid clip is sampled through the avatar, so each avatar needs its own Rig.
//
// A file from `bladetrace bake` is not used, because it keeps the axes of its source, which Unity mirrors on import.
public sealed class Rig
{
    public readonly Skeleton Skeleton;
    readonly Dictionary<AnimationClip, Clip> clips = new Dictionary<AnimationClip, Clip>();
    readonly GameObject spare;
    readonly Transform[] bones;
    readonly (Vector3, Quaternion, Vector3)[] rest;

    public Rig(Animator animator)
    {
        (spare, bones) = (animator.gameObject, animator.transform.Bones());
        Skeleton = new Skeleton(bones.Select(b => new Bone(b.name, Array.IndexOf(bones, b.parent), b.LocalPose())).ToArray());
        rest = Array.ConvertAll(bones, b => (b.localPosition, b.localRotation, b.localScale));
        foreach (var source in animator.runtimeAnimatorController.animationClips) ClipOf(source);
    }

    // A clip of a later override controller is sampled when it is first played.
    public Clip ClipOf(AnimationClip source) => clips.TryGetValue(source, out var clip) ? clip : clips[source] = Sample(source);

    // The Animator's own transform is not sampled, since its motion is the root's. If the samples still travel, as when
    // root motion is on a bone, take that out with Clip.WithoutRootMotion.
    Clip Sample(AnimationClip source)
    {
        for (var b = 0; b < bones.Length; b++) (bones[b].localPosition, bones[b].localRotation, bones[b].localScale) = rest[b];
        var steps = Mathf.Max(1, Mathf.RoundToInt(source.length * 60));
        var times = Enumerable.Range(0, steps + 1).Select(step => (double)source.length * step / steps).ToArray();
        var frames = times.Select(time =>
        {
            source.SampleAnimation(spare, (float)time);
            return Array.ConvertAll(bones, Conversions.LocalPose);
        }).ToArray();
        var channels = Enumerable.Range(0, bones.Length).SelectMany(b => new[]
        {
            Channel.Translation(b, times, Array.ConvertAll(frames, poses => poses[b].Position)),
            Channel.Rotation(b, times, Array.ConvertAll(frames, poses => poses[b].Rotation)),
            Channel.Scale(b, times, Array.ConvertAll(frames, poses => poses[b].Scale)),
        });
        // An event arrives once a frame, so a swing that it began would depend on the frame rate. Its time does not.
        // Its string names a weapon, a blocker for parry frames, or "*" for i-frames.
        var windows = source.events.Where(e => e.functionName == nameof(Fighter.HitWindow))
            .Select(e => new Window(e.stringParameter, e.time, e.time + e.floatParameter));
        return new Clip(Skeleton, source.length, channels.ToArray(), windows.ToArray());
    }
}
