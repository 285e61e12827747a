// The calls of examples/bout.rs, through the C++ wrapper.
#include <bladetrace.hpp>

#include "../c/show.h"

namespace {
using namespace blt;

void must(const Result<>& result) { expect_at(result ? 1 : 0, result.message(), __FILE__, __LINE__); }

template <class T> T must(Result<T> result) {
    must(static_cast<const Result<>&>(result));
    return *std::move(result);
}

template <class T> void print(const T& value) { SHOW(value); }
void print(const BltEvent& event) { SHOW_EVENT(event); }

template <class T, class List> void print_all(List list) {
    std::vector<T> items(must(list(Span<T>())));
    must(list(items));
    for (const T& item : items) {
        print(item);
    }
}

Baked character() {
    const BltBone bones[] = {bone("hips", -1, at(0, 1, 0)), bone("tail", 0, at(0, 0, 0)),
                             bone("arm", 0, at(0, 0.4, 0), BLT_SCALE_PER_AXIS)};
    const std::uint32_t kept[] = {2};
    const Skeleton whole = must(Skeleton::create(bones));
    const Skeleton skeleton = must(whole.pruned(kept)->scaled(1.25));
    const BltChannel turn[] = {channel(2, BLT_PROPERTY_ROTATION, times, turns)};
    const BltChannel walk[] = {channel(0, BLT_PROPERTY_TRANSLATION, times, steps, BLT_INTERPOLATION_STEP),
                               channel(0, BLT_PROPERTY_SCALE, times, sizes, BLT_INTERPOLATION_CUBIC)};
    const BltWindow swing[] = {{"axe", 0.1, 0.4}};
    const BltWindow guard[] = {{"shield", 0, 0.3}};
    const Clip cut = must(Clip::create(whole, 0.5, turn, swing)->for_skeleton(skeleton));
    const Clip moving = must(Clip::create(skeleton, 0.8, walk));
    const Clip parry = must(moving.without_root_motion("hips")->with_windows(guard));
    const Clip run = must(moving.without_root_motion("hips", {0, 1, 0}));
    BltWindow windows[1];
    EXPECT(*parry.windows(windows) == 1 && windows[0].end == 0.3 && *parry.duration() == 0.8 &&
           *skeleton.bone_count() == 2);

    const Shape haft = must(Shape::capsule({0, 0, 0.3}, {0, 0, 0.8}, 0.02));
    const Shape head = must(Shape::hull(edge, 0.01));
    const BltShape* parts[] = {haft.get(), head.get()};
    BltCollider axe = named_collider(BLT_ROLE_WEAPON, "axe");
    BltCollider shield = named_collider(BLT_ROLE_BLOCKER, "shield");
    axe.stopped_by = BLT_STOPPED_BY_OWNED_BLOCKERS, shield.priority = -2;
    shield.dormant = 1, shield.group = 3, shield.margin = 0.02;
    BltSwing forgiving = blt_swing_lasting(0);
    forgiving.margin = 0.01, forgiving.min_speed = 2, forgiving.per_entry = 1;
    const Body body =
        Body(skeleton, 0).with("arm", must(Shape::compound(parts)), axe).with("arm", haft, shield);
    BltSwing rules = blt_swing_lasting(0);
    rules.max_hits = 3, rules.rehit = 0.7, rules.settle = 0.02,
    rules.through_blockers = rules.through_clashes = 1;
    const BltNamedClip clips[] = {
        {"cut", cut.get(), &rules}, {"run", run.get(), nullptr}, {"parry", parry.get(), &forgiving}};
    Baked baked = must(Baked::create(0.001, body, clips));
    show_hash(must(baked.to_bytes(bytes)));
    return baked;
}

void look_back(const World& world, const BltEvent& hit, BltBodyId red) {
    BltLiveSwing swings[4];
    EXPECT(must(world.swings(swings)) > 0);
    SHOW_SWING(swings[0]);
    print_all<std::uint64_t>([&](Span<std::uint64_t> all) { return world.spent_owners(swings[0].id, all); });
    print_all<BltColliderId>(
        [&](Span<BltColliderId> all) { return world.spent_colliders(swings[0].id, all); });
    const BltRecollection then = must(world.recall(hit.target.id, hit.time, hit.swing));
    print(then.pose);
    print(then.delay);
    print(must(world.closest_points(hit.swing, hit.target.id, hit.time)));
    print_all<BltSlotWeight>(
        [&](Span<BltSlotWeight> all) { return world.recall_layers(red, hit.time, all); });
}

void bout(const Baked& baked) {
    const Clip run = must(baked.animation("run"));
    const Clip parry = must(baked.animation("parry"));
    const Skeleton skeleton = must(baked.skeleton());
    print(must(skeleton.bone(must(skeleton.find("arm")))).pose);
    print(must(run.sample(1, 0.3)));

    BltWorldSettings settings = blt_default_world_settings();
    settings.history = 0.5, settings.record = 5;
    World world = must(World::create(settings));
    const Shape ball = must(Shape::sphere({}, 0.6));
    const Shape pea = must(Shape::sphere({}, 0.5));
    const BltBodyId red = must(
        world.spawn(baked.body(0).owner(1).equip({"axe"}).team(7).mix(BLT_MIX_NLERP).path(BLT_PATH_LINEAR)));
    const BltBodyId blue = must(world.spawn(
        Body(skeleton, 2).with("hips", ball, named_collider(BLT_ROLE_HURTBOX, "trunk")).at(at(0, 0, 1.5))));
    BltCollider skull = named_collider(BLT_ROLE_HURTBOX, "head");
    BltCollider shield = named_collider(BLT_ROLE_BLOCKER, "shield");
    skull.priority = 2, skull.present_state = shield.dormant = 1;
    const BltColliderId head = must(world.attach(blue, "arm", pea, skull));
    must(world.attach(blue, "arm", pea, shield));
    BltSwing rules = must(baked.rules("cut"));
    rules.view_frame = must(world.add(must(Shape::mesh(corners, triangles)), collider(BLT_ROLE_BLOCKER, 9)));

    const Layer cut = baked.layer("cut").rules(rules).user(5).mask("arm", 0.9).fade_in(0.1).speed(1.25);
    must(world.play_on(red, 0, Layer::blend({{run.get(), 0.3}, {parry.get(), 0.7}}).looped().windows(false)));
    must(world.play_on(red, 1, Layer(cut).at(0.05).looped()));
    must(world.play_on(red, 2, Layer::turn("hips", nod).weight(0.5)));
    must(world.play_on(red, 3, Layer::turning("arm", {{0, nod}, {1, shake}})));
    must(world.play_on(
        blue, 4,
        Layer(parry).additive().start(0.1).clip_start(0.2).fade_out(0.1).weights({{0, 1}, {1, 0.5}})));
    must(world.set_view_delay(red, 0.03));
    print_all<BltEvent>([&](Span<BltEvent> all) { return world.forecast(red, 1, cut, 1, all); });

    int hits = 0;
    const auto react = [&](const BltEvent& event) {
        print(event);
        switch (event.kind == BLT_EVENT_HIT ? ++hits : 0) {
            case 0:
                return;
            case 1:
                return must(world.reject());
            case 2:
                return must(world.hit_stop(event.weapon.id, 0.06));
            case 3:
                break;
            case 4:
                look_back(world, event, red);
                return must(world.set_body_enabled_at(blue, 2.3, false));
            default:
                return must(world.set_body_enabled(must(world.body_of(event.target.id)), false));
        }
        must(world.set_swing_delay(event.swing, 0.01));
        must(world.set_swing_end(event.swing, *world.time() + 0.01));
        BltCollider changed = must(world.collider(head));
        changed.user = 8;
        must(world.change(head, ball));
        must(world.change(head, changed));
        must(world.set_side(blue, 3, 4));
        must(world.set_rate(red, 0.9));
        must(world.set_layer_weight(red, 2, 0.8, 0.3));
        must(world.set_layer_turn(red, 2, shake, 0.2));
        must(world.set_layer_shares(red, 0, std::vector{0.6, 0.4}, 0.1));
        must(world.set_layer_speed(red, 1, 1.1));
        must(world.set_layer_time(red, 0, 0.4));
        must(world.set_enabled_at(head, 1.9, false));
    };
    for (int frame = 1; frame <= 40; ++frame) {
        const Arrays all = arrays_at(frame);
        const auto set = [&](const auto& bones) {
            must(world.set_bones(blue, std::data(bones), std::size(bones), layout_at(frame)));
        };
        must(world.set_root(red, at(0, 0, frame / 512.0)));
        switch (frame % 5) {
            case 0:
                must(world.set_bones(blue, &all.poses[0][0], 2, layout_at(frame), 10 * sizeof(float)));
                break;
            case 1:
                set(all.transforms);
                break;
            case 2:
                set(all.locals);
                break;
            case 3:
                set(all.matrices);
                break;
            default:
                set(all.rows);
        }
        must(world.step_reacting(frame / 16.0, react));
    }

    char name[5];
    EXPECT(*world.collider_name(head, name) == 5 && std::string(name) == "head");
    print(must(world.next_window(must(world.find_collider(red, "axe")))));
    const double numbers[] = {*world.rate(red), *world.layer_speed(red, 1), *world.layer_time(red, 0),
                              *world.tolerance()};
    print(numbers);
    print(must(world.bone_at(blue, 1, 2.45)));
    print_all<BltBodyId>([&](Span<BltBodyId> all) { return world.bodies(all); });
    print_all<BltColliderId>([&](Span<BltColliderId> all) { return world.colliders_of(blue, all); });
    show_hash(must(world.to_bytes(bytes)));

    const BltKey keys[] = {key(0, at(1, 2, 3))};
    const Track track = must(Track::bake(bake_settings(10, 0.001), 1, [](double) { return at(0, 0, 0); }));
    const BltColliderId arrow = must(world.add(pea, collider(BLT_ROLE_WEAPON)));
    BltPlayback playback = blt_default_playback();
    playback.speed = 0.5;
    must(world.play(arrow, track, playback));
    must(world.set_clip_time(arrow, 0.25));
    print(must(world.speed(arrow)));
    must(world.play_on(red, 1, Layer()));
    must(world.set_body_motion(red, must(Motion::create(keys, BLT_PATH_LINEAR))));
    must(world.clear_bone_poses(blue));
    must(world.teleport_body(blue, at(4, 5, 6)));
    must(world.shift_origin({1, 0.5, 0.25}));
    must(world.step(0.1));
    must(world.for_each_event([](const BltEvent& event) { print(event); }));
    show_hash(must(world.to_bytes(bytes)));
    must(world.despawn(blue));
    SharedAssets shared = must(SharedAssets::create());
    EXPECT(shared.add(skeleton) && shared.add(parry) && shared.add(baked) && shared.add(track) &&
           shared.add(pea));
    const std::size_t count = must(world.to_bytes_without(shared, bytes));
    show_hash(count);
    show_hash(must(World::from_bytes_with({bytes, count}, shared)->to_bytes(bytes)));
}

void print_step(World& world, double end) {
    must(world.step_to(end));
    must(world.for_each_event([](const BltEvent& event) { print(event); }));
}

void props(const Baked& baked) {
    const BltBone bones[] = {bone("post", -1, at(0, 0, 0)), bone("flag", 0, at(0, 1, 0))};
    const Skeleton bare = must(Skeleton::create({bones, 1})->with_socket("post", at(0, 0.1, 0)));
    const Skeleton grown = must(Skeleton::create(bones)->with_socket("post", at(0, 0.1, 0)));
    const BltChannel walk[] = {channel(0, BLT_PROPERTY_TRANSLATION, times, steps)};
    const Clip changes = must(Clip::of_changes(grown, 0.5, walk));
    const Clip drift =
        must(Clip::create(grown, 0.5, walk)->with_root_motion("post", {0, 1, 0})->with_notifies(notifies));
    BltWindow listed[2];
    EXPECT(*drift.notifies(listed) == 2 && std::string(listed[0].name) == "café" && listed[1].end == 0.4);
    NEAR(Clip::create(grown, 0.5, walk)->with_root_motion("post")->root_motion(0.5)->position.y, 0.05, 1e-6);
    print(must(drift.root_motion(0.3)));

    BltWorldSettings settings = blt_default_world_settings();
    BltCollider club = collider(BLT_ROLE_WEAPON);
    BltSwing swing = blt_swing_during(0.15, 0.35);
    BltSwing rules = blt_rules();
    settings.record = 5, club.margin = 0.1, club.group = 2, swing.user = 4, rules.user = 6,
    rules.view_delay = 0;
    World world = must(World::create(settings));
    const BltBodyId post = must(world.spawn(Body(bare, 3)));
    const Shape pea = must(Shape::sphere({}, 0.5));
    const BltAttachment parts[] = {{nullptr, pea.get(), &club}};
    Layer armed = Layer(drift).window(must(world.equip(post, "post", parts)), swing);
    EXPECT(world.equip(post, "post", Baked()).status() == BLT_ERROR_NULL);
    must(world.grow(post, grown));
    must(world.play_on(post, 0, armed));
    must(world.play_on(post, 0, armed.continues()));
    must(world.play_on(post, 1,
                       Layer(changes).in_graph(
                           {{BLT_NODE_BLEND, 0, 1}, {BLT_NODE_FILLED, 1, 0.5}, {BLT_NODE_SUM, 2, 0.25}})));
    must(world.play_on(post, 2, Layer(changes).additive_from_rest()));
    must(world.play_on(post, 3, Layer::turn("flag", nod).in_body_space()));
    const BltBodyId other = must(world.spawn(baked.body(4).at(at(9, 0, 0))));
    must(world.play_on(other, 0, baked.layer("parry").rules(rules)));
    must(world.play_on(other, 1, baked.layer("parry")));
    print(must(world.root_motion(post, 0.3)));
    print_step(world, 0.3);
    print(must(world.root(post)));
    print_all<BltName>([&](Span<BltName> all) { return world.open_notifies(post, all); });
    must(world.equip(post, "post"));
    show_hash(must(world.to_bytes(bytes)));
}

void probes(const World& world, BltBodyId red, BltBodyId blue) {
    const BltPose from = at(0, 1.2, 0);
    const BltVec3 to = {0, 1.2, 3};
    const BltVec3 behind = {0, 1.2, -1};
    const Shape ball = must(Shape::sphere({}, 0.2));
    const BltColliderId head = must(world.find_collider(blue, "head"));
    BltProbe all[] = {blt_ray_probe(from.position, to), blt_cast_probe(ball.get(), from, to),
                      blt_overlap_probe(ball.get(), from)};
    all[0].by = red, all[0].through_blockers = 1, all[0].view_delay = 0.1;
    all[1].owner = 1, all[1].team = 5, all[1].layers = 3, all[1].meets = 6, all[1].max_hits = 1;
    all[1].stopped_by = BLT_STOPPED_BY_NOTHING;
    all[2].line_from = &behind, all[2].view_frame = head, all[2].ignored = &head, all[2].ignored_count = 1;
    for (const BltProbe& probe : all) {
        BltTouch touches[4];
        const std::size_t count = must(world.probe(probe, touches));
        for (std::size_t i = 0; i < count; ++i) {
            SHOW_TOUCH(touches[i]);
        }
    }
    print(must(world.explain_probe(all[0], 0.5, head)).distance);
}

void follow(World& world, BltBodyId red, const Baked& squire) {
    Follower follower = must(Follower::create(red));
    EXPECT(*follower.body() == red);
    double time = 0;
    for (int frame = 1; frame <= 6; ++frame) {
        const double end = 1 + frame / 8.0;
        const double from = time;
        time += 1.25 * must(follower.seconds(world, end));
        Report reports[] = {{1, squire.layer("Run").looped(), 0.25},
                            {2, squire.layer("Chop").mask("spine"), time}};
        reports[0].speed(0).weight(0.75);
        reports[1]
            .from(from)
            .speed(1.25)
            .weights({{0, 0.9}, {0.1, 0.895}})
            .restarted(frame == 2)
            .leaving(frame > 3);
        const double numbers[] = {time, static_cast<double>(must(follower.report(world, end, reports)))};
        print(numbers);
        print_step(world, end);
    }
    must(follower.seconds(world, 2));
    print(must(follower.clone()->rewind(world)));
}

void squires(const Baked& squire, const Baked& axe) {
    BltWorldSettings settings = blt_default_world_settings();
    settings.history = 0.5, settings.record = 5;
    World world = must(World::create(settings));
    const BltBodyId red = must(world.spawn(squire.body(1).present_state()));
    const BltBodyId blue = must(world.spawn(squire.body(2).equip({"Shield"}).at(facing)));
    const BltColliderId held = must(world.equip(red, "socket.r", axe));
    must(world.play_on(red, 0, squire.layer("Slash")));
    must(world.play_on(blue, 0, squire.layer("Block").at(0.15)));
    EXPECT(world.set_timer(red, 7, 0.3) && world.set_timer(0, 8, 0.4) && world.set_timer(0, 9, 0.5) &&
           world.stop_timer(0, 9));
    World snapshot = must(world.clone());
    must(world.step_to(0.1));
    must(snapshot.copy_from(world));
    must(world.despawn(blue));
    must(world.step_to(1));
    must(world.copy_from(snapshot));
    print_step(world, 1);
    probes(world, red, blue);
    follow(world, red, squire);

    const Shape pea = must(Shape::sphere({}, 0.1));
    BltProjectile stone = blt_shot_projectile(pea.get(), at(0, 1.3, 4), {0, 0, -20});
    BltProjectile thrown = blt_thrown_projectile(held, {0, 0, -9});
    stone.collider.user = 11, stone.gravity.y = -9, stone.at = 1.8, stone.by = red;
    thrown.spin.x = 7, thrown.lifetime = 0.3, thrown.rules.max_hits = 0, thrown.rules.user = 12;
    print(must(world.launch(stone)));
    must(world.launch(thrown));
    print_step(world, 2.5);
    show_hash(must(world.to_bytes(bytes)));
    EXPECT(*world.colliders_of(must(world.spawn(squire.body(3).equip({})))) == 16);
}

Baked load(const char* path) { return must(Baked::from_bytes({bytes, read_file(path)})); }
}  // namespace

int main(int, char** argv) {
    const Baked baked = character();
    props(baked);
    bout(baked);
    squires(load(argv[1]), load(argv[2]));
}
