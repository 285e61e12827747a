// Bodies, baked characters and shared assets. Include bladetrace.hpp for it. MIT OR Apache-2.0.
#ifndef BLADETRACE_CHARACTERS_HPP
#define BLADETRACE_CHARACTERS_HPP

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "bladetrace_animation.hpp"
#include "bladetrace_shapes.hpp"

namespace blt {

// One fighter, to be spawned; BltBody describes each setting. It can be kept and copied. It owns its names,
// but its skeleton must outlive it.
class Body {
public:
    Body(const Skeleton& skeleton, std::uint64_t owner) : raw_(blt_skeleton_body(skeleton.get(), owner)) {}
    Body(Skeleton&&, std::uint64_t) = delete;

    // Puts a collider on the bone with this name. The shape must outlive the body, unless it is moved in.
    Body& with(std::string bone_name, const Shape& shape, const BltCollider& settings) {
        parts_.push_back(
            {std::move(bone_name), settings.name == nullptr ? "" : settings.name, settings, shape.get()});
        return *this;
    }
    Body& with(std::string bone_name, Shape&& shape, const BltCollider& settings) {
        return with(std::move(bone_name), *shapes_.emplace_back(std::make_shared<Shape>(std::move(shape))),
                    settings);
    }
    Body& equip(std::vector<std::string> names) {
        equipment_ = std::move(names);
        return *this;
    }
    Body& owner(std::uint64_t id) {
        raw_.owner = id;
        return *this;
    }
    Body& team(std::uint32_t side) {
        raw_.team = side;
        return *this;
    }
    Body& at(const BltPose& root) {
        root_ = root;
        return *this;
    }
    Body& mix(BltMix way) {
        raw_.mix = way;
        return *this;
    }
    Body& present_state(bool is = true) {
        raw_.present_state = static_cast<BltBool>(is);
        return *this;
    }
    Body& path(BltPath way, BltVec3 up = {0, 0, 1}) {
        raw_.path = way;
        raw_.up = up;
        return *this;
    }

private:
    friend class Baked;
    friend class World;

    struct Part {
        std::string bone, name;
        BltCollider settings;
        const BltShape* shape;
    };

    explicit Body(const BltBody& raw) : raw_(raw) {}

    // Calls `use(const BltBody*)`.
    template <class Use> std::invoke_result_t<Use, const BltBody*> lend(Use use) const {
        BltBody raw = raw_;
        std::vector<BltCollider> settings(parts_.size());
        std::vector<BltAttachment> colliders(parts_.size());
        for (std::size_t i = 0; i < parts_.size(); ++i) {
            const Part& part = parts_[i];
            settings[i] = part.settings;
            settings[i].name = part.name.empty() ? nullptr : part.name.c_str();
            colliders[i] = {part.bone.c_str(), part.shape, &settings[i]};
        }
        detail::point(raw.colliders, raw.collider_count, colliders);
        // One more than is needed, so that no equipment at all is not null.
        std::vector<const char*> names(equipment_ ? equipment_->size() + 1 : 0);
        if (equipment_) {
            for (const std::string& name : *equipment_) {
                names[raw.equipment_count++] = name.c_str();
            }
            raw.equipment = names.data();
        }
        raw.at = root_ ? &*root_ : nullptr;
        return use(&raw);
    }

    BltBody raw_;
    std::optional<BltPose> root_;
    std::optional<std::vector<std::string>> equipment_;
    std::vector<Part> parts_;
    std::vector<std::shared_ptr<Shape>> shapes_;
};

// A character, as `bladetrace bake` writes it.
class Baked : public detail::Owner<BltBaked, blt_baked_destroy> {
public:
    static Result<Baked> from_bytes(Span<const std::uint8_t> bytes) {
        return detail::call<Baked>(blt_baked_from_bytes, bytes.data, bytes.size);
    }
    // From a body that was made of a skeleton, and whose colliders all have names.
    static Result<Baked> create(double tolerance, const Body& from, Span<const BltNamedClip> clips) {
        return from.lend([&](const BltBody* raw) {
            return detail::call<Baked>(blt_baked_create, tolerance, raw->skeleton, raw->colliders,
                                       raw->collider_count, clips.data, clips.size);
        });
    }
    // Gives the number of bytes. With no buffer, it only counts them.
    Result<std::size_t> to_bytes(Span<std::uint8_t> buffer = {}) const {
        return detail::call<std::size_t>(blt_baked_to_bytes, get(), buffer.data, buffer.size);
    }

    // This must outlive what these two give. A fault, such as an unknown name, shows when that is used.
    [[nodiscard]] Body body(std::uint64_t owner) const { return Body(blt_baked_body(get(), owner)); }
    [[nodiscard]] Layer layer(std::string name) const {
        Layer result;
        result.raw_ = blt_baked_layer(get(), nullptr);
        if (const auto own = rules(name.c_str())) {
            result.rules_ = *own;
        }
        result.name_ = std::move(name);
        return result;
    }
    Result<Skeleton> skeleton() const { return detail::call<Skeleton>(blt_baked_skeleton, get()); }
    Result<Clip> animation(const char* name) const {
        return detail::call<Clip>(blt_baked_animation, get(), name);
    }
    Result<BltSwing> rules(const char* name) const {
        return detail::call<BltSwing>(blt_baked_rules, get(), name);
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
};

// What both the saver and the loader of a world have already.
class SharedAssets : public detail::Owner<BltSharedAssets, blt_shared_assets_destroy> {
public:
    static Result<SharedAssets> create() { return detail::call<SharedAssets>(blt_shared_assets_create); }
    Result<> add(const Baked& baked) { return detail::call(blt_shared_assets_add_baked, get(), baked.get()); }
    Result<> add(const Skeleton& skeleton) {
        return detail::call(blt_shared_assets_add_skeleton, get(), skeleton.get());
    }
    Result<> add(const Clip& clip) { return detail::call(blt_shared_assets_add_clip, get(), clip.get()); }
    Result<> add(const Track& track) { return detail::call(blt_shared_assets_add_track, get(), track.get()); }
    Result<> add(const Shape& shape) { return detail::call(blt_shared_assets_add_shape, get(), shape.get()); }
};

}  // namespace blt

#endif  // BLADETRACE_CHARACTERS_HPP
