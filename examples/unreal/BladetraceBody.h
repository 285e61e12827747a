// Makes a skeleton and a body from a skeletal mesh.
#pragma once

#include "BladetraceConversions.h"
#include "Engine/SkeletalMesh.h"
#include "PhysicsEngine/PhysicsAsset.h"
#include "PhysicsEngine/SkeletalBodySetup.h" // Older versions have this in PhysicsAsset.h.

inline blt::Skeleton MakeSkeleton(const USkeletalMesh& Mesh)
{
    const FReferenceSkeleton& Ref = Mesh.GetRefSkeleton();
    std::vector<std::string> Names(Ref.GetNum());
    std::vector<BltBone> Bones;
    for (int32 i = 0; i < Ref.GetNum(); ++i)
    {
        Names[i] = ToBlt(Ref.GetBoneName(i));
        Bones.push_back(blt::bone(Names[i].c_str(), Ref.GetParentIndex(i), ToBlt(Ref.GetRefBonePose()[i]), BLT_SCALE_PER_AXIS));
    }
    return Must(blt::Skeleton::create(Bones));
}

inline blt::Shape CapsuleAlongZ(const FTransform& Place, double From, double To, double Radius)
{
    const FVector A = Place.TransformPosition(FVector(0, 0, From)), B = Place.TransformPosition(FVector(0, 0, To));
    return Must(blt::Shape::capsule(ToBlt(A), ToBlt(B), Radius));
}

// The hurtboxes are the physics asset's capsules. Add its spheres and boxes likewise. Shape::half_height_capsule takes
// a UCapsuleComponent's numbers, and Shape::box a UBoxComponent's extent. Give sizes unscaled, since the root carries
// the component's scale. Under an uneven scale, a radius follows the largest factor.
inline blt::Body MakeBody(const USkeletalMesh& Mesh, const blt::Skeleton& Skeleton, uint64 Owner)
{
    const FReferenceSkeleton& Ref = Mesh.GetRefSkeleton();
    blt::Body Body(Skeleton, Owner);
    for (const USkeletalBodySetup* Part : Mesh.GetPhysicsAsset()->SkeletalBodySetups)
    {
        if (Ref.FindBoneIndex(Part->BoneName) == INDEX_NONE) continue;
        for (const FKSphylElem& Capsule : Part->AggGeom.SphylElems)
        {
            const FTransform Place(Capsule.Rotation, Capsule.Center);
            Body.with(ToBlt(Part->BoneName), CapsuleAlongZ(Place, -Capsule.Length / 2, Capsule.Length / 2, Capsule.Radius),
                blt::collider(BLT_ROLE_HURTBOX));
        }
    }
    // Change this to suit your weapon. A socket is not a bone, so the blade goes on the socket's bone.
    FTransform Grip;
    int32 Hand, SocketIndex;
    verify(Mesh.FindSocketInfo(FName("Grip"), Grip, Hand, SocketIndex));
    Body.with(ToBlt(Ref.GetBoneName(Hand)), CapsuleAlongZ(Grip, 10, 100, 2),
        blt::named_collider(BLT_ROLE_WEAPON, "sword"));
    return Body.mix(BLT_MIX_NLERP);
}
