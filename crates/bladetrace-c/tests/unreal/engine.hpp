// A mock of as much of Unreal as examples/unreal calls. Its one moving bone turns about Z.
#ifndef ENGINE_HPP
#define ENGINE_HPP

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "../c/support.h"

#define THIRD_PARTY_INCLUDES_START
#define THIRD_PARTY_INCLUDES_END
#define TEXT(text) text
#define TCHAR_TO_UTF8(text) text
#define UTF8_TO_TCHAR(text) text
#define ensureAlwaysMsgf(holds, format, message) expect_at(holds, message, __FILE__, __LINE__)
#define verify EXPECT
#define UCLASS()
#define UPROPERTY(...)
#define GENERATED_BODY()

using int32 = int;
using uint64 = uint64_t;
constexpr int32 INDEX_NONE = -1;
constexpr uint64 MAX_uint64 = UINT64_MAX;
constexpr double Degree = 3.14159265358979323846 / 180;

template <class T> struct TArray : std::vector<T> {
    using std::vector<T>::vector;
    const T* GetData() const { return this->data(); }
    int32 Num() const { return int32(this->size()); }
};

template <class Key, class T> struct TMap {
    struct Pair {
        Key Name;
        T Value;
    };
    std::vector<Pair> Pairs;

    auto begin() { return Pairs.begin(); }
    auto end() { return Pairs.end(); }
    T* Find(Key Name) {
        const auto Found = std::find_if(begin(), end(), [&](const Pair& Own) { return Own.Name == Name; });
        return Found == end() ? nullptr : &Found->Value;
    }
    bool Contains(Key Name) { return Find(Name); }
    T& FindOrAdd(Key Name) { return Contains(Name) ? *Find(Name) : Pairs.emplace_back(Pair{Name, {}}).Value; }
    void Add(Key Name, T&& Value) { Pairs.push_back({Name, std::move(Value)}); }
    void Remove(Key Name) {
        Pairs.erase(std::remove_if(begin(), end(), [&](const Pair& Own) { return Own.Name == Name; }), end());
    }
};

template <class Signature> using TFunction = std::function<Signature>;

template <class T> struct TSet : std::set<T> {
    void Add(T Value) { this->insert(Value); }
    bool Contains(T Value) const { return this->count(Value) > 0; }
};

template <class T> T MoveTemp(T& Value) { return std::exchange(Value, {}); }

struct FMath {
    template <class T> static T Min(T A, T B) { return std::min(A, B); }
    template <class T> static T Max(T A, T B) { return std::max(A, B); }
    static int32 RoundToInt32(double Value) { return int32(std::lround(Value)); }
};

// It is its own FString.
struct FName {
    std::string Text;
    explicit FName(const char* Name) : Text(Name) {}
    FName ToString() const { return *this; }
    FName ToLower() const {
        FName Lower = *this;
        for (char& Letter : Lower.Text) Letter = char(tolower(Letter));
        return Lower;
    }
    const char* operator*() const { return Text.c_str(); }
};

struct FVector {
    double X, Y, Z;
    FVector(double InX = 0, double InY = 0, double InZ = 0) : X(InX), Y(InY), Z(InZ) {}
    FVector operator+(FVector V) const { return {X + V.X, Y + V.Y, Z + V.Z}; }
    FVector operator*(double Factor) const { return {X * Factor, Y * Factor, Z * Factor}; }
    FVector operator^(FVector V) const { return {Y * V.Z - Z * V.Y, Z * V.X - X * V.Z, X * V.Y - Y * V.X}; }
};

struct FQuat {
    double X = 0, Y = 0, Z = 0, W = 1;
};

inline FQuat Yaw(double Degrees) { return {0, 0, sin(Degrees * Degree / 2), cos(Degrees * Degree / 2)}; }

struct FTransform {
    FQuat Rotation;
    alignas(32) FVector Location;
    alignas(32) FVector Scale{1, 1, 1};

    FTransform(FQuat Turn = {}, FVector Place = {}) : Rotation(Turn), Location(Place) {}
    FQuat GetRotation() const { return Rotation; }
    FVector GetLocation() const { return Location; }
    FVector GetScale3D() const { return Scale; }
    FVector TransformPosition(FVector V) const {
        const FVector Axis(Rotation.X, Rotation.Y, Rotation.Z), Side = (Axis ^ V) * 2;
        return V + Side * Rotation.W + (Axis ^ Side) + Location;
    }
};

struct FReferenceSkeleton {
    TArray<FTransform> Rest{FTransform(), FTransform()};
    int32 GetNum() const { return 2; }
    int32 GetRawBoneNum() const { return 2; }
    FName GetBoneName(int32 Bone) const { return FName(Bone == 0 ? "Root" : "Arm"); }
    int32 GetParentIndex(int32 Bone) const { return Bone - 1; }
    int32 FindBoneIndex(const FName& Name) const {
        return Name.Text == "Root" ? 0 : Name.Text == "Arm" ? 1 : -1;
    }
    const TArray<FTransform>& GetRefBonePose() const { return Rest; }
};

struct FKSphylElem {
    FQuat Rotation;
    FVector Center;
    float Length = 20, Radius = 5;
};

struct USkeletalBodySetup {
    FName BoneName{"Root"};
    struct {
        FKSphylElem SphylElems[1];
    } AggGeom;
};

// It is its own USkeleton and UPhysicsAsset.
struct USkeletalMesh {
    FReferenceSkeleton Ref;
    USkeletalBodySetup Trunk;
    const USkeletalBodySetup* SkeletalBodySetups[1] = {&Trunk};

    const FReferenceSkeleton& GetRefSkeleton() const { return Ref; }
    const FReferenceSkeleton& GetReferenceSkeleton() const { return Ref; }
    const USkeletalMesh* GetPhysicsAsset() const { return this; }
    // The grip lays its Z along the arm's X.
    bool FindSocketInfo(const FName&, FTransform& Place, int32& Bone, int32& Socket) const {
        Place = FQuat{0, sqrt(0.5), 0, sqrt(0.5)}, Bone = 1, Socket = 0;
        return true;
    }
};
inline const USkeletalMesh TheMesh;

struct UObject {
    enum EClass { Sequence, Montage, HitWindow } Class;
};
using FObjectKey = const UObject*;

template <class T> const T* Cast(const UObject* Object) {
    return Object && Object->Class == T::Own ? static_cast<const T*>(Object) : nullptr;
}

// Its only subclass is UHitWindow.
struct UAnimNotifyState : UObject {
    static constexpr EClass Own = HitWindow;
    UAnimNotifyState() : UObject{HitWindow} {}
};

struct FAnimNotifyEvent {
    float Start, End;
    const UObject* NotifyStateClass;
    float GetTriggerTime() const { return Start; }
    float GetEndTriggerTime() const { return End; }
};

struct UAnimSequenceBase : UObject {
    float Length;
    std::vector<FAnimNotifyEvent> Notifies;
    float GetPlayLength() const { return Length; }
};

using FSkeletonPoseBoneIndex = int32;
using FAnimExtractContext = double;

struct UAnimSequence : UAnimSequenceBase {
    static constexpr EClass Own = Sequence;
    // The arm's angle by the time.
    std::map<double, double> Keys;
    bool bEnableRootMotion = false, bForceRootLock = false;

    double AngleAt(double Time) const {
        const auto To = Keys.upper_bound(Time), From = std::prev(To);
        if (To == Keys.end()) return From->second;
        return From->second + (To->second - From->second) * (Time - From->first) / (To->first - From->first);
    }
    const USkeletalMesh* GetSkeleton() const { return &TheMesh; }
    void GetBoneTransform(FTransform& Local, int32 Bone, double Time, bool) const {
        Local = Yaw(Bone * AngleAt(Time));
    }
};

// A track of one segment is that segment.
struct FAnimSegment {
    UAnimSequence Sequence;
    float GetLength() const { return Sequence.Length; }
    const FAnimSegment* GetSegmentAtTime(float) const { return this; }
    const UAnimSequenceBase* GetAnimationData(float InTrack, float& InSequence) const {
        InSequence = InTrack;
        return &Sequence;
    }
};
using FAnimTrack = FAnimSegment;

struct UAnimMontage : UAnimSequenceBase {
    static constexpr EClass Own = Montage;
    struct {
        FAnimTrack AnimTrack;
    } SlotAnimTracks[1];
    double BlendIn, BlendOut;
    bool bAdditive = false;
    float RateScale = 1;

    bool IsValidAdditive() const { return bAdditive; }
    float GetSectionTimeLeftFromPos(float Position) { return Position < Length ? Length - Position : -1; }
};

// It is its own FAlphaBlend, which is linear.
struct FAnimMontageInstance {
    UAnimMontage* Montage;
    int32 Id;
    double PlayRate, BlendLeft = Montage->BlendIn, Position = 0, Weight = 0, Desired = 1,
                     BlendTime = BlendLeft;
    bool bPlaying = true, bInterrupted = false;

    int32 GetInstanceID() const { return Id; }
    float GetPosition() const { return float(Position); }
    float GetPlayRate() const { return float(PlayRate); }
    float GetWeight() const { return float(Weight); }
    bool IsPlaying() const { return bPlaying; }
    bool IsStopped() const { return Desired == 0; }
    const FAnimMontageInstance& GetBlend() const { return *this; }
    float GetBlendTime() const { return float(BlendTime); }
    float GetBlendTimeRemaining() const { return float(BlendLeft); }

    double Speed() const { return PlayRate * Montage->RateScale; }
    double TimeToEnd() const { return (Montage->Length - Position) / Speed(); }
    void Stop(double Seconds, bool bInterrupt) {
        if (!IsStopped() || Seconds < BlendLeft) BlendTime = BlendLeft = Seconds;
        Desired = 0, bInterrupted |= bInterrupt;
    }
    void Advance(double Seconds) {
        Weight = Seconds < BlendLeft ? Weight + (Desired - Weight) * Seconds / BlendLeft : Desired;
        BlendLeft = std::max(BlendLeft - Seconds, 0.0);
        if (bPlaying) Position = std::min(Position + Speed() * Seconds, double(Montage->Length));
        if (!IsStopped() && TimeToEnd() <= Montage->BlendOut) Stop(TimeToEnd(), false);
    }
};

// It is its own actor and UAnimInstance. Additive montages are in a group of their own.
struct USkeletalMeshComponent {
    TArray<FAnimMontageInstance*> MontageInstances;
    TArray<FTransform> Bones{FTransform(), FTransform()};
    float GlobalAnimRateScale = 1, CustomTimeDilation = 1;
    std::map<int32, FAnimMontageInstance> Played;

    const USkeletalMeshComponent* GetOwner() const { return this; }
    const USkeletalMeshComponent* GetAnimInstance() const { return this; }
    FTransform GetComponentTransform() const { return {}; }
    const TArray<FTransform>& GetComponentSpaceTransforms() const { return Bones; }

    FAnimMontageInstance* Play(UAnimMontage& Montage, double Rate) {
        for (FAnimMontageInstance* Other : MontageInstances) {
            if (Other->Montage->bAdditive == Montage.bAdditive) Other->Stop(Montage.BlendIn, true);
        }
        const int32 Id = int32(Played.size());
        return MontageInstances.emplace_back(
            &Played.emplace(Id, FAnimMontageInstance{&Montage, Id, Rate}).first->second);
    }
    // A normalised sum of quaternions, filled with a locomotion pose that the body is not told of.
    double Angle() const {
        double Z = 0, W = 0, Total = 0, Added = 0;
        for (const FAnimMontageInstance* Own : MontageInstances) {
            const double Degrees = Own->Montage->SlotAnimTracks[0].AnimTrack.Sequence.AngleAt(Own->Position);
            const double Share = Own->Montage->bAdditive ? 0 : Own->Weight;
            Z += Share * Yaw(Degrees).Z, W += Share * Yaw(Degrees).W, Total += Share;
            Added += (Own->Weight - Share) * Degrees;
        }
        const double Rest = std::max(1 - Total, 0.0);
        return 2 * atan2(Z + Rest * Yaw(-8).Z, W + Rest * Yaw(-8).W) / Degree + Added;
    }
    void Advance(double Seconds) {
        for (FAnimMontageInstance* Own : MontageInstances) Own->Advance(Seconds);
        const auto IsOver = [](const FAnimMontageInstance* Own) {
            return Own->IsStopped() && Own->BlendLeft == 0;
        };
        MontageInstances.erase(std::remove_if(MontageInstances.begin(), MontageInstances.end(), IsOver),
                               MontageInstances.end());
        Bones[1] = Yaw(Angle());
    }
};

#endif
