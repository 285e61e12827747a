// Shapes, motions and tracks. Include bladetrace.hpp for it. MIT OR Apache-2.0.
#ifndef BLADETRACE_SHAPES_HPP
#define BLADETRACE_SHAPES_HPP

#include <cstddef>
#include <cstdint>
#include <memory>

#include "bladetrace_result.hpp"

namespace blt {

// The identity.
inline constexpr BltQuat no_rotation{0, 0, 0, 1};

// A turn about an axis, with the same bits on every platform.
inline Result<BltQuat> quat_from_axis_angle(BltVec3 axis, double radians) {
    return detail::call<BltQuat>(blt_quat_from_axis_angle, axis, radians);
}

// A pose; by default unturned and unscaled.
constexpr BltPose pose(BltVec3 position, BltQuat rotation = no_rotation, BltVec3 scale = {1, 1, 1}) {
    return {position, rotation, scale};
}

// A collider on no team and all layers.
inline BltCollider collider(BltRole role, std::uint64_t owner = BLT_NO_OWNER, std::uint64_t user = 0) {
    BltCollider result = blt_default_collider();
    result.role = role;
    result.owner = owner;
    result.user = user;
    return result;
}

// A collider that windows and equipment can name. The name must outlive it.
inline BltCollider named_collider(BltRole role, const char* name) {
    BltCollider result = collider(role);
    result.name = name;
    return result;
}

// A key that is reached along the motion's path.
inline BltKey key(double time, const BltPose& at) {
    BltKey result = blt_default_key();
    result.time = time;
    result.pose = at;
    return result;
}

// Settings for a shape's reach and a world's tolerance, with no key times.
inline BltBakeSettings bake_settings(double reach, double tolerance) {
    BltBakeSettings result = blt_default_bake_settings();
    result.reach = reach;
    result.tolerance = tolerance;
    return result;
}

// A sphere, a capsule, a box, a hull, a compound or a mesh.
class Shape : public detail::Owner<BltShape, blt_shape_destroy> {
public:
    static Result<Shape> sphere(BltVec3 center, double radius) {
        return detail::call<Shape>(blt_shape_sphere, center, radius);
    }
    static Result<Shape> capsule(BltVec3 a, BltVec3 b, double radius) {
        return detail::call<Shape>(blt_shape_capsule, a, b, radius);
    }
    static Result<Shape> half_height_capsule(double radius, double half_height) {
        return detail::call<Shape>(blt_shape_half_height_capsule, radius, half_height);
    }
    static Result<Shape> box(BltVec3 center, BltVec3 half_extents, BltQuat rotation = no_rotation) {
        return detail::call<Shape>(blt_shape_box, center, half_extents, rotation);
    }
    static Result<Shape> mesh(Span<const BltVec3> vertices, Span<const std::uint32_t> indices) {
        return detail::call<Shape>(blt_shape_mesh, vertices.data, vertices.size, indices.data, indices.size);
    }
    static Result<Shape> hull(Span<const BltVec3> points, double radius = 0) {
        return detail::call<Shape>(blt_shape_hull, points.data, points.size, radius);
    }
    // Pass each shape's `get()`.
    static Result<Shape> compound(Span<const BltShape* const> shapes) {
        return detail::call<Shape>(blt_shape_compound, shapes.data, shapes.size);
    }
    Result<double> reach() const { return detail::call<double>(blt_shape_reach, get()); }
};

// Poses in time, joined by a path.
class Motion : public detail::Owner<BltMotion, blt_motion_destroy> {
public:
    static Result<Motion> create(Span<const BltKey> keys, BltPath path, BltVec3 up = {0, 0, 1}) {
        return detail::call<Motion>(blt_motion_create, keys.data, keys.size, path, up);
    }
    Result<BltPose> pose_at(double time) const {
        return detail::call<BltPose>(blt_motion_pose_at, get(), time);
    }
};

// A bone's real motion through a clip.
class Track : public detail::Owner<BltTrack, blt_track_destroy> {
public:
    // `sample(double time)` returns a BltPose, and must not throw.
    template <class Sample>
    static Result<Track> bake(const BltBakeSettings& settings, double duration, Sample sample) {
        const BltSampler sampler = [](void* context, double time, BltPose* out) noexcept -> BltBool {
            *out = (*static_cast<Sample*>(context))(time);
            return 1;
        };
        return detail::call<Track>(blt_track_bake, &settings, duration, sampler, std::addressof(sample));
    }
    static Result<Track> from_motion(const BltBakeSettings& settings, const Motion& motion) {
        return detail::call<Track>(blt_track_from_motion, &settings, motion.get());
    }
    static Result<Track> from_bytes(Span<const std::uint8_t> bytes) {
        return detail::call<Track>(blt_track_from_bytes, bytes.data, bytes.size);
    }
    // Gives the number of bytes. With no buffer, it only counts them.
    Result<std::size_t> to_bytes(Span<std::uint8_t> buffer = {}) const {
        return detail::call<std::size_t>(blt_track_to_bytes, get(), buffer.data, buffer.size);
    }
    Result<BltTrackInfo> info() const { return detail::call<BltTrackInfo>(blt_track_info, get()); }
    Result<BltPose> pose_at(double clip_time) const {
        return detail::call<BltPose>(blt_track_pose_at, get(), clip_time);
    }
};

}  // namespace blt

#endif  // BLADETRACE_SHAPES_HPP
