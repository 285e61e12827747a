// Misuse gives a status and a message, and changes nothing.
#include "support.h"

static BltError error;

#define REFUSED(code, words, call) \
    EXPECT((call) == BLT_ERROR_##code && error.status == BLT_ERROR_##code && strstr(error.message, words))

static BltWorld* world;
static BltShape* ball;
static BltTrack* track;
static BltColliderId sword;
static BltColliderId orc;
static BltColliderId removed;
static const BltVec3 origin = {0, 0, 0};

static BltBool sample(void* context, double time, BltPose* pose) {
    pose->position.x = context == NULL ? time : *(const double*)context;
    return time < 2;
}

static void null_pointers(void) {
    const BltCollider collider = blt_default_collider();
    const BltPose pose = blt_default_pose();
    const BltSweep shapeless = blt_default_sweep();
    BltOutcome outcome = blt_default_outcome();
    BltSwing swing = blt_default_swing();
    size_t count = 0;
    REFUSED(NULL, "`world`", blt_world_step(NULL, 0.1, NULL, &error));
    REFUSED(NULL, "`out`", blt_world_create(NULL, NULL, &error));
    REFUSED(NULL, "`shape`", blt_world_add(world, NULL, &collider, NULL, &error));
    REFUSED(NULL, "BltCollider", blt_world_add(world, ball, NULL, NULL, &error));
    REFUSED(NULL, "`pose`", blt_world_set_pose(world, sword, NULL, &error));
    REFUSED(NULL, "`ids`", blt_world_set_poses(world, NULL, &pose, 1, &error));
    REFUSED(NULL, "`track`", blt_world_play(world, sword, NULL, NULL, &error));
    REFUSED(NULL, "`windows`", blt_world_set_windows(world, sword, NULL, 1, &error));
    REFUSED(NULL, "BltEvent", blt_world_events(world, 0, NULL, 4, &count, &error));
    REFUSED(NULL, "`draw`", blt_world_draw(world, 1, NULL, NULL, &error));
    REFUSED(NULL, "`source`", blt_world_copy_from(world, NULL, &error));
    REFUSED(NULL, "`buffer`", blt_world_to_bytes(world, NULL, 4, &count, &error));
    REFUSED(NULL, "`path`", blt_world_save_recording(world, NULL, &error));
    REFUSED(NULL, "`shape`", blt_first_contact(NULL, &shapeless, &shapeless, &outcome, &error));
    REFUSED(NULL, "`value`", blt_damp(BLT_VALUE_POSE, NULL, &pose, 1, 1, &error));
    swing.part_count = 1;
    REFUSED(NULL, "`parts`", blt_world_swing(world, sword, &swing, NULL, &error));
    EXPECT(blt_world_step(NULL, 0.1, NULL, NULL) == BLT_ERROR_NULL);
    OK(blt_world_set_poses(world, NULL, NULL, 0, NULL));
}

static void bad_enums_and_sizes(void) {
    BltCollider collider = blt_default_collider();
    BltPose pose = blt_default_pose();
    const BltPose target = pose;
    collider.role = 3;
    REFUSED(BAD_ENUM, "3 is not a BltRole", blt_world_add(world, ball, &collider, NULL, &error));
    collider.role = BLT_ROLE_WEAPON;
    collider.path = UINT32_MAX;
    REFUSED(BAD_ENUM, "BltPath", blt_world_add(world, ball, &collider, NULL, &error));
    REFUSED(BAD_ENUM, "BltValueKind", blt_interp_to(8, &pose, &target, 1, 1, &error));
    REFUSED(BAD_ENUM, "poses", blt_interp_constant_to(BLT_VALUE_POSE, &pose, &target, 1, 1, &error));
    REFUSED(BAD_ENUM, "BltStruct", blt_init(99, &collider, sizeof collider, &error));

    const uint32_t sizes[] = {0, sizeof collider - 8, sizeof collider + 8};
    for (size_t i = 0; i < 3; ++i) {
        collider = blt_default_collider();
        collider.size = sizes[i];
        REFUSED(STRUCT_SIZE, "BltCollider", blt_world_add(world, ball, &collider, NULL, &error));
    }
    BltEvent unsized = {0};
    size_t count = 0;
    REFUSED(STRUCT_SIZE, "BltEvent", blt_world_events(world, 0, &unsized, 1, &count, &error));
    REFUSED(OUT_OF_RANGE, "`ids`", blt_world_set_poses(world, &sword, &pose, (size_t)-1, &error));
}

static void stale_ids(void) {
    const BltPose poses[] = {at(1, 0, 0), at(2, 0, 0)};
    const BltSwing swing = blt_default_swing();
    // The orc has taken the removed collider's slot.
    const BltColliderId stale[] = {removed, 0, UINT64_MAX};
    for (size_t i = 0; i < 3; ++i) {
        const BltColliderId ids[] = {sword, stale[i]};
        REFUSED(STALE_ID, "ids[1]", blt_world_set_poses(world, ids, poses, 2, &error));
        REFUSED(STALE_ID, "removed", blt_world_remove(world, stale[i], &error));
        REFUSED(STALE_ID, "removed", blt_world_teleport(world, stale[i], poses, &error));
        REFUSED(STALE_ID, "removed", blt_world_set_enabled(world, stale[i], 0, &error));
        REFUSED(STALE_ID, "removed", blt_world_swing(world, stale[i], &swing, NULL, &error));
        REFUSED(STALE_ID, "removed", blt_world_play(world, stale[i], track, NULL, &error));
    }
}

static void bad_numbers(void) {
    const BltColliderId ids[] = {sword, orc};
    BltPose poses[] = {at(1, 0, 0), at(NAN, 0, 0)};
    BltShape* shape = NULL;
    BltTrack* baked = NULL;
    REFUSED(NOT_FINITE, "poses[1]", blt_world_set_poses(world, ids, poses, 2, &error));
    REFUSED(NOT_FINITE, "step", blt_world_step(world, NAN, NULL, &error));
    REFUSED(OUT_OF_RANGE, "step", blt_world_step(world, -1, NULL, &error));
    REFUSED(NOT_FINITE, "radius", blt_shape_sphere(origin, INFINITY, &shape, &error));
    REFUSED(OUT_OF_RANGE, "half-height", blt_shape_half_height_capsule(2, 1, &shape, &error));
    REFUSED(INVALID, "whole triangles", blt_shape_mesh(&origin, 1, (uint32_t[]){0, 0}, 2, &shape, &error));
    REFUSED(INVALID, "vertex 1", blt_shape_mesh(&origin, 1, (uint32_t[]){0, 0, 1}, 3, &shape, &error));
    REFUSED(NOT_FINITE, "time", blt_track_pose_at(track, NAN, poses, &error));
    REFUSED(NOT_FINITE, "target", blt_damp(BLT_VALUE_POSE, &poses[0], &poses[1], 1, 1, &error));
    REFUSED(NOT_FINITE, "half-life", blt_damp(BLT_VALUE_VEC3, &poses[0].position, &origin, 1, NAN, &error));
    REFUSED(NOT_FINITE, "result", blt_ease_in(BLT_VALUE_VEC3, &poses[0].position, &origin, -1, 0.5, &error));
    EXPECT(poses[0].position.x == 1);
    float value = 0;
    float velocity = 0;
    REFUSED(NOT_FINITE, "result",
            blt_spring(BLT_VALUE_FLOAT, &value, &velocity, &(float){3e38F}, 0.01, 0.01, &error));
    EXPECT(value == 0 && velocity == 0);
    REFUSED(INVALID, "rotation", blt_world_set_pose(world, sword, &(BltPose){.scale = {1, 1, 1}}, &error));

    BltSwing swing = blt_swing_during(NAN, 1);
    REFUSED(NOT_FINITE, "start", blt_world_swing(world, sword, &swing, NULL, &error));
    swing = blt_swing_lasting(1);
    swing.rehit = NAN;
    REFUSED(NOT_FINITE, "rehit", blt_world_swing(world, sword, &swing, NULL, &error));
    BltCollider collider = blt_default_collider();
    collider.path = BLT_PATH_BEZIER;
    collider.up.z = NAN;
    REFUSED(NOT_FINITE, "up", blt_world_add(world, ball, &collider, NULL, &error));

    BltBakeSettings bake = blt_default_bake_settings();
    REFUSED(INVALID, "reach", blt_track_bake(&bake, 1, sample, NULL, &baked, &error));
    bake.reach = 1;
    REFUSED(NOT_FINITE, "transform", blt_track_bake(&bake, 1, sample, &(double){NAN}, &baked, &error));
    REFUSED(INVALID, "gave up", blt_track_bake(&bake, 3, sample, NULL, &baked, &error));
    EXPECT(shape == NULL && baked == NULL);
}

static void change_while_drawing(void* calls, const BltDrawing* drawing) {
    double time = 0;
    REFUSED(BUSY, "in use", blt_world_remove(world, drawing->collider, &error));
    OK(blt_world_time(world, &time, NULL));
    ++*(int*)calls;
}

static void wrong_requests(void) {
    BltSwing swing = blt_swing_lasting(1);
    BltExplanation explanation = blt_default_explanation();
    BltCollider collider = blt_default_collider();
    REFUSED(NOT_A_WEAPON, "weapon", blt_world_swing(world, orc, &swing, NULL, &error));
    swing.view_delay = 0.1;
    REFUSED(HISTORY_TOO_SHORT, "0.1 s", blt_world_swing(world, sword, &swing, NULL, &error));
    REFUSED(NOT_PLAYING, "track", blt_world_set_speed(world, sword, 2, &error));
    REFUSED(NOT_PLAYING, "track", blt_world_set_windows(world, sword, NULL, 0, &error));
    REFUSED(TRACK_TOO_COARSE, "reach", blt_world_play(world, sword, track, NULL, &error));
    REFUSED(NOT_RECORDED, "record", blt_world_explain(world, 1, orc, &explanation, &error));
    REFUSED(NOT_RECORDED, "record", blt_world_save_recording(world, "unwritten.json", &error));
    collider.name = "\xff";
    REFUSED(INVALID, "UTF-8", blt_world_add(world, ball, &collider, NULL, &error));
    int calls = 0;
    REFUSED(OUT_OF_RANGE, "spacing", blt_world_draw(world, 0, change_while_drawing, &calls, &error));
    OK(blt_world_draw(world, 1, change_while_drawing, &calls, &error));
    EXPECT(calls == 2);
}

// It follows the signature of eight bytes, with its lowest byte first.
static uint32_t version_of(const uint8_t* saved) {
    return saved[8] | (uint32_t)saved[9] << 8 | (uint32_t)saved[10] << 16 | (uint32_t)saved[11] << 24;
}

static void bad_bytes(uint8_t* saved, size_t count) {
    const uint32_t version = version_of(saved);
    BltWorld* loaded = NULL;
    BltBaked* baked = NULL;
    BltTrack* loaded_track = NULL;
    size_t needed = 0;
    uint8_t small[4];
    REFUSED(BUFFER_TOO_SMALL, "needed", blt_world_to_bytes(world, small, sizeof small, &needed, &error));
    EXPECT(needed == count);
    REFUSED(CORRUPT, "damaged", blt_baked_from_bytes(saved, count, &baked, &error));
    REFUSED(CORRUPT, "damaged", blt_track_from_bytes(NULL, 0, &loaded_track, &error));
    for (size_t i = 0; i < count; ++i) {
        REFUSED(CORRUPT, "damaged", blt_world_from_bytes(saved, i, &loaded, &error));
        for (unsigned bit = 1; bit < 256; bit *= 2) {
            saved[i] ^= (uint8_t)bit;
            const BltStatus status = blt_world_from_bytes(saved, count, &loaded, NULL);
            const uint32_t damaged = version_of(saved);
            saved[i] ^= (uint8_t)bit;
            // The checksum covers what follows the header. So a damaged version is taken at its word, and an
            // earlier one's reader refuses the bytes for whatever it first finds wrong.
            if (damaged == version) {
                EXPECT(status == BLT_ERROR_CORRUPT);
            } else if (damaged == 0 || damaged > version) {
                EXPECT(status == BLT_ERROR_UNSUPPORTED);
            } else {
                EXPECT(status != BLT_OK && status != BLT_ERROR_PANIC);
            }
        }
    }
    EXPECT(loaded == NULL);
}

int main(void) {
    EXPECT(blt_version() == BLT_VERSION);
    BltCollider collider = blt_default_collider();
    BltBakeSettings coarse = blt_default_bake_settings();
    coarse.reach = 1;
    coarse.tolerance = 1;
    OK(blt_track_bake(&coarse, 1, sample, NULL, &track, NULL));
    OK(blt_world_create(NULL, &world, NULL));
    OK(blt_shape_sphere(origin, 1, &ball, NULL));
    OK(blt_world_add(world, ball, &collider, &removed, NULL));
    OK(blt_world_remove(world, removed, NULL));
    OK(blt_world_add(world, ball, &collider, &orc, NULL));
    collider.role = BLT_ROLE_WEAPON;
    OK(blt_world_add(world, ball, &collider, &sword, NULL));

    uint8_t before[4096];
    uint8_t after[4096];
    size_t counts[2] = {0};
    OK(blt_world_to_bytes(world, before, sizeof before, &counts[0], NULL));
    null_pointers();
    bad_enums_and_sizes();
    stale_ids();
    bad_numbers();
    wrong_requests();
    bad_bytes(before, counts[0]);
    OK(blt_world_to_bytes(world, after, sizeof after, &counts[1], NULL));
    EXPECT(counts[0] == counts[1] && memcmp(before, after, counts[0]) == 0);

    blt_track_destroy(track);
    blt_shape_destroy(ball);
    blt_world_destroy(world);
    blt_world_destroy(NULL);
    return 0;
}
