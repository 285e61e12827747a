// The fight of examples/reference.rs, as an Unreal programmer would write it: left-handed, Z up,
// in centimetres, with half-height capsules and a debug drawer of the game's own.
#include <array>
#include <bladetrace_interp.hpp>
#include <vector>

#include "../c/support.h"

namespace {

struct DebugDrawer {
    std::vector<blt::HalfHeightCapsule> capsules;

    void DrawDebugCapsule(BltVec3 center, double half_height, double radius, BltQuat rotation) {
        capsules.push_back({center, half_height, radius, rotation});
    }
};

// Each drawn capsule is the sword itself, level and pointing away from the knight.
void check_drawn(const std::vector<blt::HalfHeightCapsule>& capsules) {
    EXPECT(capsules.size() > 40);
    double yaw = -4;
    for (const auto& [center, half_height, radius, q] : capsules) {
        NEAR(half_height, 60, 0.1);
        NEAR(radius, 3, 0.1);
        NEAR(center.z, 120, 0.1);
        const double axis_x = 2 * (q.x * q.z + q.w * q.y);
        const double axis_y = 2 * (q.y * q.z - q.w * q.x);
        NEAR(std::abs(axis_x * center.x + axis_y * center.y), 80, 0.1);
        // From left to right, which is a rising yaw.
        EXPECT(std::atan2(center.y, center.x) > yaw - 0.001);
        yaw = std::atan2(center.y, center.x);
    }
}

}  // namespace

int main() {
    // A yaw of 90 degrees faces +Y, on the right, and a pitch of -90 lays the capsule's Z forward.
    const BltQuat right = *blt::rotator_to_quat({-90, 90, 0});
    NEAR(right.x, hand(1).rotation.x / 2, 1e-9);
    NEAR(right.y, hand(1).rotation.y / 2, 1e-9);
    NEAR(right.z, hand(1).rotation.z / 2, 1e-9);

    BltWorldSettings settings = blt_default_world_settings();
    settings.tolerance = 0.1;
    settings.history = 0.5;
    blt::World world = *blt::World::create(settings);
    const blt::Shape blade = *blt::Shape::half_height_capsule(3, 60);
    const auto sword = *world.add(blade, blt::collider(BLT_ROLE_WEAPON, 1, 10));
    const auto orc =
        *world.add(*blt::Shape::half_height_capsule(34, 88), blt::collider(BLT_ROLE_HURTBOX, 2, 20));
    EXPECT(world.add(*blt::Shape::box({0, 110, 100}, {10, 10, 100}), blt::collider(BLT_ROLE_BLOCKER)));
    const auto spike = *world.add(blade, blt::collider(BLT_ROLE_WEAPON, 3, 30));

    const auto rise = [](double time) { return blt::pose({140, 0, 2000 * time * time - 150}); };
    std::array windows{blt_swing_during(0.02, 0.28)};
    windows[0].user = 7;
    EXPECT(world.play(spike, *blt::Track::bake(blt::bake_settings(60, 0.1), 0.3, rise)));
    EXPECT(world.set_windows(spike, windows));
    EXPECT(world.set_pose(sword, hand(-1.5)) && world.set_pose(orc, blt::pose({150, 0, 88})));
    BltSwing swing = blt_swing_lasting(0.3);
    swing.view_delay = 0.04;
    swing.user = 5;
    EXPECT(world.swing(sword, swing));

    DebugDrawer drawer;
    for (int frame = 1; frame <= 6; ++frame) {
        const std::array poses{hand(0.5 * frame - 1.5), blt::pose({150 - 4.0 * frame, 0, 88})};
        EXPECT(world.set_poses(std::array{sword, orc}, poses) && world.step(0.05));
        EXPECT(world.for_each_event([](const BltEvent& event) { print_event(&event); }));
        EXPECT(world.draw(10, [&](const BltDrawing& drawing) {
            if (drawing.kind == BLT_DRAWING_SWEEP && drawing.collider == sword) {
                const auto capsule = blt::half_height_capsule(drawing);
                drawer.DrawDebugCapsule(capsule.center, capsule.half_height, capsule.radius,
                                        capsule.rotation);
            }
        }));
    }
    check_drawn(drawer.capsules);
}
