#nullable enable
using System;
using static Bladetrace.Native;

namespace Bladetrace
{
    /// <summary>Named bones with their poses at rest. A bone's number is its place in it.</summary>
    public sealed unsafe class Skeleton : NativeObject
    {
        /// <summary>A skeleton of these bones, which may come in any order.</summary>
        public Skeleton(ReadOnlySpan<Bone> bones) : base(Create(bones)) { }

        internal Skeleton(IntPtr raw) : base(raw) { }

        /// <summary>How many bones it has.</summary>
        public int BoneCount => (int)blt_skeleton_bone_count(this, out var count, out var error).Give(count, error);

        /// <summary>A bone's name, parent and place at rest.</summary>
        public BoneInfo GetBone(int bone)
        {
            var raw = Sized<RawBoneInfo>();
            blt_skeleton_bone(this, bone, ref raw, out var error).Check(error);
            return new BoneInfo(Text(raw.name), raw.parent, raw.pose);
        }

        /// <summary>The number of the bone with exactly this name. It throws if there is none.</summary>
        public int Find(string name) =>
            (int)blt_skeleton_find(this, Utf8(name), out var bone, out var error).Give(bone, error);

        /// <summary>
        /// Another skeleton, larger by a factor along with all that it plays. Move clips over with
        /// <see cref="Clip.ForSkeleton"/>.
        /// </summary>
        public Skeleton Scaled(double factor) =>
            new Skeleton(blt_skeleton_scaled(this, factor, out var raw, out var error).Give(raw, error));

        /// <summary>Another skeleton, with only these bones and their ancestors, in the same order.</summary>
        public Skeleton Pruned(ReadOnlySpan<int> kept)
        {
            fixed (int* first = kept)
            {
                return new Skeleton(blt_skeleton_pruned(this, (uint*)first, kept.Length, out var raw, out var error).Give(raw, error));
            }
        }

        /// <summary>Another skeleton, in which a bone holds the items of <see cref="World.Equip(BodyId, string, Baked)"/> at a grip.</summary>
        public Skeleton WithSocket(string bone, in Pose3 grip) =>
            new Skeleton(blt_skeleton_with_socket(this, Utf8(bone), grip, out var raw, out var error).Give(raw, error));

        private protected override void Destroy() => blt_skeleton_destroy(handle);

        static IntPtr Create(ReadOnlySpan<Bone> bones)
        {
            using var loan = Loan.Begin();
            return blt_skeleton_create(loan.Lower<Bone, RawBone>(bones), bones.Length, out var raw, out var error).Give(raw, error);
        }
    }

    /// <summary>One bone, for making a <see cref="Skeleton"/>.</summary>
    public struct Bone : ILowered<RawBone>
    {
        /// <summary>No other bone may have it.</summary>
        public string Name;
        /// <summary>Its parent's number, or -1.</summary>
        public int Parent;
        /// <summary>Its pose at rest, in its parent's space.</summary>
        public Pose3 Rest;
        /// <summary>What its parent's scale does to it.</summary>
        public ScaleInheritance ScaleInheritance;

        /// <summary>A bone that inherits scale in full.</summary>
        public Bone(string name, int parent, in Pose3 rest) : this() => (Name, Parent, Rest) = (name, parent, rest);

        readonly RawBone ILowered<RawBone>.Lower(Loan loan)
        {
            var raw = Sized<RawBone>();
            (raw.name, raw.parent, raw.rest, raw.scaleInheritance) = (loan.Text(Name), Parent, Rest, ScaleInheritance);
            return raw;
        }
    }

    /// <summary>A bone of a <see cref="Skeleton"/>.</summary>
    public sealed class BoneInfo
    {
        internal BoneInfo(string name, int parent, in Pose3 pose) => (Name, Parent, Pose) = (name, parent, pose);

        /// <summary>No other bone of the skeleton has it.</summary>
        public string Name { get; }

        /// <summary>Its parent's number, or -1.</summary>
        public int Parent { get; }

        /// <summary>Its pose at rest, in the body's space.</summary>
        public Pose3 Pose { get; }
    }
}
