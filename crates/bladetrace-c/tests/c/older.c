// A caller whose header had smaller structs. Each lies alone on the heap, where valgrind sees any
// access past its end.
#include "support.h"

typedef struct {
    uint32_t size;
    BltRole role;
    uint64_t owner;
} OldCollider;

typedef struct {
    uint32_t size;
    uint32_t max_hits;
    double start;
    double end;
} OldSwing;

typedef struct {
    uint32_t size;
    BltEventKind kind;
    double time;
} OldEvent;

static BltBool slide(void* context, double time, BltPose* pose) {
    (void)context;
    pose->position.x = 10 * time;
    return 1;
}

int main(void) {
    OldCollider* collider = malloc(sizeof *collider);
    OldSwing* windows = malloc(2 * sizeof *windows);
    OldEvent* events = malloc(5 * sizeof *events);
    EXPECT(collider && windows && events);
    BltWorld* world = NULL;
    BltShape* ball = NULL;
    BltColliderId weapon = 0;
    BltColliderId target = 0;
    OK(blt_world_create(NULL, &world, NULL));
    OK(blt_shape_sphere((BltVec3){0, 0, 0}, 0.5, &ball, NULL));

    // The layers are beyond this struct, and a hit needs their default.
    OK(blt_init(BLT_STRUCT_COLLIDER, collider, sizeof *collider, NULL));
    EXPECT(collider->size == sizeof *collider && collider->owner == BLT_NO_OWNER);
    OK(blt_world_add(world, ball, (const BltCollider*)collider, &target, NULL));
    collider->role = BLT_ROLE_WEAPON;
    OK(blt_world_add(world, ball, (const BltCollider*)collider, &weapon, NULL));
    const BltPose away = at(8, 0, 0);
    OK(blt_world_set_pose(world, target, &away, NULL));

    BltBakeSettings bake = blt_default_bake_settings();
    bake.reach = 0.5;
    BltTrack* track = NULL;
    OK(blt_track_bake(&bake, 1, slide, NULL, &track, NULL));
    windows[0] = (OldSwing){sizeof *windows, 0, 0.1, 0.2};
    windows[1] = (OldSwing){sizeof *windows, 0, 0.6, 0.9};
    OK(blt_world_play(world, weapon, track, NULL, NULL));
    OK(blt_world_set_windows(world, weapon, (const BltSwing*)windows, 2, NULL));
    OK(blt_world_step(world, 1, NULL, NULL));

    size_t total = 0;
    events[0].size = sizeof *events;
    OK(blt_world_events(world, 0, (BltEvent*)events, 5, &total, NULL));
    const double times[] = {0.1, 0.2, 0.6, 0.7, 0.9};
    EXPECT(total == 5 && events[3].kind == BLT_EVENT_HIT && events[4].size == sizeof *events);
    for (size_t i = 0; i < 5; ++i) {
        NEAR(events[i].time, times[i], 0.0001);
    }

    blt_track_destroy(track);
    blt_shape_destroy(ball);
    blt_world_destroy(world);
    free(collider);
    free(windows);
    free(events);
    return 0;
}
