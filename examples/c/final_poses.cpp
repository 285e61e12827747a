// A fighter is made of an engine's own data. Its clip would pass over the target, but the engine's IK has
// lowered the arm, and the final poses say so. Then the world rolls back and plays the same frames again.
//     c++ -std=c++17 final_poses.cpp $(pkg-config --cflags --libs bladetrace) -o final_poses && ./final_poses
// → shape 1 of the axe hits at 0.2 s
// → shape 1 of the axe hits at 0.2 s
#include <bladetrace.hpp>
#include <cstdio>

using namespace blt;

struct EngineTransform {
    float rotation[4], position[3];
};

static void print_hit(const BltEvent& event) {
    if (event.kind != BLT_EVENT_HIT) return;
    std::printf("shape %d of the axe hits at %.1f s\n", event.weapon_shape, event.time);
}

int main() {
    const BltBone bones[] = {bone("hips", -1, pose({0, 1, 0})), bone("arm", 0, pose({0, 0.5, 0}))};
    const Skeleton skeleton = *Skeleton::create(bones);
    const double times[] = {0, 0.5};
    const double turns[] = {0, -0.6, 0, 0.8, 0, 0.6, 0, 0.8};
    const BltChannel channels[] = {channel(1, BLT_PROPERTY_ROTATION, times, turns)};
    const BltWindow windows[] = {{"axe", 0.1, 0.4}};
    const Clip cut = *Clip::create(skeleton, 0.5, channels, windows);

    const BltVec3 corners[] = {{0, 0, 0.8}, {0, 0, 1}, {0.2, 0.02, 0.7}, {0.2, -0.02, 1.1}};
    const Shape haft = *Shape::capsule({}, {0, 0, 1}, 0.02);
    const Shape head = *Shape::hull(corners);
    const BltShape* parts[] = {haft.get(), head.get()};
    const Body fighter =
        Body(skeleton, 1).with("arm", *Shape::compound(parts), named_collider(BLT_ROLE_WEAPON, "axe"));

    World world = *World::create();
    const BltBodyId red = *world.spawn(fighter);
    const Shape belly = *Shape::sphere({}, 0.1);
    const Body target =
        Body(skeleton, 2).with("hips", belly, collider(BLT_ROLE_HURTBOX)).at(pose({0, 0, 0.9}));
    if (!world.spawn(target)) return 1;
    if (!world.play_on(red, 0, Layer(cut))) return 1;

    BltBoneLayout layout = blt_default_bone_layout();
    layout.rotation_offset = offsetof(EngineTransform, rotation);
    layout.offset = offsetof(EngineTransform, position);
    layout.scale_offset = BLT_NONE;

    const World snapshot = *world.clone();
    for (int pass = 0; pass < 2; ++pass) {
        for (int frame = 0; frame <= 5; ++frame) {
            // In place of the engine's animation
            const BltQuat turn = cut.sample(1, 0.1 * frame)->rotation;
            const EngineTransform posed[] = {{{0, 0, 0, 1}, {0, 1, 0}},
                                             {{0, float(turn.y), 0, float(turn.w)}, {0, 1, 0}}};
            if (!world.set_bones(red, posed, 2, layout)) return 1;
            if (!world.step_reacting(0.1 * frame, print_hit)) return 1;
        }
        if (!world.copy_from(snapshot)) return 1;
    }
}
