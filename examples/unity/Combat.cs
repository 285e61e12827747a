using System;
using System.Collections.Generic;
using Bladetrace;
using UnityEngine;

// Steps the scene's one world. The Animator writes bones between Update and LateUpdate, so the step is in LateUpdate,
// after any script that moves bones there. To see the shapes, pass the points of World.Draw to Debug.DrawLine.
[DefaultExecutionOrder(1000)]
public sealed class Combat : MonoBehaviour
{
    readonly Dictionary<ulong, Fighter> fighters = new Dictionary<ulong, Fighter>();
    public World World { get; private set; }
    // Deals the damage, and says whether it killed. It runs at the hit's instant. To stagger the victim from then,
    // cancel its World.Swings here, as well as setting the Animator's trigger.
    public Func<CombatEvent, bool> OnHit;

    void Awake() => World = new World();
    void OnDestroy() => World.Dispose();

    public void Add(ulong owner, Fighter fighter, Rig rig)
    {
        fighters.Add(owner, fighter);
        fighter.Spawn(World, rig, owner);
    }

    // Call this before you destroy the fighter.
    public void Remove(ulong owner)
    {
        if (fighters.Remove(owner, out var fighter)) World.Despawn(fighter.Id);
    }

    void Update()
    {
        foreach (var fighter in fighters.Values) fighter.BeforeAnimation(World.Time + Time.deltaTime);
    }

    void LateUpdate()
    {
        var end = World.Time + Time.deltaTime;
        foreach (var fighter in fighters.Values) fighter.AfterAnimation(end);

        // The world stands at each event's instant, so the dead cannot strike back later in the frame.
        while (World.NextEvent(end, out var hit))
        {
            if (hit.Kind != EventKind.Hit) continue;
            // The body stops on the contact, and the picture at the end of this frame.
            if (fighters.ContainsKey(hit.Weapon.Owner)) World.HitStop(hit.Weapon.Id, 0.08);
            if (OnHit != null && OnHit(hit) && fighters.TryGetValue(hit.Target.Owner, out var victim)) World.SetBodyEnabled(victim.Id, false);
        }
    }
}
