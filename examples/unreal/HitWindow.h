#pragma once

#include "Animation/AnimNotifies/AnimNotifyState.h"
#include "HitWindow.generated.h"

// Marks a hit window. Put it on the montage, since the notifies of a montage's sequences are not read.
UCLASS()
class UHitWindow : public UAnimNotifyState
{
    GENERATED_BODY()

public:
    // A weapon's name, a blocker's name for parry frames, or * for i-frames.
    UPROPERTY(EditAnywhere, Category = "Bladetrace")
    FName Collider = FName("Sword");
};
