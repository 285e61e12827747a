// Bladetrace for C++17: ownership and results over bladetrace.h. MIT OR Apache-2.0.
//
// That header documents each call: World::set_pose is blt_world_set_pose, and so on. Objects move and
// do not copy; `get()` gives the C pointer. This wrapper uses no exceptions, RTTI or allocation.
#ifndef BLADETRACE_HPP
#define BLADETRACE_HPP

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>

#include "bladetrace.h"

namespace blt {

template <class T = void> class Result;

// Nothing in `detail` is part of the interface.
namespace detail {
struct Access;
}

// What came of a call: true if it worked.
template <> class [[nodiscard]] Result<void> {
public:
    explicit operator bool() const { return error_.status == BLT_OK; }
    [[nodiscard]] BltStatus status() const { return error_.status; }
    // Empty if it worked. It lives as long as this result.
    [[nodiscard]] const char* message() const { return *this ? "" : error_.message; }

protected:
    Result() { error_.status = BLT_OK; }

private:
    friend struct detail::Access;
    BltError error_;
};

// A result with a value, which `*` and `->` give. After a failure that is zero or empty, and using
// an empty object is an error, not a crash.
template <class T> class [[nodiscard]] Result : public Result<void> {
public:
    T& operator*() & { return value_; }
    const T& operator*() const& { return value_; }
    T operator*() && { return std::move(value_); }
    T* operator->() { return &value_; }
    const T* operator->() const { return &value_; }

private:
    friend struct detail::Access;
    Result() = default;
    T value_{};
};

// A view of an array, a std::vector or the like. For a TArray, pass {Array.GetData(), Array.Num()}.
template <class T> struct Span {
    Span() = default;
    template <class Count>
    Span(T* first, Count length) : data(first), size(static_cast<std::size_t>(length)) {}
    template <class Items, class = std::enable_if_t<
                               std::is_convertible_v<decltype(std::data(std::declval<Items&>())), T*>>>
    Span(Items&& items) : Span(std::data(items), std::size(items)) {}

    T* data = nullptr;
    std::size_t size = 0;
};

namespace detail {
// Owns one object of the library, or none. It moves, and does not copy.
template <class Raw, void (*destroy)(Raw*)> class Owner {
public:
    Owner() = default;
    Owner(const Owner&) = delete;
    Owner(Owner&& other) noexcept : raw_(std::exchange(other.raw_, nullptr)) {}
    Owner& operator=(const Owner&) = delete;
    Owner& operator=(Owner&& other) noexcept {
        destroy(std::exchange(raw_, std::exchange(other.raw_, nullptr)));
        return *this;
    }
    ~Owner() { destroy(raw_); }

    // Whether there is an object.
    explicit operator bool() const { return raw_ != nullptr; }
    // The object, for the functions and structs of bladetrace.h. It is still owned here.
    [[nodiscard]] Raw* get() { return raw_; }
    [[nodiscard]] const Raw* get() const { return raw_; }

private:
    friend struct Access;
    Raw* raw_ = nullptr;
};

struct Access {
    template <class T, class Function, class... Args> static Result<T> call(Function function, Args... args) {
        Result<T> result;
        if constexpr (std::is_void_v<T>) {
            result.error_.status = function(args..., &result.error_);
        } else {
            result.error_.status = function(args..., output(result.value_, 0), &result.error_);
        }
        return result;
    }

    template <class T> static auto output(T& object, int) -> decltype(&object.raw_) { return &object.raw_; }
    template <class T> static auto output(T& sized, int) -> decltype(sized.size = 0, &sized) {
        sized.size = sizeof sized;
        return &sized;
    }
    template <class T> static T* output(T& plain, long) { return &plain; }
};

// Calls a function of bladetrace.h with all its arguments but the output, if any, and the error.
template <class T = void, class Function, class... Args> Result<T> call(Function function, Args... args) {
    return Access::call<T>(function, args...);
}

template <class T> T* sized(Span<T> outputs) {
    if (outputs.data != nullptr && outputs.size > 0) {
        outputs.data->size = sizeof(T);
    }
    return outputs.data;
}

inline BltStatus unequal_lengths(BltError* error) {
    *error = {BLT_ERROR_OUT_OF_RANGE, "the two arrays differ in length"};
    return error->status;
}
}  // namespace detail

// The identity.
inline constexpr BltQuat no_rotation{0, 0, 0, 1};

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

// A sphere, a capsule, a box or a mesh.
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

// What `bladetrace bake` writes.
class Baked : public detail::Owner<BltBaked, blt_baked_destroy> {
public:
    static Result<Baked> from_bytes(Span<const std::uint8_t> bytes) {
        return detail::call<Baked>(blt_baked_from_bytes, bytes.data, bytes.size);
    }
    Result<BltBakedInfo> info() const { return detail::call<BltBakedInfo>(blt_baked_info, get()); }
    Result<BltBakedCollider> collider(std::size_t index) const {
        return detail::call<BltBakedCollider>(blt_baked_collider, get(), index);
    }
    Result<Shape> shape(std::size_t index) const {
        return detail::call<Shape>(blt_baked_shape, get(), index);
    }
    Result<BltBakedClip> clip(std::size_t index) const {
        return detail::call<BltBakedClip>(blt_baked_clip, get(), index);
    }
    Result<std::size_t> find_clip(const char* name) const {
        return detail::call<std::size_t>(blt_baked_find_clip, get(), name);
    }
    Result<std::size_t> find_collider(const char* name) const {
        return detail::call<std::size_t>(blt_baked_find_collider, get(), name);
    }
    Result<Track> track(std::size_t clip_index, std::size_t collider_index) const {
        return detail::call<Track>(blt_baked_track, get(), clip_index, collider_index);
    }
    // Gives the number of windows. With no buffer, it only counts them.
    Result<std::size_t> windows(std::size_t clip_index, std::size_t collider_index,
                                Span<BltSwing> buffer = {}) const {
        return detail::call<std::size_t>(blt_baked_windows, get(), clip_index, collider_index,
                                         detail::sized(buffer), buffer.size);
    }
};

// Colliders and swings, stepped once a frame.
class World : public detail::Owner<BltWorld, blt_world_destroy> {
public:
    static Result<World> create(const BltWorldSettings& settings = blt_default_world_settings()) {
        return detail::call<World>(blt_world_create, &settings);
    }
    Result<double> time() const { return detail::call<double>(blt_world_time, get()); }

    Result<BltColliderId> add(const Shape& shape, const BltCollider& settings) {
        return detail::call<BltColliderId>(blt_world_add, get(), shape.get(), &settings);
    }
    Result<> remove(BltColliderId id) { return detail::call(blt_world_remove, get(), id); }
    Result<> set_enabled(BltColliderId id, bool enabled) {
        return detail::call(blt_world_set_enabled, get(), id, static_cast<BltBool>(enabled));
    }
    // Gives the number of colliders. With no buffer, it only counts them.
    Result<std::size_t> colliders(Span<BltColliderId> buffer = {}) const {
        return detail::call<std::size_t>(blt_world_colliders, get(), buffer.data, buffer.size);
    }

    Result<> set_pose(BltColliderId id, const BltPose& to) {
        return detail::call(blt_world_set_pose, get(), id, &to);
    }
    Result<> set_poses(Span<const BltColliderId> ids, Span<const BltPose> poses) {
        return ids.size == poses.size
                   ? detail::call(blt_world_set_poses, get(), ids.data, poses.data, ids.size)
                   : detail::call(detail::unequal_lengths);
    }
    Result<> teleport(BltColliderId id, const BltPose& to) {
        return detail::call(blt_world_teleport, get(), id, &to);
    }
    Result<> set_motion(BltColliderId id, const Motion& motion) {
        return detail::call(blt_world_set_motion, get(), id, motion.get());
    }
    Result<BltPose> pose_at(BltColliderId id, double when) const {
        return detail::call<BltPose>(blt_world_pose_at, get(), id, when);
    }

    Result<> play(BltColliderId id, const Track& track,
                  const BltPlayback& playback = blt_default_playback()) {
        return detail::call(blt_world_play, get(), id, track.get(), &playback);
    }
    Result<> set_windows(BltColliderId id, Span<const BltSwing> windows) {
        return detail::call(blt_world_set_windows, get(), id, windows.data, windows.size);
    }
    Result<> set_speed(BltColliderId id, double speed) {
        return detail::call(blt_world_set_speed, get(), id, speed);
    }
    Result<> stop_playing(BltColliderId id) { return detail::call(blt_world_stop_playing, get(), id); }
    Result<double> clip_time(BltColliderId id) const {
        return detail::call<double>(blt_world_clip_time, get(), id);
    }

    Result<BltSwingId> swing(BltColliderId weapon, const BltSwing& rules) {
        return detail::call<BltSwingId>(blt_world_swing, get(), weapon, &rules);
    }
    // The value, not the result, is whether it was still to end: `*world.cancel(id)`.
    Result<BltBool> cancel(BltSwingId id) { return detail::call<BltBool>(blt_world_cancel, get(), id); }

    // Both give the number of events.
    Result<std::size_t> step(double dt) { return detail::call<std::size_t>(blt_world_step, get(), dt); }
    Result<std::size_t> step_to(double when) {
        return detail::call<std::size_t>(blt_world_step_to, get(), when);
    }
    // Calls `handle(const BltEvent&)` for each event of the last step. It may change the world, as
    // by removing a victim, but must not step it or roll it back.
    template <class Handle> Result<> for_each_event(Handle handle) const {
        BltEvent event = blt_default_event();
        for (std::size_t index = 0;; ++index) {
            const auto total =
                detail::call<std::size_t>(blt_world_events, get(), index, &event, std::size_t{1});
            if (index >= *total) {
                return total;
            }
            handle(std::as_const(event));
        }
    }

    Result<World> clone() const { return detail::call<World>(blt_world_clone, get()); }
    Result<> copy_from(const World& source) { return detail::call(blt_world_copy_from, get(), source.get()); }
    // Gives the number of bytes. With no buffer, it only counts them.
    Result<std::size_t> to_bytes(Span<std::uint8_t> buffer = {}) const {
        return detail::call<std::size_t>(blt_world_to_bytes, get(), buffer.data, buffer.size);
    }
    static Result<World> from_bytes(Span<const std::uint8_t> bytes) {
        return detail::call<World>(blt_world_from_bytes, bytes.data, bytes.size);
    }

    // Calls `paint(const BltDrawing&)`, which must not throw.
    template <class Paint> Result<> draw(double spacing, Paint paint) const {
        const BltDraw callback = [](void* context, const BltDrawing* drawing) noexcept {
            (*static_cast<Paint*>(context))(*drawing);
        };
        return detail::call(blt_world_draw, get(), spacing, callback, std::addressof(paint));
    }
    Result<BltExplanation> explain(BltSwingId id, BltColliderId target) const {
        return detail::call<BltExplanation>(blt_world_explain, get(), id, target);
    }
    Result<> save_recording(const char* path) const {
        return detail::call(blt_world_save_recording, get(), path);
    }
};

// A capsule drawing as Unreal's DrawDebugCapsule takes it: along its own Z, the cap included.
struct HalfHeightCapsule {
    BltVec3 center;
    double half_height;
    double radius;
    BltQuat rotation;
};

// For a drawing whose outline is BLT_OUTLINE_CAPSULE.
inline HalfHeightCapsule half_height_capsule(const BltDrawing& drawing) {
    const BltVec3& a = drawing.points[0];
    const BltVec3& b = drawing.points[1];
    // A capsule is the same upside down, and the shortest turn from +Z is undefined at -Z.
    const double sign = b.z < a.z ? -1 : 1;
    const BltVec3 axis{sign * (b.x - a.x), sign * (b.y - a.y), sign * (b.z - a.z)};
    const double length = std::hypot(axis.x, axis.y, axis.z);
    const double norm = std::hypot(axis.x, axis.y, length + axis.z);
    return {{(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2},
            length / 2 + drawing.radius,
            drawing.radius,
            norm > 0 ? BltQuat{-axis.y / norm, axis.x / norm, 0, (length + axis.z) / norm} : no_rotation};
}

// A shape that goes from one pose at time 0 to another at time 1. It must outlive the sweep.
inline BltSweep sweep(const Shape& shape, const BltPose& from, const BltPose& to,
                      BltPath path = BLT_PATH_SCREW) {
    BltSweep result = blt_default_sweep();
    result.shape = shape.get();
    result.from = from;
    result.to = to;
    result.path = path;
    return result;
}
BltSweep sweep(Shape&&, const BltPose&, const BltPose&, BltPath = BLT_PATH_SCREW) = delete;

inline Result<BltOutcome> first_contact(const BltSweep& weapon, const BltSweep& target,
                                        const BltQuery& query = blt_default_query()) {
    return detail::call<BltOutcome>(blt_first_contact, &query, &weapon, &target);
}

// `outcomes` must be as long as `targets`.
inline Result<> first_contacts(const BltSweep& weapon, Span<const BltSweep> targets,
                               Span<BltOutcome> outcomes, const BltQuery& query = blt_default_query()) {
    return targets.size == outcomes.size ? detail::call(blt_first_contacts, &query, &weapon, targets.data,
                                                        targets.size, detail::sized(outcomes))
                                         : detail::call(detail::unequal_lengths);
}

}  // namespace blt

#endif  // BLADETRACE_HPP
