using System;
using System.Collections.Generic;
using System.Linq;
using Bladetrace;
using UnityEngine;

// Has a body play what the Animator plays. The final poses make the body exact at every frame. Between frames it is
// only close, since Unity does not publish how it blends.
//
// - CrossFade, or a transition from Any State, closes an attack's hit windows as it begins. Any other transition
//   leaves them open while the attack fades out.
// - In a blend tree, each clip's windows swing, so put the events on one clip.
// - For an aim offset, play Layer.Turn in the slot Follower.SlotsEnd, and update it with World.SetLayerTurn.
// - A state that is mirrored or plays backwards is not followed. Report a clip of your own for it.
[RequireComponent(typeof(Animator))]
public sealed class Fighter : MonoBehaviour
{
    public CapsuleCollider[] weapons, hurtboxes;
    // For each layer: the top bone of its avatar mask, or nothing; and whether it is additive.
    public string[] maskBones;
    public bool[] additive;
    // Set this, not animator.speed.
    public float speed = 1;
    public BodyId Id => follower.Body;

    static readonly GraphNode[] ByShares = { new GraphNode(NodeKind.Blend) };
    static readonly List<AnimatorClipInfo> playing = new List<AnimatorClipInfo>();
    static readonly Report[] reports = new Report[64];
    int count;
    (BoneMask[] Masks, bool FadesIntoItself, int Visit)[] layers;
    Animator animator;
    World world;
    Rig rig;
    Follower follower;
    Transform[] bones;
    Matrix4x4[] matrices;

    public void HitWindow(AnimationEvent _) { } // Rig reads these events, but Unity wants a receiver.

    public void Spawn(World into, Rig shared, ulong owner)
    {
        (animator, world, rig, bones) = (GetComponent<Animator>(), into, shared, transform.Bones());
        (matrices, layers) = (new Matrix4x4[bones.Length], new (BoneMask[], bool, int)[animator.layerCount]);
        for (var i = 0; i < maskBones.Length; i++) layers[i].Masks = maskBones[i] == "" ? null : new[] { new BoneMask(maskBones[i]) };
        Attachment Attach(CapsuleCollider c, Role role) => new Attachment(c.name, c.ToShape(), new ColliderSettings(role), c.name);
        var colliders = weapons.Select(c => Attach(c, Role.Weapon)).Concat(hurtboxes.Select(c => Attach(c, Role.Hurtbox)));
        follower = new Follower(world.Spawn(new Body(rig.Skeleton, owner) { Colliders = colliders.ToArray() }));
    }

    // Sets the Animator's speed for this frame, so that a hit-stop holds the picture as well as the body.
    public void BeforeAnimation(double end)
    {
        world.SetRate(Id, speed);
        var seconds = follower.Seconds(world, end);
        animator.speed = seconds > 0 ? (float)(seconds / Time.deltaTime) : 0;
    }

    // Reports where each clip is, and then the final pose.
    public void AfterAnimation(double end)
    {
        count = 0;
        for (var i = 0; i < layers.Length; i++)
        {
            var (isFading, fade) = (animator.IsInTransition(i), animator.GetAnimatorTransitionInfo(i));
            var (current, next) = (animator.GetCurrentAnimatorStateInfo(i), animator.GetNextAnimatorStateInfo(i));
            // A state that fades into itself plays twice over, so it needs two ids.
            var isTwice = isFading && current.fullPathHash == next.fullPathHash;
            if (layers[i].FadesIntoItself && !isTwice) layers[i].Visit++;
            layers[i].FadesIntoItself = isTwice;
            var progress = isFading ? Mathf.Clamp01(fade.normalizedTime) : 0;
            animator.GetCurrentAnimatorClipInfo(i, playing);
            Add(i, current, layers[i].Visit, 1 - progress, isLeaving: isFading && fade.anyState);
            animator.GetNextAnimatorClipInfo(i, playing);
            if (isFading) Add(i, next, layers[i].Visit + (isTwice ? 1 : 0), progress, isLeaving: false);
        }
        if (follower.Report(world, end, reports.AsSpan(0, count))) world.ClearBonePoses(Id);
        world.SetRoot(Id, transform.WorldPose());
        if (animator.speed == 0) return; // In a hit-stop, the Animator is ahead of the body.
        var toRoot = transform.worldToLocalMatrix;
        for (var i = 0; i < bones.Length; i++) matrices[i] = toRoot * bones[i].localToWorldMatrix;
        world.SetBones(Id, matrices, new BoneLayout(BoneFormat.Matrices));
    }

    // Reports the clips in `playing`, which are those of one state.
    void Add(int i, AnimatorStateInfo state, int visit, double weight, bool isLeaving)
    {
        var (total, phase) = (0.0, state.loop ? Mathf.Repeat(state.normalizedTime, 1) : state.normalizedTime);
        foreach (var info in playing) total += info.weight;
        foreach (var info in playing)
        {
            var layer = new Layer(rig.ClipOf(info.clip)) { Looped = state.loop, Masks = layers[i].Masks };
            (layer.Graph, layer.Additive) = (i == 0 ? ByShares : null, i < additive.Length && additive[i]);
            var id = (ulong)HashCode.Combine(i, state.fullPathHash, visit) << 32 | (uint)info.clip.GetHashCode();
            var share = weight * info.weight / Math.Max(total, 1e-9) * (i == 0 ? 1 : animator.GetLayerWeight(i));
            var place = 0;
            while (place < count && reports[place].Id != id) place++; // A blend tree may hold a clip twice.
            share += place < count ? reports[place].Weight : 0;
            reports[place] = new Report(id, layer, phase * info.clip.length)
            { Speed = state.speed * state.speedMultiplier, Weight = share, Leaving = isLeaving };
            count = Math.Max(count, place + 1);
        }
    }
}
