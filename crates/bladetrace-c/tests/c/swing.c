// The fight of examples/reference.rs.
#include "support.h"

static BltBool rise(void* context, double time, BltPose* pose) {
    *pose = at(140, 0, *(const double*)context * time * time - 150);
    return 1;
}

static BltColliderId add(BltWorld* world, const BltShape* shape, BltRole role, uint64_t owner,
                         uint64_t user) {
    BltCollider collider = blt_default_collider();
    collider.role = role;
    collider.owner = owner;
    collider.user = user;
    BltColliderId id = 0;
    OK(blt_world_add(world, shape, &collider, &id, NULL));
    return id;
}

// The events that the fight must give.
static const struct {
    BltEventKind kind;
    BltEndReason reason;
    uint64_t swing_user;
    uint64_t target_user;
    double time;
    BltVec3 point;
} expected[] = {
    {BLT_EVENT_SWING_STARTED, BLT_END_NONE, 5, 0, 0, {0, 0, 0}},
    {BLT_EVENT_SWING_STARTED, BLT_END_NONE, 7, 0, 0.02, {0, 0, 0}},
    {BLT_EVENT_HIT, BLT_END_NONE, 5, 20, 0.137262, {133.09, -32.75, 120}},
    {BLT_EVENT_HIT, BLT_END_NONE, 7, 20, 0.212926, {139.43, 0, 0.62}},
    {BLT_EVENT_BLOCKED, BLT_END_NONE, 5, 0, 0.237917, {10, 100, 120}},
    {BLT_EVENT_SWING_ENDED, BLT_END_BLOCKED, 5, 0, 0.237917, {0, 0, 0}},
    {BLT_EVENT_SWING_ENDED, BLT_END_FINISHED, 7, 0, 0.28, {0, 0, 0}},
};

// Two versions may differ by the tolerance each, in the gap at a contact and so in its time.
static void check_event(const BltEvent* event, size_t index) {
    const double slack = 2 * 0.1;
    EXPECT(index < sizeof expected / sizeof *expected);
    EXPECT(event->kind == expected[index].kind && event->reason == expected[index].reason);
    EXPECT(event->swing_user == expected[index].swing_user &&
           event->target.user == expected[index].target_user);
    NEAR(event->time, expected[index].time, slack / fmax(event->contact.closing_speed, 500));
    // The point may slide along the surface meanwhile.
    NEAR(event->contact.point.x, expected[index].point.x, 5 * slack);
    NEAR(event->contact.point.y, expected[index].point.y, 5 * slack);
    NEAR(event->contact.point.z, expected[index].point.z, 5 * slack);
}

int main(void) {
    EXPECT(blt_version() >= BLT_VERSION);
    BltWorldSettings settings = blt_default_world_settings();
    settings.tolerance = 0.1;
    settings.history = 0.5;
    BltWorld* world = NULL;
    OK(blt_world_create(&settings, &world, NULL));

    BltShape* blade = NULL;
    BltShape* body = NULL;
    BltShape* pillar = NULL;
    OK(blt_shape_half_height_capsule(3, 60, &blade, NULL));
    OK(blt_shape_half_height_capsule(34, 88, &body, NULL));
    OK(blt_shape_box((BltVec3){0, 110, 100}, (BltVec3){10, 10, 100}, (BltQuat){0, 0, 0, 1}, &pillar, NULL));
    const BltColliderId sword = add(world, blade, BLT_ROLE_WEAPON, 1, 10);
    const BltColliderId orc = add(world, body, BLT_ROLE_HURTBOX, 2, 20);
    add(world, pillar, BLT_ROLE_BLOCKER, BLT_NO_OWNER, 0);
    const BltColliderId spike = add(world, blade, BLT_ROLE_WEAPON, 3, 30);
    blt_shape_destroy(blade);
    blt_shape_destroy(body);
    blt_shape_destroy(pillar);

    BltBakeSettings bake = blt_default_bake_settings();
    bake.reach = 60;
    bake.tolerance = 0.1;
    double acceleration = 2000;
    BltTrack* track = NULL;
    OK(blt_track_bake(&bake, 0.3, rise, &acceleration, &track, NULL));
    BltSwing window = blt_swing_during(0.02, 0.28);
    window.user = 7;
    OK(blt_world_play(world, spike, track, NULL, NULL));
    OK(blt_world_set_windows(world, spike, &window, 1, NULL));
    blt_track_destroy(track);

    const BltColliderId ids[] = {sword, orc};
    OK(blt_world_set_poses(world, ids, (BltPose[]){hand(-1.5), at(150, 0, 88)}, 2, NULL));
    BltSwing swing = blt_swing_lasting(0.3);
    swing.view_delay = 0.04;
    swing.user = 5;
    OK(blt_world_swing(world, sword, &swing, NULL, NULL));

    size_t seen = 0;
    for (int frame = 1; frame <= 6; ++frame) {
        const BltPose poses[] = {hand(0.5 * frame - 1.5), at(150 - 4.0 * frame, 0, 88)};
        OK(blt_world_set_poses(world, ids, poses, 2, NULL));
        size_t total = 0;
        OK(blt_world_step(world, 0.05, &total, NULL));
        // A buffer of one loses nothing.
        for (size_t i = 0; i < total; ++i) {
            BltEvent event = blt_default_event();
            OK(blt_world_events(world, i, &event, 1, &total, NULL));
            print_event(&event);
            check_event(&event, seen++);
        }
    }
    EXPECT(seen == sizeof expected / sizeof *expected);
    blt_world_destroy(world);
    return 0;
}
