// Bladetrace for C++17: ownership and results over bladetrace.h. MIT OR Apache-2.0.
//
// That header documents each call: World::set_pose is blt_world_set_pose, and so on. Objects move and
// do not copy; `get()` gives the C pointer. This wrapper uses no exceptions or RTTI, and only Body, Layer
// and Follower::report allocate.
#ifndef BLADETRACE_HPP
#define BLADETRACE_HPP

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "bladetrace.h"
#include "bladetrace_characters.hpp"

namespace blt {

// Bodies, colliders and swings, stepped once a frame. A method with a `buffer` gives the number of elements,
// and with no buffer only counts them.
class World : public detail::Owner<BltWorld, blt_world_destroy> {
public:
    static Result<World> create(const BltWorldSettings& settings = blt_default_world_settings()) {
        return detail::call<World>(blt_world_create, &settings);
    }
    Result<double> time() const { return detail::call<double>(blt_world_time, get()); }
    Result<double> tolerance() const { return detail::call<double>(blt_world_tolerance, get()); }
    Result<> shift_origin(BltVec3 origin) { return detail::call(blt_world_shift_origin, get(), origin); }

    Result<BltBodyId> spawn(const Body& body) {
        return body.lend(
            [this](const BltBody* raw) { return detail::call<BltBodyId>(blt_world_spawn, get(), raw); });
    }
    Result<BltColliderId> attach(BltBodyId body, const char* bone_name, const Shape& shape,
                                 const BltCollider& settings) {
        return detail::call<BltColliderId>(blt_world_attach, get(), body, bone_name, shape.get(), &settings);
    }
    Result<BltColliderId> equip(BltBodyId body, const char* socket, const Baked& item) {
        // C would take an empty file for none, so give the refusal that any use of it gets.
        return item ? detail::call<BltColliderId>(blt_world_equip, get(), body, socket, item.get(), nullptr,
                                                  0U)
                    : detail::call<BltColliderId>(detail::no_item);
    }
    // The parts' bones are not read. With none, the hand drops what it holds.
    Result<BltColliderId> equip(BltBodyId body, const char* socket, Span<const BltAttachment> parts = {}) {
        return detail::call<BltColliderId>(blt_world_equip, get(), body, socket, nullptr, parts.data,
                                           parts.size);
    }
    Result<> grow(BltBodyId body, const Skeleton& skeleton) {
        return detail::call(blt_world_grow, get(), body, skeleton.get());
    }
    Result<> despawn(BltBodyId body) { return detail::call(blt_world_despawn, get(), body); }
    Result<> set_root(BltBodyId body, const BltPose& to) {
        return detail::call(blt_world_set_root, get(), body, &to);
    }
    Result<BltPose> root(BltBodyId body) const { return detail::call<BltPose>(blt_world_root, get(), body); }
    Result<BltPose> root_motion(BltBodyId body, double seconds) const {
        return detail::call<BltPose>(blt_world_root_motion, get(), body, seconds);
    }
    Result<> teleport_body(BltBodyId body, const BltPose& to) {
        return detail::call(blt_world_teleport_body, get(), body, &to);
    }
    Result<> set_body_motion(BltBodyId body, const Motion& motion) {
        return detail::call(blt_world_set_body_motion, get(), body, motion.get());
    }
    Result<> set_body_enabled(BltBodyId body, bool enabled) {
        return detail::call(blt_world_set_body_enabled, get(), body, static_cast<BltBool>(enabled));
    }
    Result<> set_body_enabled_at(BltBodyId body, double when, bool enabled) {
        return detail::call(blt_world_set_body_enabled_at, get(), body, when, static_cast<BltBool>(enabled));
    }
    Result<> set_side(BltBodyId body, std::uint64_t owner, std::uint32_t team) {
        return detail::call(blt_world_set_side, get(), body, owner, team);
    }
    Result<> set_view_delay(BltBodyId body, double seconds) {
        return detail::call(blt_world_set_view_delay, get(), body, seconds);
    }
    Result<BltBodyId> body_of(BltColliderId id) const {
        return detail::call<BltBodyId>(blt_world_body_of, get(), id);
    }
    Result<BltColliderId> find_collider(BltBodyId body, const char* name) const {
        return detail::call<BltColliderId>(blt_world_find_collider, get(), body, name);
    }
    Result<std::size_t> bodies(Span<BltBodyId> buffer = {}) const {
        return detail::call<std::size_t>(blt_world_bodies, get(), buffer.data, buffer.size);
    }
    Result<std::size_t> colliders_of(BltBodyId body, Span<BltColliderId> buffer = {}) const {
        return detail::call<std::size_t>(blt_world_colliders_of, get(), body, buffer.data, buffer.size);
    }

    // From `count` bones of any type, such as FTransform or float[10]. For a flat array of numbers, give the
    // bytes from one bone to the next.
    template <class Element, class Count>
    Result<> set_bones(BltBodyId body, const Element* bones, Count count,
                       const BltBoneLayout& layout = blt_default_bone_layout(),
                       std::size_t stride = sizeof(Element)) {
        return detail::call(blt_world_set_bones, get(), body, bones, static_cast<std::size_t>(count), stride,
                            &layout);
    }
    Result<> clear_bone_poses(BltBodyId body) {
        return detail::call(blt_world_clear_bone_poses, get(), body);
    }
    Result<BltPose> bone_at(BltBodyId body, std::size_t bone_number, double when) const {
        return detail::call<BltPose>(blt_world_bone_at, get(), body, bone_number, when);
    }

    Result<> play_on(BltBodyId body, std::uint32_t slot, const Layer& layer) {
        const Layer::Lent lent = layer.lend();
        return detail::call(blt_world_play_on, get(), body, slot, &lent.raw);
    }
    Result<> set_rate(BltBodyId body, double factor) {
        return detail::call(blt_world_set_rate, get(), body, factor);
    }
    Result<double> rate(BltBodyId body) const { return detail::call<double>(blt_world_rate, get(), body); }
    Result<> set_layer_weight(BltBodyId body, std::uint32_t slot, double weight, double seconds) {
        return detail::call(blt_world_set_layer_weight, get(), body, slot, weight, seconds);
    }
    Result<> set_layer_turn(BltBodyId body, std::uint32_t slot, BltQuat rotation, double seconds) {
        return detail::call(blt_world_set_layer_turn, get(), body, slot, rotation, seconds);
    }
    Result<> set_layer_speed(BltBodyId body, std::uint32_t slot, double factor) {
        return detail::call(blt_world_set_layer_speed, get(), body, slot, factor);
    }
    Result<double> layer_speed(BltBodyId body, std::uint32_t slot) const {
        return detail::call<double>(blt_world_layer_speed, get(), body, slot);
    }
    Result<> set_layer_time(BltBodyId body, std::uint32_t slot, double when) {
        return detail::call(blt_world_set_layer_time, get(), body, slot, when);
    }
    Result<double> layer_time(BltBodyId body, std::uint32_t slot) const {
        return detail::call<double>(blt_world_layer_time, get(), body, slot);
    }
    Result<> set_layer_shares(BltBodyId body, std::uint32_t slot, Span<const double> amounts,
                              double seconds) {
        return detail::call(blt_world_set_layer_shares, get(), body, slot, amounts.data, amounts.size,
                            seconds);
    }
    Result<std::size_t> forecast(BltBodyId body, std::uint32_t slot, const Layer& layer, double seconds,
                                 Span<BltEvent> buffer = {}) const {
        const Layer::Lent lent = layer.lend();
        return detail::call<std::size_t>(blt_world_forecast, get(), body, slot, &lent.raw, seconds,
                                         detail::sized(buffer), buffer.size);
    }
    Result<std::size_t> open_notifies(BltBodyId body, Span<BltName> buffer = {}) const {
        return detail::call<std::size_t>(blt_world_open_notifies, get(), body, buffer.data, buffer.size);
    }
    // With a body of 0, on the world's clock.
    Result<> set_timer(BltBodyId body, std::uint64_t timer, double seconds) {
        return detail::call(blt_world_set_timer, get(), body, timer, seconds);
    }
    Result<> stop_timer(BltBodyId body, std::uint64_t timer) {
        return detail::call(blt_world_stop_timer, get(), body, timer);
    }

    Result<std::size_t> probe(const BltProbe& question, Span<BltTouch> buffer = {}) const {
        return detail::call<std::size_t>(blt_world_probe, get(), &question, detail::sized(buffer),
                                         buffer.size);
    }
    Result<BltColliderId> launch(const BltProjectile& projectile) {
        return detail::call<BltColliderId>(blt_world_launch, get(), &projectile);
    }

    Result<BltColliderId> add(const Shape& shape, const BltCollider& settings) {
        return detail::call<BltColliderId>(blt_world_add, get(), shape.get(), &settings);
    }
    Result<> remove(BltColliderId id) { return detail::call(blt_world_remove, get(), id); }
    Result<> set_enabled(BltColliderId id, bool enabled) {
        return detail::call(blt_world_set_enabled, get(), id, static_cast<BltBool>(enabled));
    }
    Result<std::size_t> colliders(Span<BltColliderId> buffer = {}) const {
        return detail::call<std::size_t>(blt_world_colliders, get(), buffer.data, buffer.size);
    }
    Result<BltCollider> collider(BltColliderId id) const {
        return detail::call<BltCollider>(blt_world_collider, get(), id);
    }
    Result<std::size_t> collider_name(BltColliderId id, Span<char> buffer = {}) const {
        return detail::call<std::size_t>(blt_world_collider_name, get(), id, buffer.data, buffer.size);
    }
    Result<> change(BltColliderId id, const Shape& shape) {
        // C would take an empty shape for no change, so give the refusal that any use of it gets.
        if (!shape) {
            return shape.reach();
        }
        return detail::call(blt_world_change, get(), id, shape.get(), nullptr);
    }
    Result<> change(BltColliderId id, const BltCollider& settings) {
        return detail::call(blt_world_change, get(), id, nullptr, &settings);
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
    Result<> set_clip_time(BltColliderId id, double when) {
        return detail::call(blt_world_set_clip_time, get(), id, when);
    }
    Result<double> speed(BltColliderId id) const { return detail::call<double>(blt_world_speed, get(), id); }

    Result<BltSwingId> swing(BltColliderId weapon, const BltSwing& rules) {
        return detail::call<BltSwingId>(blt_world_swing, get(), weapon, &rules);
    }
    // The value, not the result, is whether it was still to end: `*world.cancel(id)`.
    Result<BltBool> cancel(BltSwingId id) { return detail::call<BltBool>(blt_world_cancel, get(), id); }
    Result<> set_swing_end(BltSwingId id, double end) {
        return detail::call(blt_world_set_swing_end, get(), id, end);
    }
    Result<> set_swing_delay(BltSwingId id, double seconds) {
        return detail::call(blt_world_set_swing_delay, get(), id, seconds);
    }
    Result<std::size_t> swings(Span<BltLiveSwing> buffer = {}) const {
        return detail::call<std::size_t>(blt_world_swings, get(), detail::sized(buffer), buffer.size);
    }
    Result<std::size_t> spent_owners(BltSwingId id, Span<std::uint64_t> buffer = {}) const {
        return detail::call<std::size_t>(blt_world_spent_owners, get(), id, buffer.data, buffer.size);
    }
    Result<std::size_t> spent_colliders(BltSwingId id, Span<BltColliderId> buffer = {}) const {
        return detail::call<std::size_t>(blt_world_spent_colliders, get(), id, buffer.data, buffer.size);
    }
    Result<BltTimes> next_window(BltColliderId weapon) const {
        return detail::call<BltTimes>(blt_world_next_window, get(), weapon);
    }

    // The kind is BLT_EVENT_NONE once the step is over, and after a failure.
    Result<BltEvent> next_event(double end) {
        return detail::call<BltEvent>(blt_world_next_event, get(), end);
    }
    // Steps to a time, and calls `react(const BltEvent&)` at the instant of each event.
    template <class React> Result<> step_reacting(double end, React react) {
        while (true) {
            const auto event = next_event(end);
            if (event->kind == BLT_EVENT_NONE) {
                return event;
            }
            react(*event);
        }
    }
    Result<> reject() { return detail::call(blt_world_reject, get()); }
    Result<> hit_stop(BltColliderId id, double seconds) {
        return detail::call(blt_world_hit_stop, get(), id, seconds);
    }
    Result<> set_enabled_at(BltColliderId id, double when, bool enabled) {
        return detail::call(blt_world_set_enabled_at, get(), id, when, static_cast<BltBool>(enabled));
    }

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
    Result<std::size_t> to_bytes(Span<std::uint8_t> buffer = {}) const {
        return detail::call<std::size_t>(blt_world_to_bytes, get(), buffer.data, buffer.size);
    }
    static Result<World> from_bytes(Span<const std::uint8_t> bytes) {
        return detail::call<World>(blt_world_from_bytes, bytes.data, bytes.size);
    }
    Result<std::size_t> to_bytes_without(const SharedAssets& shared, Span<std::uint8_t> buffer = {}) const {
        return detail::call<std::size_t>(blt_world_to_bytes_without, get(), shared.get(), buffer.data,
                                         buffer.size);
    }
    static Result<World> from_bytes_with(Span<const std::uint8_t> bytes, const SharedAssets& shared) {
        return detail::call<World>(blt_world_from_bytes_with, bytes.data, bytes.size, shared.get());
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
    Result<BltExplanation> explain_probe(const BltProbe& question, double when, BltColliderId target) const {
        return detail::call<BltExplanation>(blt_world_explain_probe, get(), &question, when, target);
    }
    Result<BltRecollection> recall(BltColliderId id, double when, BltSwingId seen_by = 0) const {
        return detail::call<BltRecollection>(blt_world_recall, get(), id, when, seen_by);
    }
    Result<BltClosestPoints> closest_points(BltSwingId id, BltColliderId target, double when) const {
        return detail::call<BltClosestPoints>(blt_world_closest_points, get(), id, target, when);
    }
    Result<std::size_t> recall_layers(BltBodyId body, double when, Span<BltSlotWeight> buffer = {}) const {
        return detail::call<std::size_t>(blt_world_recall_layers, get(), body, when, buffer.data,
                                         buffer.size);
    }
    Result<> save_recording(const char* path) const {
        return detail::call(blt_world_save_recording, get(), path);
    }
};

// Where one of an engine's clips is at the end of a frame; BltReport describes each setting.
class Report {
public:
    Report(std::uint64_t id, Layer layer, double time)
        : raw_(blt_report(id, nullptr, time)), layer_(std::move(layer)) {}

    Report& from(double clip_time) { return set(raw_.from, clip_time); }
    Report& speed(double factor) { return set(raw_.speed, factor); }
    Report& weight(double amount) { return set(raw_.weight, amount); }
    Report& weights(std::vector<BltWeightKey> keys) { return set(weight_keys_, std::move(keys)); }
    Report& restarted(bool anew = true) { return set(raw_.restarted, static_cast<BltBool>(anew)); }
    Report& leaving(bool fades = true) { return set(raw_.leaving, static_cast<BltBool>(fades)); }

private:
    friend class Follower;

    template <class T> Report& set(T& field, T value) {
        field = std::move(value);
        return *this;
    }

    BltReport raw_;
    Layer layer_;
    std::vector<BltWeightKey> weight_keys_;
};

// Has a body play what an engine plays.
class Follower : public detail::Owner<BltFollower, blt_follower_destroy> {
public:
    static Result<Follower> create(BltBodyId of) { return detail::call<Follower>(blt_follower_create, of); }
    Result<Follower> clone() const { return detail::call<Follower>(blt_follower_clone, get()); }
    Result<BltBodyId> body() const { return detail::call<BltBodyId>(blt_follower_body, get()); }
    Result<double> seconds(const World& world, double end) {
        return detail::call<double>(blt_follower_seconds, get(), world.get(), end);
    }
    Result<double> rewind(const World& world) {
        return detail::call<double>(blt_follower_rewind, get(), world.get());
    }
    // The value, not the result, is whether the pose jumps.
    Result<BltBool> report(World& world, double end, Span<const Report> reports) {
        std::vector<Layer::Lent> layers;
        std::vector<BltReport> raw(reports.size);
        layers.reserve(reports.size);
        for (std::size_t i = 0; i < reports.size; ++i) {
            const Report& own = reports.data[i];
            raw[i] = own.raw_;
            raw[i].layer = &layers.emplace_back(own.layer_.lend()).raw;
            detail::point(raw[i].weight_keys, raw[i].weight_key_count, own.weight_keys_);
        }
        return detail::call<BltBool>(blt_follower_report, get(), world.get(), end, raw.data(), raw.size());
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
