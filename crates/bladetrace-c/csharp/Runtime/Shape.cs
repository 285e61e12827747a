#nullable enable
using System;
using static Bladetrace.Native;

namespace Bladetrace
{
    /// <summary>
    /// A sphere, capsule, box, hull, compound or mesh, in the space of what moves it. Colliders outlive their shape.
    /// </summary>
    public sealed unsafe class Shape : NativeObject
    {
        // It is passed as null.
        internal static readonly Shape None = new Shape(IntPtr.Zero);

        internal Shape(IntPtr raw) : base(raw) { }

        /// <summary>How far it reaches from its origin: what a track for it is baked for.</summary>
        public double Reach => blt_shape_reach(this, out var reach, out var error).Give(reach, error);

        /// <summary>A sphere. A radius of zero makes a point.</summary>
        public static Shape Sphere(Vec3 center, double radius) =>
            new Shape(blt_shape_sphere(center, radius, out var raw, out var error).Give(raw, error));

        /// <summary>A capsule around the segment from a blade's hilt to its tip.</summary>
        public static Shape Capsule(Vec3 a, Vec3 b, double radius) =>
            new Shape(blt_shape_capsule(a, b, radius, out var raw, out var error).Give(raw, error));

        /// <summary>A capsule as Unreal gives it: centred, along Z, with the cap included in its half-height.</summary>
        public static Shape HalfHeightCapsule(double radius, double halfHeight) =>
            new Shape(blt_shape_half_height_capsule(radius, halfHeight, out var raw, out var error).Give(raw, error));

        /// <summary>A box, which may be turned about its centre.</summary>
        public static Shape Box(Vec3 center, Vec3 halfExtents, Quat? rotation = null) =>
            new Shape(blt_shape_box(center, halfExtents, rotation ?? Quat.Identity, out var raw, out var error)
                .Give(raw, error));

        /// <summary>A two-sided mesh, with three indices to a triangle.</summary>
        public static Shape Mesh(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices)
        {
            fixed (Vec3* vertex = vertices)
            fixed (int* index = indices)
            {
                return new Shape(blt_shape_mesh(vertex, vertices.Length, (uint*)index, indices.Length, out var raw, out var error)
                    .Give(raw, error));
            }
        }

        /// <summary>The smallest convex shape around 1 to 256 points, which the radius rounds.</summary>
        public static Shape Hull(ReadOnlySpan<Vec3> points, double radius = 0)
        {
            fixed (Vec3* first = points)
            {
                return new Shape(blt_shape_hull(first, points.Length, radius, out var raw, out var error).Give(raw, error));
            }
        }

        /// <summary>Up to 64 spheres, capsules, boxes and hulls as one. A contact says which touched.</summary>
        public static Shape Compound(params Shape[] shapes)
        {
            using var loan = Loan.Begin();
            var held = loan.Copy<IntPtr>(Array.ConvertAll(shapes, loan.Hold));
            return new Shape(blt_shape_compound(held, shapes.Length, out var raw, out var error).Give(raw, error));
        }

        private protected override void Destroy() => blt_shape_destroy(handle);
    }
}
