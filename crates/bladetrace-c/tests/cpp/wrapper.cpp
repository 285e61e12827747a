// Every call of the C++ wrapper, and through it of the C interface, against answers that follow from the
// geometry.
#include <array>
#include <bladetrace_interp.hpp>
#include <fstream>
#include <string>
#include <vector>

#include "../c/support.h"

namespace {

using Bytes = std::vector<std::uint8_t>;

template <class Object> Bytes saved(const Object& object) {
    Bytes bytes(*object.to_bytes());
    EXPECT(object.to_bytes(bytes));
    return bytes;
}

std::vector<BltEvent> strikes(blt::World& world, double dt) {
    std::vector<BltEvent> found;
    EXPECT(world.step(dt) && world.for_each_event([&](const BltEvent& event) {
        if (event.target.id != 0) {
            found.push_back(event);
        }
    }));
    return found;
}

blt::Shape ball(double x) { return *blt::Shape::sphere({x, 0, 0}, 0.5); }

// Ten units along X in one second.
blt::Motion slide() {
    return *blt::Motion::create(std::array{blt::key(0, at(0, 0, 0)), blt::key(1, at(10, 0, 0))},
                                BLT_PATH_LINEAR);
}

// A ball that slides into a hurtbox at 0.2 s, a blocker at 0.5 s and another hurtbox at 0.8 s.
struct Lane {
    blt::World world;
    BltColliderId weapon, first, wall, second;
    BltSwingId swing = 0;

    explicit Lane(const BltCollider& first_settings = blt_default_collider()) {
        BltWorldSettings settings = blt_default_world_settings();
        settings.record = 5;
        world = *blt::World::create(settings);
        BltCollider mine = blt::collider(BLT_ROLE_WEAPON, 0);
        mine.team = 0;
        mine.meets = 1;
        mine.name = "épée";
        weapon = *world.add(ball(0), mine);
        first = *world.add(ball(3), first_settings);
        wall = *world.add(ball(6), blt::collider(BLT_ROLE_BLOCKER));
        second = *world.add(ball(9), blt_default_collider());
        EXPECT(world.set_motion(weapon, slide()));
    }

    BltVerdict verdict_on_first(const BltSwing& rules = blt_swing_lasting(1)) {
        swing = *world.swing(weapon, rules);
        EXPECT(world.step_to(1));
        return world.explain(swing, first)->verdict;
    }
};

void rules() {
    const auto count = [](auto change) {
        Lane lane;
        BltSwing swing = blt_swing_lasting(1);
        change(swing, lane);
        EXPECT(lane.world.swing(lane.weapon, swing));
        return strikes(lane.world, 1).size();
    };
    EXPECT(count([](BltSwing&, Lane&) {}) == 2);
    EXPECT(count([](BltSwing& swing, Lane&) { swing.through_blockers = 1; }) == 3);
    EXPECT(count([](BltSwing& swing, Lane&) { swing.max_hits = 1; }) == 1);
    EXPECT(count([](BltSwing& swing, Lane&) { swing.rehit = 0.15; }) == 3);
    EXPECT(count([](BltSwing& swing, Lane&) { swing.start = 0.45; }) == 1);
    EXPECT(count([](BltSwing&, Lane& lane) { EXPECT(lane.world.set_enabled(lane.first, false)); }) == 1);
    EXPECT(count([](BltSwing&, Lane& lane) { EXPECT(lane.world.remove(lane.first)); }) == 1);
    EXPECT(count([](BltSwing& swing, Lane& lane) {
               swing.through_blockers = 1;
               swing.line_from = lane.first;
           }) == 2);
    BltIgnored ignored{};
    for (const double until : {0.1, 0.45}) {
        EXPECT(count([&](BltSwing& swing, Lane& lane) {
                   ignored = {lane.first, until};
                   swing.ignored = &ignored;
                   swing.ignored_count = 1;
               }) == (until < 0.2 ? 2 : 1));
    }
    BltColliderId other = 0;
    EXPECT(count([&](BltSwing& swing, Lane& lane) {
               other = *lane.world.add(ball(9), blt::collider(BLT_ROLE_WEAPON));
               swing.parts = &other;
               swing.part_count = 1;
           }) == 3);
    for (const BltBool through : {0U, 1U}) {
        EXPECT(count([&](BltSwing& swing, Lane& lane) {
                   other =
                       *lane.world.add(*blt::Shape::sphere({1.2, 0, 0}, 0.1), blt::collider(BLT_ROLE_WEAPON));
                   EXPECT(lane.world.swing(other, blt_default_swing()));
                   swing.through_clashes = through;
               }) == 1 + 2 * through);
    }
}

void explanations() {
    BltCollider friendly = blt_default_collider();
    BltCollider elsewhere = friendly;
    friendly.team = 0;
    elsewhere.layers = 2;
    EXPECT(Lane().verdict_on_first() == BLT_VERDICT_STRUCK);
    EXPECT(Lane().verdict_on_first(blt_swing_lasting(0.1)) == BLT_VERDICT_MISSED);
    EXPECT(Lane(blt::collider(BLT_ROLE_HURTBOX, 0)).verdict_on_first() == BLT_VERDICT_SAME_OWNER);
    EXPECT(Lane(friendly).verdict_on_first() == BLT_VERDICT_SAME_TEAM);
    EXPECT(Lane(elsewhere).verdict_on_first() == BLT_VERDICT_LAYERS);

    BltSwing picky = blt_swing_lasting(1);
    picky.min_speed = 11;
    EXPECT(Lane().verdict_on_first(picky) == BLT_VERDICT_TOO_SLOW);

    Lane lane;
    BltSwing swing = blt_swing_lasting(1);
    const BltIgnored ignored{lane.first, INFINITY};
    swing.ignored = &ignored;
    swing.ignored_count = 1;
    EXPECT(lane.verdict_on_first(swing) == BLT_VERDICT_IGNORED);
    const BltExplanation late = *lane.world.explain(lane.swing, lane.second);
    EXPECT(late.verdict == BLT_VERDICT_SWING_OVER && late.reason == BLT_END_BLOCKED);
    NEAR(late.time, 0.8, 0.001);

    EXPECT(lane.world.save_recording("no/such/folder/fight.json").status() == BLT_ERROR_FILE);
    // The script that runs this has the program replay it, and looks for the weapon's name.
    EXPECT(lane.world.save_recording("fight.json"));
}

void rollback() {
    Lane lane;
    const BltSwingId swing = *lane.world.swing(lane.weapon, blt_swing_lasting(1));
    EXPECT(strikes(lane.world, 0.25).size() == 1);
    NEAR(lane.world.pose_at(lane.weapon, 0.1)->position.x, 1, 0.001);
    blt::World copy = *lane.world.clone();
    blt::World loaded = *blt::World::from_bytes(saved(lane.world));
    EXPECT(*lane.world.cancel(swing) == 1 && *lane.world.cancel(swing) == 0);
    EXPECT(strikes(lane.world, 1).empty() && lane.world.copy_from(copy) && *lane.world.time() == 0.25);
    // The first target is still on the hit list, so only the block is left.
    const double time = strikes(copy, 1).at(0).time;
    NEAR(time, 0.5, 0.001);
    EXPECT(strikes(lane.world, 1).at(0).time == time && strikes(loaded, 1).at(0).time == time);
    std::array<BltColliderId, 4> ids{};
    EXPECT(*loaded.colliders(ids) == 4 && ids[2] == lane.wall);
}

void tracks() {
    const blt::Track track =
        *blt::Track::from_bytes(saved(*blt::Track::from_motion(blt::bake_settings(0.5, 0.001), slide())));
    EXPECT(track.info()->duration == 1 && track.info()->reach == *ball(0).reach());
    NEAR(track.pose_at(0.3)->position.x, slide().pose_at(0.3)->position.x, 0.001);

    Lane lane;
    BltPlayback playback = blt_default_playback();
    playback.clip_start = 0.5;
    playback.speed = 2;
    playback.looped = 1;
    EXPECT(lane.world.teleport(lane.weapon, at(0, 5, 0)) && lane.world.play(lane.weapon, track, playback));
    EXPECT(lane.world.step(0.3) && lane.world.set_speed(lane.weapon, 1) && lane.world.step(0.1));
    NEAR(*lane.world.clip_time(lane.weapon), 0.2, 1e-9);
    EXPECT(lane.world.stop_playing(lane.weapon) && !lane.world.clip_time(lane.weapon));
}

void baked_file(const char* path) {
    std::ifstream file(path, std::ios::binary);
    const blt::Baked knight = *blt::Baked::from_bytes(Bytes(std::istreambuf_iterator<char>(file), {}));
    EXPECT(knight.info()->collider_count == 4 && knight.info()->clip_count == 2);
    EXPECT(std::string(knight.collider(1)->name) == "tête" &&
           std::string(knight.collider(0)->bone) == "hand.r");
    EXPECT(std::string(knight.clip(1)->name) == "Idle" && knight.clip(1)->duration == 0.5);
    EXPECT(knight.find_clip("chop").status() == BLT_ERROR_NOT_FOUND);
    EXPECT(*knight.find_collider("tête") == 1 && !knight.find_collider("Idle"));
    EXPECT(knight.shape(4).status() == BLT_ERROR_OUT_OF_RANGE && *knight.find_clip("Chop") == 0);

    blt::World world = *blt::World::create();
    EXPECT(world.add(*blt::Shape::sphere({0, 1.7, 0.7}, 0), blt_default_collider()));
    EXPECT(world.play_on(*world.spawn(knight.body(1)), 0, knight.layer("Chop")));
    NEAR(strikes(world, 0.5).at(0).time, 0.25 - 0.03 / 3.11, 0.001);
}

void queries() {
    const blt::Shape weapon = ball(0);
    const blt::Shape pole = *blt::Shape::capsule({4, -1, 0}, {4, 1, 0}, 0.5);
    const blt::Shape wall = *blt::Shape::mesh(std::array<BltVec3, 3>{{{7, -5, -5}, {7, 5, -5}, {7, 0, 5}}},
                                              std::array{0U, 1U, 2U});
    const BltPose still = blt_default_pose();
    const std::array targets{blt::sweep(pole, still, still), blt::sweep(wall, still, still),
                             blt::sweep(pole, at(0, 9, 0), at(0, 9, 0))};
    const blt::Motion motion = slide();
    const blt::Track track = *blt::Track::from_motion(blt::bake_settings(0.5, 0.001), motion);
    std::array ways{blt::sweep(weapon, still, at(10, 0, 0)), blt::sweep(weapon, still, still),
                    blt::sweep(weapon, still, still)};
    ways[1].motion = motion.get();
    ways[2].track = track.get();
    for (const BltSweep& way : ways) {
        std::array<BltOutcome, 3> outcomes{};
        EXPECT(blt::first_contacts(way, targets, outcomes) && outcomes[2].kind == BLT_OUTCOME_MISS);
        NEAR(outcomes[0].time, 0.3, 0.001);
        NEAR(outcomes[1].time, 0.65, 0.001);
        NEAR(outcomes[0].contact.closing_speed, 10, 0.1);
        EXPECT(blt::first_contact(way, targets[1])->time == outcomes[1].time);
    }
    BltQuery early = blt_default_query();
    early.end = 0.2;
    EXPECT(blt::first_contact(ways[0], targets[0], early)->kind == BLT_OUTCOME_MISS);
    EXPECT(blt::first_contacts(ways[0], targets, {}).status() == BLT_ERROR_OUT_OF_RANGE);
}

void interpolation() {
    float number = 0;
    EXPECT(blt::interp_to(number, 10, 0.1, 5) && number == 5);
    BltVec2 flat{0, 0};
    EXPECT(blt::interp_constant_to(flat, {10, 0}, 0.5, 4) && flat.x == 2);
    EXPECT(blt::quadratic_bezier(flat, {2, 2}, {2, 0}, 0.5) && flat.y == 1);
    BltRotator angles{0, 170, 0};
    EXPECT(blt::interp_to(angles, {0, -170, 0}, 0.1, 5) && angles.yaw == 180);
    BltVec3 aim{1, 0, 0};
    EXPECT(blt::interp_normal_rotation_to(aim, {0, 1, 0}, 0.5, 60));
    NEAR(aim.y, 0.5, 1e-12);
    BltLinearColor color{0, 0, 0, 0};
    EXPECT(blt::damp(color, {0, 0, 0, 8}, 1, 0.5) && color.a == 6);
    NEAR(*blt::half_life_from_speed(5, 60), 0.1328, 0.0001);
    BltQuat turn = blt::no_rotation;
    EXPECT(blt::lerp(turn, *blt::rotator_to_quat({0, 90, 0}), 0.5));
    NEAR(blt::rotator_from_quat(turn)->yaw, 45, 1e-9);
    NEAR(blt::quat_from_axis_angle({0, 0, 2}, 2.0943951023931953)->w, 0.5, 1e-9);
    EXPECT(!blt::quat_from_axis_angle({0, 0, 1}, NAN));
    std::array<double, 3> eased{};
    EXPECT(blt::ease_in(eased[0], 16, 0.25, 2) && blt::ease_out(eased[1], 16, 0.25, 2) &&
           blt::ease_in_out(eased[2], 16, 0.25, 2));
    EXPECT(eased[0] == 1 && eased[1] == 7 && eased[2] == 2);
    // From rest, 59.7% of the gap is left after one half-life, however that is cut.
    BltPose pose = at(1, 0, 0);
    blt::Velocity<BltPose> velocity{};
    EXPECT(blt::spring(pose, velocity, at(0, 0, 0), 0.3, 1) &&
           blt::spring(pose, velocity, at(0, 0, 0), 0.7, 1));
    NEAR(pose.position.x, 0.597, 0.001);
    std::array<BltPose, 3> steps{};
    EXPECT(*blt::bezier_steps(at(0, 0, 0), at(60, 0, 0), {0, 0, 1}, 30, steps) == 3);
    NEAR(steps[1].position.y, -15, 0.001);
}

void move_to() {
    Lane lane;
    blt::MoveTo gate = *blt::MoveTo::create(at(0, 0, 0));
    BltMove move = blt_default_move();
    move.position = {8, 0, 0};
    move.ease_in = 1;
    EXPECT(gate.start(move) && *gate.time_left() == 0.2 && gate.pose_after(0.1)->position.x == 2);
    EXPECT(gate.bake(blt::bake_settings(1, 0.001))->info()->duration == 0.2);
    EXPECT(lane.world.teleport(lane.weapon, at(0, 0, 0)) && gate.drive(lane.world, lane.weapon));
    EXPECT(lane.world.swing(lane.weapon, blt_default_swing()));
    NEAR(strikes(lane.world, 0.2).at(0).time, 0.1, 0.001);
    EXPECT(*gate.update(0.1) == 0);
    blt::MoveTo copy = *gate.clone();
    EXPECT(gate.go_back() && *gate.update(0.1) == 1 && gate.pose()->position.x == 0);
    EXPECT(copy.stop() && *copy.update(0.1) == 1 && copy.pose()->position.x == 2);
}

void ownership() {
    static_assert(!std::is_copy_constructible_v<blt::World> && std::is_nothrow_move_assignable_v<blt::World>);
    const auto refused = blt::Shape::sphere({0, 0, 0}, -1);
    EXPECT(!refused && !*refused && *refused.message() != '\0');
    blt::World world;
    EXPECT(world.step(1).status() == BLT_ERROR_NULL && !world.for_each_event([](const BltEvent&) {}));
    world = *blt::World::create();
    world = *blt::World::create();
    EXPECT(world.add(*refused, blt_default_collider()).status() == BLT_ERROR_NULL);
    EXPECT(world.set_poses(std::array<BltColliderId, 1>{}, {}).status() == BLT_ERROR_OUT_OF_RANGE);
}

}  // namespace

int main(int count, char** arguments) {
    EXPECT(count == 2);
    rules();
    explanations();
    rollback();
    tracks();
    baked_file(arguments[1]);
    queries();
    interpolation();
    move_to();
    ownership();
}
