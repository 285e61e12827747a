// Samples animations into clips. A file from `bladetrace bake` is not used, because it keeps the axes and bone spaces
// of its source, which Unreal's importer converts.
#pragma once

#include "Animation/AnimMontage.h"
#include "Animation/AnimSequence.h"
#include "BladetraceBody.h"
#include "HitWindow.h"
#include "UObject/ObjectKey.h"

// A bone relative to its parent, in a sequence or in a montage's first slot.
inline FTransform SampleBone(const UAnimSequenceBase* Asset, float Time, const FReferenceSkeleton& Ref, int32 Bone)
{
    if (const UAnimMontage* Montage = Cast<UAnimMontage>(Asset))
    {
        // This applies the segment's play rate and its sequence's RateScale.
        const FAnimTrack& Track = Montage->SlotAnimTracks[0].AnimTrack;
        const float InTrack = FMath::Min(Time, Track.GetLength());
        const FAnimSegment* Segment = Track.GetSegmentAtTime(InTrack);
        Asset = Segment ? Segment->GetAnimationData(InTrack, Time) : nullptr;
    }
    FTransform Local = Ref.GetRefBonePose()[Bone];
    const UAnimSequence* Sequence = Cast<UAnimSequence>(Asset);
    if (!Sequence) return Local;
    // A mesh and its USkeleton number their bones differently.
    const int32 Index = Sequence->GetSkeleton()->GetReferenceSkeleton().FindBoneIndex(Ref.GetBoneName(Bone));
    const bool bLocked = Bone == 0 && (Sequence->bEnableRootMotion || Sequence->bForceRootLock);
    if (Index != INDEX_NONE && !bLocked)
    {
        // This does not retarget, which the final poses make up for. Older versions take the time itself as the context.
        Sequence->GetBoneTransform(Local, FSkeletonPoseBoneIndex(Index), FAnimExtractContext(double(Time)), false);
    }
    return Local;
}

inline blt::Clip MakeClip(const USkeletalMesh& Mesh, const blt::Skeleton& Skeleton, const UAnimSequenceBase& Asset)
{
    const FReferenceSkeleton& Ref = Mesh.GetRefSkeleton();
    const double Length = Asset.GetPlayLength();
    const int32 Steps = FMath::Max(1, FMath::RoundToInt32(Length * 60));
    std::vector<double> Times;
    for (int32 Step = 0; Step <= Steps; ++Step) Times.push_back(Length * Step / Steps);

    struct FKeys { std::vector<double> Moves, Turns, Scales; };
    std::vector<FKeys> Keys(Ref.GetNum());
    std::vector<BltChannel> Channels;
    for (int32 Bone = 0; Bone < Ref.GetRawBoneNum(); ++Bone)
    {
        auto& [Moves, Turns, Scales] = Keys[Bone];
        for (const double Time : Times)
        {
            const auto [P, Q, S] = ToBlt(SampleBone(&Asset, float(Time), Ref, Bone));
            Moves.insert(Moves.end(), {P.x, P.y, P.z});
            Turns.insert(Turns.end(), {Q.x, Q.y, Q.z, Q.w});
            Scales.insert(Scales.end(), {S.x, S.y, S.z});
        }
        Channels.push_back(blt::channel(Bone, BLT_PROPERTY_TRANSLATION, Times, Moves));
        Channels.push_back(blt::channel(Bone, BLT_PROPERTY_ROTATION, Times, Turns));
        Channels.push_back(blt::channel(Bone, BLT_PROPERTY_SCALE, Times, Scales));
    }
    blt::Clip Clip = Must(blt::Clip::create(Skeleton, Length, Channels));
    // A notify arrives once a frame, so a swing that it began would depend on the frame rate. Its times do not.
    for (const FAnimNotifyEvent& Notify : Asset.Notifies)
    {
        if (const UHitWindow* Window = Cast<UHitWindow>(Notify.NotifyStateClass))
        {
            const std::string Name = ToBlt(Window->Collider);
            const BltWindow One[] = {{Name.c_str(), FMath::Max(Notify.GetTriggerTime(), 0.f), Notify.GetEndTriggerTime()}};
            Clip = Must(Clip.with_windows(One));
        }
    }
    return Clip;
}

// What all characters of one mesh share.
struct FRig
{
    const USkeletalMesh& Mesh;
    blt::Skeleton Skeleton = MakeSkeleton(Mesh);
    blt::Clip Rest = Must(blt::Clip::create(Skeleton, 0, {}));
    TMap<FObjectKey, blt::Clip> Clips = {};

    // An asset is sampled when it is first played. Call this at load to spare that hitch.
    const blt::Clip& ClipOf(const UAnimSequenceBase& Asset)
    {
        blt::Clip& Clip = Clips.FindOrAdd(FObjectKey(&Asset));
        if (!Clip) Clip = MakeClip(Mesh, Skeleton, Asset);
        return Clip;
    }
};
