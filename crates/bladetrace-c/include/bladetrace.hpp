// Bladetrace for C++17: ownership and results over bladetrace.h, which documents each call.
// It uses neither exceptions nor RTTI, and never allocates. MIT OR Apache-2.0.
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

// What came of a call: true if it worked.
template <class T = void> class Result;

template <> class [[nodiscard]] Result<void> {
public:
    // Calls a function of bladetrace.h with all its arguments but the last.
    template <class Function, class... Args> explicit Result(Function function, Args... args) {
        call(function, args...);
    }

    explicit operator bool() const { return error_.status == BLT_OK; }
    [[nodiscard]] BltStatus status() const { return error_.status; }
    // Empty if it worked. It lives as long as this result.
    [[nodiscard]] const char* message() const { return *this ? "" : error_.message; }

protected:
    Result() = default;
    template <class Function, class... Args> void call(Function function, Args... args) {
        error_.status = function(args..., &error_);
    }

private:
    BltError error_;
};

// After a failure the value is zero or empty. Using an empty object is an error, not a crash.
template <class T> class [[nodiscard]] Result : public Result<void> {
public:
    // Calls a function of bladetrace.h with all its arguments but the last two.
    template <class Function, class... Args> explicit Result(Function function, Args... args) {
        call(function, args..., output(value_, 0));
    }

    T& operator*() & { return value_; }
    const T& operator*() const& { return value_; }
    T operator*() && { return std::move(value_); }
    T* operator->() { return &value_; }
    const T* operator->() const { return &value_; }

private:
    template <class U> static auto output(U& object, int) -> decltype(&object.raw_) { return &object.raw_; }
    template <class U> static auto output(U& sized, int) -> decltype(sized.size = 0, &sized) {
        sized.size = sizeof sized;
        return &sized;
    }
    template <class U> static U* output(U& plain, long) { return &plain; }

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

// Owns one object of the library, or none. It moves, and does not copy.
template <class Raw, void (*destroy)(Raw*)> class Owner {
public:
    Owner() = default;
    Owner(const Owner&) = delete;
    Owner(Owner&& other) noexcept : raw_(std::exchange(other.raw_, nullptr)) {}
    Owner& operator=(const Owner&) = delete;
    Owner& operator=(Owner&& other) noexcept {
        reset(std::exchange(other.raw_, nullptr));
        return *this;
    }
    ~Owner() { reset(); }

    explicit operator bool() const { return raw_ != nullptr; }
    [[nodiscard]] Raw* get() { return raw_; }
    [[nodiscard]] const Raw* get() const { return raw_; }
    void reset(Raw* raw = nullptr) { destroy(std::exchange(raw_, raw)); }

private:
    template <class> friend class Result;
    Raw* raw_ = nullptr;
};

inline constexpr BltQuat no_rotation{0, 0, 0, 1};

constexpr BltPose pose(BltVec3 position, BltQuat rotation = no_rotation, BltVec3 scale = {1, 1, 1}) {
    return {position, rotation, scale};
}

inline BltCollider collider(BltRole role, std::uint64_t owner = BLT_NO_OWNER, std::uint64_t user = 0) {
    BltCollider result = blt_default_collider();
    result.role = role;
    result.owner = owner;
    result.user = user;
    return result;
}

inline BltKey key(double time, const BltPose& at) {
    BltKey result = blt_default_key();
    result.time = time;
    result.pose = at;
    return result;
}

inline BltBake bake_for(double reach, double tolerance) {
    BltBake result = blt_default_bake();
    result.reach = reach;
    result.tolerance = tolerance;
    return result;
}

class Shape : public Owner<BltShape, blt_shape_destroy> {
public:
    static Result<Shape> sphere(BltVec3 center, double radius) {
        return Result<Shape>(blt_shape_sphere, center, radius);
    }
    static Result<Shape> capsule(BltVec3 a, BltVec3 b, double radius) {
        return Result<Shape>(blt_shape_capsule, a, b, radius);
    }
    static Result<Shape> half_height_capsule(double radius, double half_height) {
        return Result<Shape>(blt_shape_half_height_capsule, radius, half_height);
    }
    static Result<Shape> box(BltVec3 center, BltVec3 half_extents, BltQuat rotation = no_rotation) {
        return Result<Shape>(blt_shape_box, center, half_extents, rotation);
    }
    static Result<Shape> mesh(Span<const BltVec3> vertices, Span<const std::uint32_t> indices) {
        return Result<Shape>(blt_shape_mesh, vertices.data, vertices.size, indices.data, indices.size);
    }
    Result<double> reach() const { return Result<double>(blt_shape_reach, get()); }
};

class Motion : public Owner<BltMotion, blt_motion_destroy> {
public:
    static Result<Motion> create(Span<const BltKey> keys, BltPath path, BltVec3 up = {0, 0, 1}) {
        return Result<Motion>(blt_motion_create, keys.data, keys.size, path, up);
    }
    Result<BltPose> pose_at(double time) const { return Result<BltPose>(blt_motion_pose_at, get(), time); }
};

class Track : public Owner<BltTrack, blt_track_destroy> {
public:
    // `sample(double time)` returns a BltPose, and must not throw.
    template <class Sample>
    static Result<Track> bake(const BltBake& settings, double duration, Sample sample) {
        const BltSampler sampler = [](void* context, double time, BltPose* out) noexcept -> BltBool {
            *out = (*static_cast<Sample*>(context))(time);
            return 1;
        };
        return Result<Track>(blt_track_bake, &settings, duration, sampler, std::addressof(sample));
    }
    static Result<Track> from_motion(const BltBake& settings, const Motion& motion) {
        return Result<Track>(blt_track_from_motion, &settings, motion.get());
    }
    static Result<Track> load(Span<const std::uint8_t> bytes) {
        return Result<Track>(blt_track_load, bytes.data, bytes.size);
    }
    // Gives the number of bytes. With no buffer, it only counts them.
    Result<std::size_t> save(Span<std::uint8_t> buffer = {}) const {
        return Result<std::size_t>(blt_track_save, get(), buffer.data, buffer.size);
    }
    Result<BltTrackInfo> info() const { return Result<BltTrackInfo>(blt_track_info, get()); }
    Result<BltPose> pose_at(double clip_time) const {
        return Result<BltPose>(blt_track_pose_at, get(), clip_time);
    }
};

namespace detail {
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

class Baked : public Owner<BltBaked, blt_baked_destroy> {
public:
    static Result<Baked> load(Span<const std::uint8_t> bytes) {
        return Result<Baked>(blt_baked_load, bytes.data, bytes.size);
    }
    Result<BltBakedInfo> info() const { return Result<BltBakedInfo>(blt_baked_info, get()); }
    Result<BltBakedCollider> collider(std::size_t index) const {
        return Result<BltBakedCollider>(blt_baked_collider, get(), index);
    }
    Result<Shape> shape(std::size_t index) const { return Result<Shape>(blt_baked_shape, get(), index); }
    Result<BltBakedClip> clip(std::size_t index) const {
        return Result<BltBakedClip>(blt_baked_clip, get(), index);
    }
    Result<std::size_t> find_clip(const char* name) const {
        return Result<std::size_t>(blt_baked_find_clip, get(), name);
    }
    Result<Track> track(std::size_t clip_index, std::size_t collider_index) const {
        return Result<Track>(blt_baked_track, get(), clip_index, collider_index);
    }
    // Copies as many as fit, and gives how many there are.
    Result<std::size_t> windows(std::size_t clip_index, std::size_t collider_index,
                                Span<BltSwing> out = {}) const {
        return Result<std::size_t>(blt_baked_windows, get(), clip_index, collider_index, detail::sized(out),
                                   out.size);
    }
};

class World : public Owner<BltWorld, blt_world_destroy> {
public:
    static Result<World> create(const BltWorldSettings& settings = blt_default_world_settings()) {
        return Result<World>(blt_world_create, &settings);
    }
    Result<double> time() const { return Result<double>(blt_world_time, get()); }

    Result<BltColliderId> add(const Shape& shape, const BltCollider& settings) {
        return Result<BltColliderId>(blt_world_add, get(), shape.get(), &settings);
    }
    Result<> remove(BltColliderId id) { return Result<>(blt_world_remove, get(), id); }
    Result<> set_enabled(BltColliderId id, bool enabled) {
        return Result<>(blt_world_set_enabled, get(), id, static_cast<BltBool>(enabled));
    }
    Result<std::size_t> colliders(Span<BltColliderId> buffer = {}) const {
        return Result<std::size_t>(blt_world_colliders, get(), buffer.data, buffer.size);
    }

    Result<> set_pose(BltColliderId id, const BltPose& to) {
        return Result<>(blt_world_set_pose, get(), id, &to);
    }
    Result<> set_poses(Span<const BltColliderId> ids, Span<const BltPose> poses) {
        return ids.size == poses.size ? Result<>(blt_world_set_poses, get(), ids.data, poses.data, ids.size)
                                      : Result<>(detail::unequal_lengths);
    }
    Result<> teleport(BltColliderId id, const BltPose& to) {
        return Result<>(blt_world_teleport, get(), id, &to);
    }
    Result<> set_motion(BltColliderId id, const Motion& motion) {
        return Result<>(blt_world_set_motion, get(), id, motion.get());
    }
    Result<BltPose> pose_at(BltColliderId id, double when) const {
        return Result<BltPose>(blt_world_pose_at, get(), id, when);
    }

    Result<> play(BltColliderId id, const Track& track, const BltPlayback& playback = blt_default_playback(),
                  Span<const BltSwing> windows = {}) {
        return Result<>(blt_world_play, get(), id, track.get(), &playback, windows.data, windows.size);
    }
    Result<> set_speed(BltColliderId id, double speed) {
        return Result<>(blt_world_set_speed, get(), id, speed);
    }
    Result<> stop_playing(BltColliderId id) { return Result<>(blt_world_stop_playing, get(), id); }
    Result<double> clip_time(BltColliderId id) const {
        return Result<double>(blt_world_clip_time, get(), id);
    }

    Result<BltSwingId> swing(BltColliderId weapon, const BltSwing& rules) {
        return Result<BltSwingId>(blt_world_swing, get(), weapon, &rules);
    }
    Result<BltBool> cancel(BltSwingId id) { return Result<BltBool>(blt_world_cancel, get(), id); }

    // Both give the number of events.
    Result<std::size_t> step(double dt) { return Result<std::size_t>(blt_world_step, get(), dt); }
    Result<std::size_t> step_to(double when) { return Result<std::size_t>(blt_world_step_to, get(), when); }
    // Copies as many as fit, and gives how many the step had.
    Result<std::size_t> events(Span<BltEvent> out = {}, std::size_t first = 0) const {
        return Result<std::size_t>(blt_world_events, get(), first, detail::sized(out), out.size);
    }
    // Calls `handle(const BltEvent&)` for each event of the last step. It may change the world, as
    // by removing a victim, but must not step it or roll it back.
    template <class Handle> Result<> for_each_event(Handle handle) const {
        BltEvent event;
        for (std::size_t index = 0;; ++index) {
            const auto total = events({&event, 1}, index);
            if (index >= *total) {
                return total;
            }
            handle(std::as_const(event));
        }
    }

    Result<World> clone() const { return Result<World>(blt_world_clone, get()); }
    Result<> copy_from(const World& source) { return Result<>(blt_world_copy, get(), source.get()); }
    // Gives the number of bytes. With no buffer, it only counts them.
    Result<std::size_t> save(Span<std::uint8_t> buffer = {}) const {
        return Result<std::size_t>(blt_world_save, get(), buffer.data, buffer.size);
    }
    static Result<World> load(Span<const std::uint8_t> bytes) {
        return Result<World>(blt_world_load, bytes.data, bytes.size);
    }

    // Calls `paint(const BltDrawing&)`, which must not throw.
    template <class Paint> Result<> draw(double spacing, Paint paint) const {
        const BltDraw callback = [](void* context, const BltDrawing* drawing) noexcept {
            (*static_cast<Paint*>(context))(*drawing);
        };
        return Result<>(blt_world_draw, get(), spacing, callback, std::addressof(paint));
    }
    Result<BltExplanation> explain(BltSwingId id, BltColliderId target) const {
        return Result<BltExplanation>(blt_world_explain, get(), id, target);
    }
    Result<> save_recording(const char* path) const {
        return Result<>(blt_world_save_recording, get(), path);
    }
};

// A capsule drawing as Unreal's DrawDebugCapsule takes it: along its own Z, the cap included.
struct HalfHeightCapsule {
    BltVec3 center;
    double half_height;
    double radius;
    BltQuat rotation;
};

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

// The shape must outlive the sweep.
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
    return Result<BltOutcome>(blt_first_contact, &query, &weapon, &target);
}

inline Result<> first_contacts(const BltSweep& weapon, Span<const BltSweep> targets,
                               Span<BltOutcome> outcomes, const BltQuery& query = blt_default_query()) {
    return targets.size == outcomes.size ? Result<>(blt_first_contacts, &query, &weapon, targets.data,
                                                    targets.size, detail::sized(outcomes))
                                         : Result<>(detail::unequal_lengths);
}

}  // namespace blt

#endif  // BLADETRACE_HPP
