// Skeletons, clips and layers. Include bladetrace.hpp for it. MIT OR Apache-2.0.
#ifndef BLADETRACE_ANIMATION_HPP
#define BLADETRACE_ANIMATION_HPP

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "bladetrace_result.hpp"

namespace blt {

// A bone with its parent's number, or -1, and its pose at rest in that parent's space. The name must outlive
// it.
inline BltBone bone(const char* name, std::int32_t parent, const BltPose& rest,
                    BltScaleInheritance scale_inheritance = BLT_SCALE_FULL) {
    BltBone result = blt_default_bone();
    result.name = name;
    result.parent = parent;
    result.rest = rest;
    result.scale_inheritance = scale_inheritance;
    return result;
}

// The keys of one property of one bone. Both arrays must outlive it.
inline BltChannel channel(std::uint32_t bone_number, BltProperty property, Span<const double> times,
                          Span<const double> numbers,
                          BltInterpolation interpolation = BLT_INTERPOLATION_LINEAR) {
    BltChannel result = blt_default_channel();
    result.bone = bone_number;
    result.property = property;
    result.interpolation = interpolation;
    result.times = times.data;
    result.time_count = times.size;
    result.numbers = numbers.data;
    result.number_count = numbers.size;
    return result;
}

// Named bones with their poses at rest.
class Skeleton : public detail::Owner<BltSkeleton, blt_skeleton_destroy> {
public:
    static Result<Skeleton> create(Span<const BltBone> bones) {
        return detail::call<Skeleton>(blt_skeleton_create, bones.data, bones.size);
    }
    Result<Skeleton> scaled(double factor) const {
        return detail::call<Skeleton>(blt_skeleton_scaled, get(), factor);
    }
    Result<Skeleton> pruned(Span<const std::uint32_t> kept) const {
        return detail::call<Skeleton>(blt_skeleton_pruned, get(), kept.data, kept.size);
    }
    Result<Skeleton> with_socket(const char* bone_name, const BltPose& grip) const {
        return detail::call<Skeleton>(blt_skeleton_with_socket, get(), bone_name, &grip);
    }
    Result<std::size_t> bone_count() const {
        return detail::call<std::size_t>(blt_skeleton_bone_count, get());
    }
    Result<BltBoneInfo> bone(std::size_t number) const {
        return detail::call<BltBoneInfo>(blt_skeleton_bone, get(), number);
    }
    Result<std::size_t> find(const char* name) const {
        return detail::call<std::size_t>(blt_skeleton_find, get(), name);
    }
};

// An animation of a skeleton, with its windows and notifies.
class Clip : public detail::Owner<BltClip, blt_clip_destroy> {
public:
    static Result<Clip> create(const Skeleton& skeleton, double seconds, Span<const BltChannel> channels,
                               Span<const BltWindow> named_times = {}) {
        return detail::call<Clip>(blt_clip_create, skeleton.get(), seconds, channels.data, channels.size,
                                  named_times.data, named_times.size);
    }
    static Result<Clip> of_changes(const Skeleton& skeleton, double seconds,
                                   Span<const BltChannel> channels) {
        return detail::call<Clip>(blt_clip_of_changes, skeleton.get(), seconds, channels.data, channels.size);
    }
    Result<Clip> with_notifies(Span<const BltWindow> more) const {
        return detail::call<Clip>(blt_clip_with_notifies, get(), more.data, more.size);
    }
    Result<Clip> with_windows(Span<const BltWindow> more) const {
        return detail::call<Clip>(blt_clip_with_windows, get(), more.data, more.size);
    }
    Result<Clip> for_skeleton(const Skeleton& skeleton) const {
        return detail::call<Clip>(blt_clip_for_skeleton, get(), skeleton.get());
    }
    // For a root bone, which then holds its first position and rotation.
    Result<Clip> without_root_motion(const char* root) const {
        return detail::call<Clip>(blt_clip_without_root_motion, get(), root, nullptr);
    }
    // For hips, which still rise and turn.
    Result<Clip> without_root_motion(const char* hips, BltVec3 up) const {
        return detail::call<Clip>(blt_clip_without_root_motion, get(), hips, &up);
    }
    Result<Clip> with_root_motion(const char* root) const {
        return detail::call<Clip>(blt_clip_with_root_motion, get(), root, nullptr);
    }
    Result<Clip> with_root_motion(const char* hips, BltVec3 up) const {
        return detail::call<Clip>(blt_clip_with_root_motion, get(), hips, &up);
    }
    Result<BltPose> root_motion(double time) const {
        return detail::call<BltPose>(blt_clip_root_motion, get(), time);
    }
    Result<double> duration() const { return detail::call<double>(blt_clip_duration, get()); }
    // Gives the number of windows. With no buffer, it only counts them.
    Result<std::size_t> windows(Span<BltWindow> buffer = {}) const {
        return detail::call<std::size_t>(blt_clip_windows, get(), buffer.data, buffer.size);
    }
    Result<std::size_t> notifies(Span<BltWindow> buffer = {}) const {
        return detail::call<std::size_t>(blt_clip_notifies, get(), buffer.data, buffer.size);
    }
    Result<BltPose> sample(std::size_t bone_number, double time) const {
        return detail::call<BltPose>(blt_clip_sample, get(), bone_number, time);
    }
};

// Something to play in one of a body's slots; BltLayer describes each setting. It can be kept and copied. It
// owns its names and keys, but its clips, and the arrays of its rules, must outlive it.
class Layer {
public:
    // Plays nothing, and so clears a slot.
    Layer() = default;
    explicit Layer(const Clip& clip) : raw_(blt_clip_layer(clip.get())) {}
    explicit Layer(Clip&&) = delete;
    // As in `blend({{walk.get(), 0.3}, {run.get(), 0.7}})`.
    static Layer blend(std::vector<BltShare> shares) {
        Layer layer;
        layer.raw_.kind = BLT_LAYER_BLEND;
        layer.shares_ = std::move(shares);
        return layer;
    }
    static Layer turn(std::string bone_name, BltQuat rotation) {
        return turning(std::move(bone_name), {{0, rotation}});
    }
    static Layer turning(std::string bone_name, std::vector<BltTurnKey> keys) {
        Layer layer;
        layer.raw_.kind = BLT_LAYER_TURN;
        layer.name_ = std::move(bone_name);
        layer.turn_keys_ = std::move(keys);
        return layer;
    }

    Layer& at(double time) { return set(raw_.at, time); }
    Layer& start(double time) { return set(raw_.start, time); }
    Layer& clip_start(double clip_time) { return set(raw_.clip_start, clip_time); }
    Layer& speed(double factor) { return set(raw_.speed, factor); }
    Layer& fade_in(double seconds) { return set(raw_.fade_in, seconds); }
    Layer& fade_out(double seconds) { return set(raw_.fade_out, seconds); }
    Layer& weight(double amount) { return weights({{0, amount}}); }
    Layer& weights(std::vector<BltWeightKey> keys) { return set(weight_keys_, std::move(keys)); }
    Layer& looped(bool repeats = true) { return set(raw_.looped, static_cast<BltBool>(repeats)); }
    Layer& additive(bool adds = true) { return set(raw_.additive, static_cast<BltBool>(adds)); }
    Layer& additive_from_rest() { return additive().set(raw_.from_rest, BltBool{1}); }
    Layer& in_body_space(bool is = true) { return set(raw_.in_body_space, static_cast<BltBool>(is)); }
    Layer& continues(bool does = true) { return set(raw_.continues, static_cast<BltBool>(does)); }
    Layer& in_graph(std::vector<BltGraphNode> nodes) { return set(nodes_, std::move(nodes)); }
    Layer& windows(bool swings) { return set(raw_.windows, static_cast<BltBool>(swings)); }
    // They replace a baked clip's, unless they come from blt_rules().
    Layer& rules(const BltSwing& swing) { return set(rules_, swing); }
    // Sets only the `user` of its rules, and so keeps a baked clip's others.
    Layer& user(std::uint64_t value) { return set(rules_.user, value); }
    Layer& mask(std::string bone_name, double factor = 1) {
        masks_.emplace_back(std::move(bone_name), factor);
        return *this;
    }
    Layer& window(BltColliderId id, const BltSwing& swing) {
        windows_.emplace_back(id, swing);
        return *this;
    }

private:
    friend class Baked;
    friend class Follower;
    friend class World;

    template <class T> Layer& set(T& field, T value) {
        field = std::move(value);
        return *this;
    }

    // `raw` points into the two arrays, and into the layer.
    struct Lent {
        BltLayer raw;
        std::vector<BltMask> masks;
        std::vector<BltLayerWindow> windows;
    };

    [[nodiscard]] Lent lend() const {
        Lent lent{raw_, {}, {}};
        for (const auto& [bone_name, factor] : masks_) {
            lent.masks.push_back({bone_name.c_str(), factor});
        }
        for (const auto& [id, swing] : windows_) {
            lent.windows.push_back({id, &swing});
        }
        BltLayer& raw = lent.raw;
        raw.name = name_.c_str();
        raw.rules = &rules_;
        detail::point(raw.shares, raw.share_count, shares_);
        detail::point(raw.turn_keys, raw.turn_key_count, turn_keys_);
        detail::point(raw.weight_keys, raw.weight_key_count, weight_keys_);
        detail::point(raw.masks, raw.mask_count, lent.masks);
        detail::point(raw.own_windows, raw.own_window_count, lent.windows);
        detail::point(raw.nodes, raw.node_count, nodes_);
        return lent;
    }

    BltLayer raw_ = blt_default_layer();
    BltSwing rules_ = blt_swing_lasting(0);
    std::string name_;
    std::vector<BltShare> shares_;
    std::vector<BltTurnKey> turn_keys_;
    std::vector<BltWeightKey> weight_keys_;
    std::vector<BltGraphNode> nodes_;
    std::vector<std::pair<BltColliderId, BltSwing>> windows_;
    std::vector<std::pair<std::string, double>> masks_;
};

}  // namespace blt

#endif  // BLADETRACE_ANIMATION_HPP
