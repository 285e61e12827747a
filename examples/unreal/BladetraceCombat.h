// Steps the fighters of one UWorld. To see their shapes, call World.draw: blt::half_height_capsule turns a drawing into
// the arguments of DrawDebugCapsule.
#pragma once

#include "BladetraceFighter.h"

inline blt::World MakeWorld()
{
    BltWorldSettings Settings = blt_default_world_settings();
    Settings.tolerance = 0.1; // A millimetre. The default suits metres.
    return Must(blt::World::create(Settings));
}

struct FCombat
{
    blt::World World = MakeWorld();
    // By owner. Use ids for owners, since the garbage collector cannot see a pointer there.
    TMap<uint64, FFighter> Fighters;
    // Deals the damage, and says whether it killed. It runs at the hit's instant. To stagger the victim from then,
    // cancel its World.swings here, as well as starting the montage.
    TFunction<bool(const BltEvent&)> OnHit;

    // The rig must outlive the fighter.
    void Add(uint64 Owner, USkeletalMeshComponent* Mesh, FRig& Rig)
    {
        Remove(Owner);
        Fighters.Add(Owner, FFighter{Mesh, &Rig, Must(World.spawn(MakeBody(Rig.Mesh, Rig.Skeleton, Owner)))});
    }

    // Call this before the mesh is destroyed.
    void Remove(uint64 Owner)
    {
        if (const FFighter* Fighter = Fighters.Find(Owner)) Must(World.despawn(Fighter->Body));
        Fighters.Remove(Owner);
    }

    // Call this from FWorldDelegates::OnWorldPreActorTick.
    void BeforeActors(float DeltaSeconds)
    {
        const double End = Must(World.time()) + DeltaSeconds;
        for (auto& Entry : Fighters) Entry.Value.BeforeAnimation(World, End, DeltaSeconds);
    }

    // Call this from FWorldDelegates::OnWorldPostActorTick, when every mesh has finished its animation.
    void AfterActors(float DeltaSeconds)
    {
        const double End = Must(World.time()) + DeltaSeconds;
        for (auto& Entry : Fighters) Entry.Value.AfterAnimation(World, End);

        // The world stands at each event's instant, so the dead cannot strike back later in the frame.
        Must(World.step_reacting(End, [&](const BltEvent& Event) {
            if (Event.kind != BLT_EVENT_HIT) return;
            const bool bKilled = OnHit && OnHit(Event);
            const FFighter* Victim = Fighters.Find(Event.target.owner); // A crate is no fighter.
            if (bKilled && Victim) Must(World.set_body_enabled(Victim->Body, false));
            // The body stops on the contact, and the picture at the end of this frame.
            if (Fighters.Contains(Event.weapon.owner)) Must(World.hit_stop(Event.weapon.id, 0.08));
        }));
    }
};
