// Has a body play the montages of a mesh. The final poses make the body exact at every frame, whatever the animation
// graph does. The more of the graph you also report, the closer the body is between frames.
//
// - For idling or running, report that sequence and its time in place of Rest, with a looped() layer.
// - For a slot behind "Layered blend per bone", add .mask(Bone) to the montage's layer.
// - For an aim offset, play Layer::turn in the slot BLT_FOLLOWER_SLOTS_END, and update it with set_layer_turn.
// - Montage_Stop, or another montage of the group, closes a montage's hit windows, unless the montage ends before
//   it has blended out.
// - A jump between sections is taken at the start of its frame. After a jump to before a window, the window hits anew.
// - A dedicated server can leave out set_bones and rely on the clips, so that its meshes need not refresh their bones.
#pragma once

#include "Animation/AnimInstance.h"
#include "BladetraceRig.h"
#include "Components/SkeletalMeshComponent.h"
#include "GameFramework/Actor.h"

struct FFighter
{
    USkeletalMeshComponent* Mesh;
    FRig* Rig;
    BltBodyId Body;
    blt::Follower Follower = Must(blt::Follower::create(Body));
    float AnimRateScale = 1; // Set this, not GlobalAnimRateScale.
    TSet<int32> CutOff = {};

    // Sets the mesh's rate for this frame, so that a hit-stop holds the picture as well as the body.
    void BeforeAnimation(blt::World& World, double End, float DeltaSeconds)
    {
        const double Dilation = Mesh->GetOwner()->CustomTimeDilation;
        Must(World.set_rate(Body, AnimRateScale * Dilation));
        const double Seconds = Must(Follower.seconds(World, End));
        Mesh->GlobalAnimRateScale = Seconds > 0 ? float(Seconds / (Dilation * DeltaSeconds)) : 0;
    }

    // Reports where each montage is, and then the final pose.
    void AfterAnimation(blt::World& World, double End)
    {
        std::vector<blt::Report> Reports{{MAX_uint64, blt::Layer(Rig->Rest), 0}}; // What montages fade in from
        const TSet<int32> Before = MoveTemp(CutOff);
        for (const FAnimMontageInstance* Instance : Mesh->GetAnimInstance()->MontageInstances)
        {
            UAnimMontage* Montage = Instance->Montage;
            if (!Montage || Montage->IsValidAdditive()) continue; // A flinch comes with the final pose.
            const float Position = Instance->GetPosition(), Speed = Instance->GetPlayRate() * Montage->RateScale;
            const int32 Id = Instance->GetInstanceID();
            // One that was cut off is gone before its section is over. One that blends out by itself is not.
            const float Fade = Instance->GetBlend().GetBlendTimeRemaining();
            const bool bIsFading = Instance->IsStopped() && Fade < Instance->GetBlendTime();
            const bool bIsCutOff = bIsFading && Fade * Speed + 0.005 < Montage->GetSectionTimeLeftFromPos(Position);
            if (bIsCutOff || Before.Contains(Id)) CutOff.Add(Id);
            Reports.emplace_back(uint64(Id), blt::Layer(Rig->ClipOf(*Montage)), Position)
                .speed(Instance->IsPlaying() ? Speed : 0).weight(Instance->GetWeight()).leaving(CutOff.Contains(Id));
        }
        if (Must(Follower.report(World, End, Reports))) Must(World.clear_bone_poses(Body));
        Must(World.set_root(Body, ToBlt(Mesh->GetComponentTransform())));
        if (Mesh->GlobalAnimRateScale == 0) return; // In a hit-stop, the mesh is ahead of the body.

        static_assert(sizeof(FTransform) == 96, "A rotation, a translation and a scale, of four doubles each");
        BltBoneLayout Layout = blt_default_bone_layout();
        Layout.doubles = true;
        Layout.rotation_offset = 0;
        Layout.offset = 32;
        Layout.scale_offset = 64;
        const TArray<FTransform>& Bones = Mesh->GetComponentSpaceTransforms();
        Must(World.set_bones(Body, Bones.GetData(), Bones.Num(), Layout));
    }
};
