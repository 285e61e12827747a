using System.Linq;
using Bladetrace;
using UnityEngine;

// Bladetrace has no unit, up axis or handedness, so numbers are copied as they are. Its default tolerance is a
// millimetre in Unity's metres. A character's scale goes in its root pose alone, or it would count twice.
//
// Rotator, Shape.HalfHeightCapsule and a Bézier's default Up are for ports from Unreal, and take Z as up. Likewise, give
// a Move its ShortestPath, and prefer Interp.Damp to Interp.To, whose snap within 0.01 is a visible jump in metres.
static class Conversions
{
    public static Vec3 ToVec3(this Vector3 v) => new Vec3(v.x, v.y, v.z);
    public static Quat ToQuat(this Quaternion q) => new Quat(q.x, q.y, q.z, q.w);
    public static Pose3 WorldPose(this Transform t) => new Pose3(t.position.ToVec3(), t.rotation.ToQuat(), t.lossyScale.ToVec3());
    public static Pose3 LocalPose(this Transform t) => new Pose3(t.localPosition.ToVec3(), t.localRotation.ToQuat(), t.localScale.ToVec3());

    // The bones are the transforms with a collider on or below them. No two may share a name.
    public static Transform[] Bones(this Transform root) =>
        root.GetComponentsInChildren<Transform>(true).Where(t => t != root && t.GetComponentInChildren<Collider>(true) != null).ToArray();

    // A CapsuleCollider's height includes both caps. For a BoxCollider, give Shape.Box half of its size.
    // Under an uneven scale, a radius follows the largest factor.
    public static Shape ToShape(this CapsuleCollider c)
    {
        var half = Vector3.zero;
        half[c.direction] = Mathf.Max(0, c.height / 2 - c.radius);
        return Shape.Capsule((c.center - half).ToVec3(), (c.center + half).ToVec3(), c.radius);
    }
}
