// Misuse of bodies gives a status and a message, and changes nothing.
#include "support.h"

static BltError error;

#define REFUSED(code, words, call) EXPECT((call) == BLT_ERROR_##code && strstr(error.message, words))

static BltWorld* world;
static BltSkeleton* skeleton;
static BltClip* jab;
static BltShape* ball;
static BltBodyId red;
static BltColliderId fist;
static BltColliderId dummy;
static const double times[] = {0, 1};
static const double places[] = {0, 0, 0, 2, 0, 0};
static const float pose[10] = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1};

static BltChannel reach(void) {
    BltChannel channel = blt_default_channel();
    channel.times = times, channel.time_count = 2, channel.numbers = places, channel.number_count = 6;
    return channel;
}

static void assets(void) {
    BltSkeleton* no_skeleton = NULL;
    BltBone bone = blt_default_bone();
    REFUSED(NULL, "bones[0]: `name`", blt_skeleton_create(&bone, 1, &no_skeleton, &error));
    bone.name = "arm", bone.parent = -2;
    REFUSED(INVALID, "parent", blt_skeleton_create(&bone, 1, &no_skeleton, &error));
    bone.parent = 0;
    REFUSED(INVALID, "cycle", blt_skeleton_create(&bone, 1, &no_skeleton, &error));
    BltBoneInfo info = blt_default_bone_info();
    REFUSED(OUT_OF_RANGE, "no bone 1", blt_skeleton_bone(skeleton, 1, &info, &error));

    BltClip* no_clip = NULL;
    BltChannel channel = reach();
    channel.property = BLT_PROPERTY_ROTATION;
    REFUSED(INVALID, "channels[0]: 6 numbers",
            blt_clip_create(skeleton, 1, &channel, 1, NULL, 0, &no_clip, &error));
    channel.property = 3;
    REFUSED(BAD_ENUM, "BltProperty", blt_clip_create(skeleton, 1, &channel, 1, NULL, 0, &no_clip, &error));
    REFUSED(NOT_FINITE, "windows[0]",
            blt_clip_with_windows(jab, &(BltWindow){"fist", NAN, 1}, 1, &no_clip, &error));

    BltShape* no_shape = NULL;
    REFUSED(NULL, "shapes[1]", blt_shape_compound((const BltShape*[]){ball, NULL}, 2, &no_shape, &error));
    REFUSED(OUT_OF_RANGE, "hull", blt_shape_hull(NULL, 0, 0, &no_shape, &error));
    BltBaked* no_baked = NULL;
    const BltCollider nameless = blt_default_collider();
    const BltAttachment part = {"arm", ball, &nameless};
    REFUSED(NULL, "colliders[0]: `name`",
            blt_baked_create(0.001, skeleton, &part, 1, NULL, 0, &no_baked, &error));
    EXPECT(!no_skeleton && !no_clip && !no_shape && !no_baked);
}

static void bodies_and_layers(void) {
    BltBody body = blt_default_body();
    REFUSED(NULL, "`skeleton`", blt_world_spawn(world, &body, NULL, &error));
    body.skeleton = skeleton, body.equipment_count = 1;
    REFUSED(NULL, "`equipment`", blt_world_spawn(world, &body, NULL, &error));
    body.equipment = (const char*[]){"axe"};
    REFUSED(NOT_FOUND, "axe", blt_world_spawn(world, &body, NULL, &error));
    REFUSED(STALE_ID, "body", blt_world_despawn(world, 0, &error));
    REFUSED(STALE_ID, "swing", blt_world_set_swing_end(world, 99, 1, &error));
    REFUSED(NOT_PLAYING, "slot 5", blt_world_set_layer_speed(world, red, 5, 1, &error));
    const BltPose poses[] = {at(5, 5, 5), at(5, 5, 5)};
    REFUSED(INVALID, "ids[1]", blt_world_set_poses(world, (BltColliderId[]){dummy, fist}, poses, 2, &error));

    BltLayer layer = blt_clip_layer(NULL);
    REFUSED(NULL, "`clip`", blt_world_play_on(world, red, 0, &layer, &error));
    layer = blt_clip_layer(jab);
    layer.masks = &(BltMask){"tail", 1}, layer.mask_count = 1;
    REFUSED(NOT_FOUND, "tail", blt_world_play_on(world, red, 0, &layer, &error));
    BltSkeleton* giant = NULL;
    BltClip* other = NULL;
    OK(blt_skeleton_scaled(skeleton, 2, &giant, NULL));
    OK(blt_clip_for_skeleton(jab, giant, &other, NULL));
    layer = blt_clip_layer(other);
    REFUSED(MISMATCH, "skeleton", blt_world_play_on(world, red, 0, &layer, &error));
    blt_clip_destroy(other);
    blt_skeleton_destroy(giant);
}

static void bones(void) {
    BltBoneLayout layout = blt_default_bone_layout();
    REFUSED(NULL, "`bones`", blt_world_set_bones(world, red, NULL, 1, 40, NULL, &error));
    REFUSED(OUT_OF_RANGE, "must be 1", blt_world_set_bones(world, red, NULL, 0, 40, NULL, &error));
    REFUSED(OUT_OF_RANGE, "bones", blt_world_set_bones(world, red, pose, (size_t)-1, 40, NULL, &error));
    REFUSED(OUT_OF_RANGE, "bones", blt_world_set_bones(world, red, pose, 2, (size_t)-40, NULL, &error));
    REFUSED(OUT_OF_RANGE, "ends at byte 40", blt_world_set_bones(world, red, pose, 1, 39, NULL, &error));
    REFUSED(INVALID, "bone 0", blt_world_set_bones(world, red, (float[10]){NAN}, 1, 40, NULL, &error));
    layout.format = BLT_BONES_MATRICES;
    REFUSED(OUT_OF_RANGE, "matrix", blt_world_set_bones(world, red, pose, 1, 40, &layout, &error));
    layout.format = BLT_BONES_POSES, layout.places = &(uint32_t){1}, layout.place_count = 1;
    REFUSED(OUT_OF_RANGE, "places[0]", blt_world_set_bones(world, red, pose, 1, 40, &layout, &error));
}

static void probes_and_projectiles(void) {
    const BltVec3 far = {9, 0, 0};
    size_t count = 0;
    BltProbe probe = blt_overlap_probe(NULL, at(0, 0, 0));
    REFUSED(NULL, "`shape`", blt_world_probe(world, &probe, NULL, 0, &count, &error));
    probe.kind = 3;
    REFUSED(BAD_ENUM, "BltProbeKind", blt_world_probe(world, &probe, NULL, 0, &count, &error));
    BltProjectile shot = blt_shot_projectile(ball, at(0, 0, 0), far);
    shot.collider = blt_default_collider();
    REFUSED(NOT_A_WEAPON, "fly", blt_world_launch(world, &shot, NULL, &error));
    shot = blt_thrown_projectile(fist, far), shot.rules.size = 0;
    REFUSED(STRUCT_SIZE, "BltSwing", blt_world_launch(world, &shot, NULL, &error));
    REFUSED(NOT_FOUND, "tail", blt_world_equip(world, red, "tail", NULL, NULL, 0, NULL, &error));
    REFUSED(NOT_FINITE, "finite", blt_world_set_timer(world, red, 1, NAN, &error));
}

static void following(void) {
    BltFollower* follower = NULL;
    const BltLayer layer = blt_clip_layer(jab);
    BltReport reports[] = {blt_report(1, &layer, 0.1), blt_report(1, NULL, 0.1)};
    REFUSED(NULL, "`follower`", blt_follower_report(follower, world, 0.1, reports, 1, NULL, &error));
    OK(blt_follower_create(red, &follower, NULL));
    REFUSED(NULL, "reports[1]", blt_follower_report(follower, world, 0.1, reports, 2, NULL, &error));
    reports[1].layer = &layer;
    REFUSED(INVALID, "report 1", blt_follower_report(follower, world, 0.1, reports, 2, NULL, &error));
    REFUSED(OUT_OF_RANGE, "end", blt_follower_report(follower, world, -1, reports, 1, NULL, &error));
    blt_follower_destroy(follower);
}

static void inside_a_step(void) {
    BltEvent event = blt_default_event();
    BltEvent unsized = {0};
    REFUSED(STRUCT_SIZE, "BltEvent", blt_world_next_event(world, 1, &unsized, &error));
    OK(blt_world_next_event(world, 1, &event, NULL));
    EXPECT(event.kind == BLT_EVENT_SWING_STARTED);
    REFUSED(INVALID, "rejected", blt_world_reject(world, &error));
    REFUSED(STEP_UNDER_WAY, "under way", blt_world_set_bones(world, red, pose, 1, 40, NULL, &error));
    REFUSED(STEP_UNDER_WAY, "under way", blt_world_next_event(world, 2, &event, &error));
    OK(blt_world_next_event(world, 1, &event, NULL));
    EXPECT(event.kind == BLT_EVENT_HIT);
    OK(blt_world_reject(world, NULL));
    OK(blt_world_step_to(world, 1, NULL, NULL));
    BltExplanation why = blt_default_explanation();
    OK(blt_world_explain(world, event.swing, dummy, &why, NULL));
    EXPECT(why.verdict == BLT_VERDICT_REJECTED);
}

int main(void) {
    BltWorldSettings settings = blt_default_world_settings();
    BltBone arm = blt_default_bone();
    BltCollider collider = blt_default_collider();
    const BltChannel channel = reach();
    const BltPose away = at(1, 0, 0);
    settings.record = 5, arm.name = "arm";
    OK(blt_world_create(&settings, &world, NULL));
    OK(blt_skeleton_create(&arm, 1, &skeleton, NULL));
    OK(blt_clip_create(skeleton, 1, &channel, 1, &(BltWindow){"fist", 0, 1}, 1, &jab, NULL));
    OK(blt_shape_sphere((BltVec3){0, 0, 0}, 0.1, &ball, NULL));
    OK(blt_world_add(world, ball, &collider, &dummy, NULL));
    OK(blt_world_set_pose(world, dummy, &away, NULL));
    const BltBody body = blt_skeleton_body(skeleton, 1);
    const BltLayer layer = blt_clip_layer(jab);
    collider.role = BLT_ROLE_WEAPON, collider.name = "fist";
    OK(blt_world_spawn(world, &body, &red, NULL));
    OK(blt_world_attach(world, red, "arm", ball, &collider, &fist, NULL));
    OK(blt_world_play_on(world, red, 0, &layer, NULL));

    static uint8_t before[4096];
    static uint8_t after[4096];
    size_t count = 0;
    OK(blt_world_to_bytes(world, before, sizeof before, &count, NULL));
    assets();
    bodies_and_layers();
    bones();
    probes_and_projectiles();
    following();
    OK(blt_world_copy_from(world, world, NULL));
    OK(blt_world_to_bytes(world, after, sizeof after, &count, NULL));
    EXPECT(memcmp(before, after, sizeof after) == 0);
    inside_a_step();

    blt_clip_destroy(jab);
    blt_skeleton_destroy(skeleton);
    blt_shape_destroy(ball);
    blt_world_destroy(world);
    return 0;
}
