// The calls of examples/bout.rs, in C.
#include "show.h"

#define DO(name, ...) OK(blt_##name(__VA_ARGS__, NULL))
#define WORLD(name, ...) DO(world_##name, world, __VA_ARGS__)
// Shows what a function gives in its last output, or in its buffer.
#define ASK(Type, name, ...)           \
    do {                               \
        Type value;                    \
        DO(name, __VA_ARGS__, &value); \
        SHOW(value);                   \
    } while (0)
#define LIST(Type, name, ...)                              \
    do {                                                   \
        Type items[8];                                     \
        DO(name, __VA_ARGS__, items, 8, &count);           \
        for (size_t i = 0; i < count; ++i) SHOW(items[i]); \
    } while (0)
#define HASH(name, ...)                                     \
    do {                                                    \
        DO(name, __VA_ARGS__, bytes, sizeof bytes, &count); \
        show_hash(count);                                   \
    } while (0)

static BltWorld* world;
static BltBodyId red, blue;
static BltColliderId head;
static BltShape *ball, *pea;
static size_t count;

static BltCollider named(BltRole role, const char* name) {
    BltCollider collider = blt_default_collider();
    collider.role = role, collider.name = name;
    return collider;
}

static BltChannel keyed(uint32_t bone, BltProperty property, BltInterpolation way, const double* numbers,
                        size_t number_count) {
    BltChannel channel = blt_default_channel();
    channel.bone = bone, channel.property = property, channel.interpolation = way;
    channel.times = times, channel.time_count = 2, channel.numbers = numbers,
    channel.number_count = number_count;
    return channel;
}

static BltBool stand(void* context, double time, BltPose* pose) {
    (void)context, (void)time, *pose = at(0, 0, 0);
    return 1;
}

static BltBaked* character(void) {
    BltBone bones[] = {blt_default_bone(), blt_default_bone(), blt_default_bone()};
    bones[0].name = "hips", bones[1].name = "tail", bones[2].name = "arm";
    bones[0].rest = at(0, 1, 0), bones[2].rest = at(0, 0.4, 0);
    bones[1].parent = bones[2].parent = 0, bones[2].scale_inheritance = BLT_SCALE_PER_AXIS;
    BltSkeleton* skeletons[3];
    DO(skeleton_create, bones, 3, &skeletons[0]);
    DO(skeleton_pruned, skeletons[0], &(uint32_t){2}, 1, &skeletons[1]);
    DO(skeleton_scaled, skeletons[1], 1.25, &skeletons[2]);
    const BltChannel turn = keyed(2, BLT_PROPERTY_ROTATION, BLT_INTERPOLATION_LINEAR, turns, 8);
    const BltChannel walk[] = {keyed(0, BLT_PROPERTY_TRANSLATION, BLT_INTERPOLATION_STEP, steps, 6),
                               keyed(0, BLT_PROPERTY_SCALE, BLT_INTERPOLATION_CUBIC, sizes, 18)};
    BltClip* clips[6];
    DO(clip_create, skeletons[0], 0.5, &turn, 1, &(BltWindow){"axe", 0.1, 0.4}, 1, &clips[0]);
    DO(clip_for_skeleton, clips[0], skeletons[2], &clips[1]);
    DO(clip_create, skeletons[2], 0.8, walk, 2, NULL, 0, &clips[2]);
    DO(clip_without_root_motion, clips[2], "hips", &(BltVec3){0, 1, 0}, &clips[3]);
    DO(clip_without_root_motion, clips[2], "hips", NULL, &clips[4]);
    DO(clip_with_windows, clips[4], &(BltWindow){"shield", 0, 0.3}, 1, &clips[5]);

    BltShape* shapes[3];
    DO(shape_capsule, (BltVec3){0, 0, 0.3}, (BltVec3){0, 0, 0.8}, 0.02, &shapes[0]);
    DO(shape_hull, edge, 4, 0.01, &shapes[1]);
    DO(shape_compound, (const BltShape*[]){shapes[0], shapes[1]}, 2, &shapes[2]);
    BltCollider axe = named(BLT_ROLE_WEAPON, "axe");
    BltCollider shield = named(BLT_ROLE_BLOCKER, "shield");
    axe.stopped_by = BLT_STOPPED_BY_OWNED_BLOCKERS, shield.priority = -2;
    shield.dormant = 1, shield.group = 3, shield.margin = 0.02;
    BltSwing guard = blt_swing_lasting(0);
    guard.margin = 0.01, guard.min_speed = 2, guard.per_entry = 1;
    BltSwing rules = blt_swing_lasting(0);
    rules.max_hits = 3, rules.rehit = 0.7, rules.settle = 0.02,
    rules.through_blockers = rules.through_clashes = 1;
    const BltAttachment colliders[] = {{"arm", shapes[2], &axe}, {"arm", shapes[0], &shield}};
    const BltNamedClip moves[] = {
        {"cut", clips[1], &rules}, {"run", clips[3], NULL}, {"parry", clips[5], &guard}};
    BltBaked* baked;
    DO(baked_create, 0.001, skeletons[2], colliders, 2, moves, 3, &baked);
    HASH(baked_to_bytes, baked);
    for (int i = 0; i < 3; ++i) {
        blt_skeleton_destroy(skeletons[i]), blt_shape_destroy(shapes[i]), blt_clip_destroy(clips[i]),
            blt_clip_destroy(clips[i + 3]);
    }
    return baked;
}

static void look_back(const BltEvent* hit) {
    BltLiveSwing swings[4] = {blt_default_live_swing()};
    BltRecollection then = blt_default_recollection();
    WORLD(swings, swings, 4, &count);
    SHOW_SWING(swings[0]);
    LIST(uint64_t, world_spent_owners, world, swings[0].id);
    LIST(BltColliderId, world_spent_colliders, world, swings[0].id);
    WORLD(recall, hit->target.id, hit->time, hit->swing, &then);
    SHOW(then.pose), SHOW(then.delay);
    ASK(BltClosestPoints, world_closest_points, world, hit->swing, hit->target.id, hit->time);
    LIST(BltSlotWeight, world_recall_layers, world, red, hit->time);
}

static void change_in_place(const BltEvent* hit) {
    double now;
    BltCollider changed = blt_default_collider();
    WORLD(time, &now);
    WORLD(set_swing_delay, hit->swing, 0.01);
    WORLD(set_swing_end, hit->swing, now + 0.01);
    WORLD(collider, head, &changed);
    WORLD(change, head, ball, &changed);
    changed.user = 8;
    WORLD(change, head, NULL, &changed);
    WORLD(set_side, blue, 3, 4);
    WORLD(set_rate, red, 0.9);
    WORLD(set_layer_weight, red, 2, 0.8, 0.3);
    WORLD(set_layer_turn, red, 2, shake, 0.2);
    WORLD(set_layer_shares, red, 0, (double[]){0.6, 0.4}, 2, 0.1);
    WORLD(set_layer_speed, red, 1, 1.1);
    WORLD(set_layer_time, red, 0, 0.4);
    WORLD(set_enabled_at, head, 1.9, 0);
}

static void step_to(double end) {
    static int hits;
    for (BltEvent event = blt_default_event();;) {
        WORLD(next_event, end, &event);
        if (event.kind == BLT_EVENT_NONE) {
            return;
        }
        SHOW_EVENT(event);
        if (event.kind != BLT_EVENT_HIT) {
            continue;
        }
        if (++hits == 1) {
            DO(world_reject, world);
        }
        if (hits == 2) {
            WORLD(hit_stop, event.weapon.id, 0.06);
        }
        if (hits == 3) {
            change_in_place(&event);
        }
        if (hits == 4) {
            look_back(&event);
        }
        if (hits == 4) {
            WORLD(set_body_enabled_at, blue, 2.3, 0);
        }
        if (hits == 5) {
            WORLD(set_body_enabled, blue, 0);
        }
    }
}

static void fight(const BltBaked* baked, const BltSkeleton* skeleton, const BltClip* run,
                  const BltClip* parry) {
    BltCollider trunk = named(BLT_ROLE_HURTBOX, "trunk");
    BltCollider skull = named(BLT_ROLE_HURTBOX, "head");
    BltCollider shield = named(BLT_ROLE_BLOCKER, "shield");
    BltCollider fence = named(BLT_ROLE_BLOCKER, NULL);
    skull.priority = 2, skull.present_state = shield.dormant = 1, fence.owner = 9;
    BltBody one = blt_baked_body(baked, 1);
    BltBody two = blt_skeleton_body(skeleton, 2);
    const BltPose place = at(0, 0, 1.5);
    one.equipment = (const char*[]){"axe"}, one.equipment_count = 1;
    one.team = 7, one.mix = BLT_MIX_NLERP, one.path = BLT_PATH_LINEAR;
    two.colliders = &(BltAttachment){"hips", ball, &trunk}, two.collider_count = 1, two.at = &place;
    WORLD(spawn, &one, &red);
    WORLD(spawn, &two, &blue);
    WORLD(attach, blue, "arm", pea, &skull, &head);
    WORLD(attach, blue, "arm", pea, &shield, NULL);
    BltShape* mesh;
    BltSwing rules = blt_default_swing();
    DO(baked_rules, baked, "cut", &rules);
    DO(shape_mesh, corners, 4, triangles, 6, &mesh);
    WORLD(add, mesh, &fence, &rules.view_frame);
    blt_shape_destroy(mesh);

    BltLayer cut = blt_baked_layer(baked, "cut");
    rules.user = 5, cut.rules = &rules, cut.fade_in = 0.1, cut.speed = 1.25;
    cut.masks = &(BltMask){"arm", 0.9}, cut.mask_count = 1;
    BltLayer layers[] = {blt_blend_layer((BltShare[]){{run, 0.3}, {parry, 0.7}}, 2), cut,
                         blt_turn_layer("hips", nod), blt_turn_layer("arm", nod), blt_clip_layer(parry)};
    layers[0].looped = layers[1].looped = 1, layers[0].windows = 0, layers[1].at = 0.05,
    layers[2].weight = 0.5;
    layers[3].turn_keys = (BltTurnKey[]){{0, nod}, {1, shake}}, layers[3].turn_key_count = 2;
    layers[4].additive = 1, layers[4].start = layers[4].fade_out = 0.1, layers[4].clip_start = 0.2;
    layers[4].weight_keys = (BltWeightKey[]){{0, 1}, {1, 0.5}}, layers[4].weight_key_count = 2;
    for (uint32_t slot = 0; slot < 5; ++slot) {
        WORLD(play_on, slot < 4 ? red : blue, slot, &layers[slot]);
    }
    WORLD(set_view_delay, red, 0.03);
    BltEvent events[8] = {blt_default_event()};
    WORLD(forecast, red, 1, &cut, 1, events, 8, &count);
    for (size_t i = 0; i < count; ++i) {
        SHOW_EVENT(events[i]);
    }

    for (int frame = 1; frame <= 40; ++frame) {
        const Arrays all = arrays_at(frame);
        const void* arrays[] = {all.poses, all.transforms, all.locals, all.matrices, all.rows};
        const size_t strides[] = {40, 96, 28, 68, 48};
        const BltBoneLayout layout = layout_at(frame);
        const BltPose root = at(0, 0, frame / 512.0);
        WORLD(set_root, red, &root);
        WORLD(set_bones, blue, arrays[frame % 5], frame % 5 == 1 ? 3 : 2, strides[frame % 5], &layout);
        step_to(frame / 16.0);
    }
}

static void bout(BltBaked* baked) {
    BltClip* run;
    BltClip* parry;
    BltSkeleton* skeleton;
    BltBoneInfo arm = blt_default_bone_info();
    DO(baked_animation, baked, "run", &run);
    DO(baked_animation, baked, "parry", &parry);
    DO(baked_skeleton, baked, &skeleton);
    DO(skeleton_find, skeleton, "arm", &count);
    DO(skeleton_bone, skeleton, count, &arm);
    SHOW(arm.pose);
    ASK(BltPose, clip_sample, run, 1, 0.3);
    BltWorldSettings settings = blt_default_world_settings();
    settings.history = 0.5, settings.record = 5;
    DO(world_create, &settings, &world);
    DO(shape_sphere, (BltVec3){0, 0, 0}, 0.6, &ball);
    DO(shape_sphere, (BltVec3){0, 0, 0}, 0.5, &pea);
    fight(baked, skeleton, run, parry);

    BltColliderId axe;
    BltColliderId arrow;
    double numbers[4];
    WORLD(find_collider, red, "axe", &axe);
    ASK(BltTimes, world_next_window, world, axe);
    WORLD(rate, red, &numbers[0]);
    WORLD(layer_speed, red, 1, &numbers[1]);
    WORLD(layer_time, red, 0, &numbers[2]);
    WORLD(tolerance, &numbers[3]);
    SHOW(numbers);
    ASK(BltPose, world_bone_at, world, blue, 1, 2.45);
    LIST(BltBodyId, world_bodies, world);
    LIST(BltColliderId, world_colliders_of, world, blue);
    HASH(world_to_bytes, world);

    BltKey key = blt_default_key();
    BltBakeSettings bake = blt_default_bake_settings();
    BltPlayback playback = blt_default_playback();
    key.pose = at(1, 2, 3), bake.reach = 10, playback.speed = 0.5;
    BltMotion* motion;
    BltTrack* track;
    const BltCollider weapon = named(BLT_ROLE_WEAPON, NULL);
    const BltLayer empty = blt_default_layer();
    const BltPose away = at(4, 5, 6);
    DO(motion_create, &key, 1, BLT_PATH_LINEAR, weapon.up, &motion);
    DO(track_bake, &bake, 1, stand, NULL, &track);
    WORLD(add, pea, &weapon, &arrow);
    WORLD(play, arrow, track, &playback);
    WORLD(set_clip_time, arrow, 0.25);
    ASK(double, world_speed, world, arrow);
    WORLD(play_on, red, 1, &empty);
    WORLD(set_body_motion, red, motion);
    WORLD(clear_bone_poses, blue);
    WORLD(teleport_body, blue, &away);
    WORLD(shift_origin, (BltVec3){1, 0.5, 0.25});
    step_to(2.5 + 0.1);
    HASH(world_to_bytes, world);
    WORLD(despawn, blue);
    BltSharedAssets* shared;
    DO(shared_assets_create, &shared);
    DO(shared_assets_add_skeleton, shared, skeleton);
    DO(shared_assets_add_clip, shared, parry);
    DO(shared_assets_add_baked, shared, baked);
    DO(shared_assets_add_track, shared, track);
    DO(shared_assets_add_shape, shared, pea);
    HASH(world_to_bytes_without, world, shared);
    blt_world_destroy(world);
    DO(world_from_bytes_with, bytes, count, shared, &world);
    HASH(world_to_bytes, world);
    blt_world_destroy(world), blt_shared_assets_destroy(shared), blt_baked_destroy(baked);
    blt_skeleton_destroy(skeleton), blt_clip_destroy(run), blt_clip_destroy(parry);
    blt_motion_destroy(motion), blt_track_destroy(track), blt_shape_destroy(ball), blt_shape_destroy(pea);
}

static void show_step(double end) {
    WORLD(step_to, end, &count);
    for (size_t i = 0; i < count; ++i) {
        BltEvent event = blt_default_event();
        WORLD(events, i, &event, 1, &count);
        SHOW_EVENT(event);
    }
}

static void props(const BltBaked* baked) {
    BltBone bones[] = {blt_default_bone(), blt_default_bone()};
    bones[0].name = "post", bones[1].name = "flag", bones[1].parent = 0, bones[1].rest = at(0, 1, 0);
    const BltPose grip = at(0, 0.1, 0);
    BltSkeleton* skeletons[4];
    for (size_t i = 0; i < 2; ++i) {
        DO(skeleton_create, bones, i + 1, &skeletons[i + 2]);
        DO(skeleton_with_socket, skeletons[i + 2], "post", &grip, &skeletons[i]);
    }
    const BltChannel walk = keyed(0, BLT_PROPERTY_TRANSLATION, BLT_INTERPOLATION_LINEAR, steps, 6);
    BltClip* clips[4];
    DO(clip_of_changes, skeletons[1], 0.5, &walk, 1, &clips[0]);
    DO(clip_create, skeletons[1], 0.5, &walk, 1, NULL, 0, &clips[1]);
    DO(clip_with_root_motion, clips[1], "post", &(BltVec3){0, 1, 0}, &clips[2]);
    DO(clip_with_notifies, clips[2], notifies, 2, &clips[3]);
    ASK(BltPose, clip_root_motion, clips[3], 0.3);

    BltWorldSettings settings = blt_default_world_settings();
    BltBody body = blt_skeleton_body(skeletons[0], 3);
    BltCollider club = named(BLT_ROLE_WEAPON, NULL);
    BltSwing swing = blt_swing_during(0.15, 0.35);
    BltSwing rules = blt_rules();
    BltLayerWindow window = {0, &swing};
    settings.record = 5, club.margin = 0.1, club.group = 2, swing.user = 4, rules.user = 6,
    rules.view_delay = 0;
    DO(world_create, &settings, &world);
    DO(shape_sphere, (BltVec3){0, 0, 0}, 0.5, &pea);
    WORLD(spawn, &body, &red);
    WORLD(equip, red, "post", NULL, &(BltAttachment){NULL, pea, &club}, 1, &window.collider);
    WORLD(grow, red, skeletons[1]);
    BltLayer layers[] = {blt_clip_layer(clips[3]),        blt_clip_layer(clips[0]),
                         blt_clip_layer(clips[0]),        blt_turn_layer("flag", nod),
                         blt_baked_layer(baked, "parry"), blt_baked_layer(baked, "parry")};
    layers[0].own_windows = &window, layers[0].own_window_count = 1;
    WORLD(play_on, red, 0, &layers[0]);
    layers[1].nodes =
        (BltGraphNode[]){{BLT_NODE_BLEND, 0, 1}, {BLT_NODE_FILLED, 1, 0.5}, {BLT_NODE_SUM, 2, 0.25}};
    layers[1].node_count = 3, layers[4].rules = &rules;
    layers[0].continues = layers[2].additive = layers[2].from_rest = layers[3].in_body_space = 1;
    for (uint32_t slot = 0; slot < 4; ++slot) {
        WORLD(play_on, red, slot, &layers[slot]);
    }
    const BltPose away = at(9, 0, 0);
    body = blt_baked_body(baked, 4), body.at = &away;
    WORLD(spawn, &body, &blue);
    WORLD(play_on, blue, 0, &layers[4]);
    WORLD(play_on, blue, 1, &layers[5]);
    ASK(BltPose, world_root_motion, world, red, 0.3);
    show_step(0.3);
    ASK(BltPose, world_root, world, red);
    LIST(BltName, world_open_notifies, world, red);
    WORLD(equip, red, "post", NULL, NULL, 0, NULL);
    HASH(world_to_bytes, world);
    blt_world_destroy(world), blt_shape_destroy(pea);
    for (int i = 0; i < 4; ++i) {
        blt_skeleton_destroy(skeletons[i]), blt_clip_destroy(clips[i]);
    }
}

static void probes(void) {
    const BltPose from = at(0, 1.2, 0);
    const BltVec3 to = {0, 1.2, 3};
    DO(shape_sphere, (BltVec3){0, 0, 0}, 0.2, &ball);
    WORLD(find_collider, blue, "head", &head);
    BltProbe all[] = {blt_ray_probe(from.position, to), blt_cast_probe(ball, from, to),
                      blt_overlap_probe(ball, from)};
    all[0].by = red, all[0].through_blockers = 1, all[0].view_delay = 0.1;
    all[1].owner = 1, all[1].team = 5, all[1].layers = 3, all[1].meets = 6, all[1].max_hits = 1;
    all[1].stopped_by = BLT_STOPPED_BY_NOTHING;
    all[2].line_from = &(BltVec3){0, 1.2, -1}, all[2].view_frame = head;
    all[2].ignored = &head, all[2].ignored_count = 1;
    for (int i = 0; i < 3; ++i) {
        BltTouch touches[4] = {blt_default_touch()};
        WORLD(probe, &all[i], touches, 4, &count);
        for (size_t touch = 0; touch < count; ++touch) {
            SHOW_TOUCH(touches[touch]);
        }
    }
    BltExplanation why = blt_default_explanation();
    WORLD(explain_probe, &all[0], 0.5, head, &why);
    SHOW(why.distance);
    blt_shape_destroy(ball);
}

static void follow(const BltBaked* squire) {
    BltLayer run = blt_baked_layer(squire, "Run");
    BltLayer chop = blt_baked_layer(squire, "Chop");
    run.looped = 1, chop.masks = &(BltMask){"spine", 1}, chop.mask_count = 1;
    BltReport reports[] = {blt_report(1, &run, 0.25), blt_report(2, &chop, 0)};
    reports[0].speed = 0, reports[0].weight = 0.75, reports[1].speed = 1.25;
    reports[1].weight_keys = (BltWeightKey[]){{0, 0.9}, {0.1, 0.895}}, reports[1].weight_key_count = 2;
    BltFollower* follower;
    BltFollower* copy;
    double seconds;
    DO(follower_create, red, &follower);
    for (int frame = 1; frame <= 6; ++frame) {
        const double end = 1 + frame / 8.0;
        BltBool jumps;
        DO(follower_seconds, follower, world, end, &seconds);
        reports[1].from = reports[1].time, reports[1].time += 1.25 * seconds;
        reports[1].restarted = frame == 2, reports[1].leaving = frame > 3;
        DO(follower_report, follower, world, end, reports, 2, &jumps);
        const double numbers[] = {reports[1].time, jumps};
        SHOW(numbers);
        show_step(end);
    }
    DO(follower_seconds, follower, world, 2, &seconds);
    DO(follower_clone, follower, &copy);
    ASK(double, follower_rewind, copy, world);
    blt_follower_destroy(follower), blt_follower_destroy(copy);
}

static void squires(BltBaked* squire, BltBaked* axe) {
    BltWorldSettings settings = blt_default_world_settings();
    settings.history = 0.5, settings.record = 5;
    DO(world_create, &settings, &world);
    BltBody one = blt_baked_body(squire, 1);
    BltBody two = blt_baked_body(squire, 2);
    const BltLayer slash = blt_baked_layer(squire, "Slash");
    BltLayer block = blt_baked_layer(squire, "Block");
    one.present_state = 1, two.equipment = (const char*[]){"Shield"}, two.equipment_count = 1;
    two.at = &facing, block.at = 0.15;
    BltColliderId held;
    WORLD(spawn, &one, &red);
    WORLD(spawn, &two, &blue);
    WORLD(equip, red, "socket.r", axe, NULL, 0, &held);
    WORLD(play_on, red, 0, &slash);
    WORLD(play_on, blue, 0, &block);
    WORLD(set_timer, red, 7, 0.3);
    WORLD(set_timer, 0, 8, 0.4);
    WORLD(set_timer, 0, 9, 0.5);
    WORLD(stop_timer, 0, 9);
    BltWorld* snapshot;
    WORLD(clone, &snapshot);
    WORLD(step_to, 0.1, NULL);
    // NOLINTNEXTLINE(readability-suspicious-call-argument): the snapshot is what is written.
    DO(world_copy_from, snapshot, world);
    WORLD(despawn, blue);
    WORLD(step_to, 1, NULL);
    WORLD(copy_from, snapshot);
    show_step(1);
    probes();
    follow(squire);

    DO(shape_sphere, (BltVec3){0, 0, 0}, 0.1, &pea);
    BltProjectile stone = blt_shot_projectile(pea, at(0, 1.3, 4), (BltVec3){0, 0, -20});
    BltProjectile thrown = blt_thrown_projectile(held, (BltVec3){0, 0, -9});
    stone.collider.user = 11, stone.gravity.y = -9, stone.at = 1.8, stone.by = red;
    thrown.spin.x = 7, thrown.lifetime = 0.3, thrown.rules.max_hits = 0, thrown.rules.user = 12;
    ASK(BltColliderId, world_launch, world, &stone);
    WORLD(launch, &thrown, NULL);
    show_step(2.5);
    HASH(world_to_bytes, world);
    blt_world_destroy(snapshot), blt_world_destroy(world), blt_shape_destroy(pea);
    blt_baked_destroy(squire), blt_baked_destroy(axe);
}

static BltBaked* load(const char* path) {
    BltBaked* baked;
    DO(baked_from_bytes, bytes, read_file(path), &baked);
    return baked;
}

int main(int argc, char** argv) {
    EXPECT(argc == 3);
    BltBaked* baked = character();
    props(baked);
    bout(baked);
    squires(load(argv[1]), load(argv[2]));
    return 0;
}
