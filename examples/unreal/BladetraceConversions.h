// Bladetrace has no unit, up axis or handedness, so numbers are copied as they are. Quaternions are X, Y, Z, W, and
// a pose scales, rotates and then moves, as an FTransform does.
#pragma once

#include "CoreMinimal.h"
THIRD_PARTY_INCLUDES_START
#include <bladetrace.hpp>
THIRD_PARTY_INCLUDES_END

// Pass every name through this, since Bladetrace minds case and an FName does not.
inline std::string ToBlt(FName Name) { return TCHAR_TO_UTF8(*Name.ToString().ToLower()); }
inline BltVec3 ToBlt(const FVector& V) { return {V.X, V.Y, V.Z}; }
inline BltQuat ToBlt(const FQuat& Q) { return {Q.X, Q.Y, Q.Z, Q.W}; }
inline BltPose ToBlt(const FTransform& T) { return {ToBlt(T.GetLocation()), ToBlt(T.GetRotation()), ToBlt(T.GetScale3D())}; }

// Gives the value of a call, and reports the call if it failed.
template <class T> T Must(blt::Result<T> Result)
{
    ensureAlwaysMsgf(static_cast<bool>(Result), TEXT("%s"), UTF8_TO_TCHAR(Result.message()));
    if constexpr (!std::is_void_v<T>) return *std::move(Result);
}
