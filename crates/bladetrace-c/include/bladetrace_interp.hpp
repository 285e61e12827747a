// Bladetrace's interpolation functions for C++17. bladetrace.h documents each. MIT OR Apache-2.0.
//
// T is float, double, BltVec2, BltVec3, BltQuat, BltRotator, BltColor or BltPose. Each function
// changes `value` in place, and leaves it alone if it fails.
#ifndef BLADETRACE_INTERP_HPP
#define BLADETRACE_INTERP_HPP

#include <array>

#include "bladetrace.hpp"

namespace blt {

namespace detail {
template <class T, BltKind which, class Change = T> struct KindOf {
    using Value = T;
    using Velocity = Change;
    static constexpr BltKind kind = which;
};

template <class T> struct Kind;
template <> struct Kind<float> : KindOf<float, BLT_KIND_FLOAT> {};
template <> struct Kind<double> : KindOf<double, BLT_KIND_DOUBLE> {};
template <> struct Kind<BltVec2> : KindOf<BltVec2, BLT_KIND_VEC2> {};
template <> struct Kind<BltVec3> : KindOf<BltVec3, BLT_KIND_VEC3> {};
template <> struct Kind<BltQuat> : KindOf<BltQuat, BLT_KIND_QUAT, BltVec3> {};
template <> struct Kind<BltRotator> : KindOf<BltRotator, BLT_KIND_ROTATOR> {};
template <> struct Kind<BltColor> : KindOf<BltColor, BLT_KIND_COLOR> {};
template <> struct Kind<BltPose> : KindOf<BltPose, BLT_KIND_POSE, std::array<BltVec3, 3>> {};

// `value` alone decides the type, so a target may be any number or a braced list.
template <class T> using Like = typename Kind<T>::Value;
}  // namespace detail

template <class T> using Velocity = typename detail::Kind<T>::Velocity;

template <class T> Result<> interp_to(T& value, detail::Like<T> target, double dt, double speed) {
    return Result<>(blt_interp_to, detail::Kind<T>::kind, &value, &target, dt, speed);
}

template <class T> Result<> interp_constant_to(T& value, detail::Like<T> target, double dt, double speed) {
    return Result<>(blt_interp_constant_to, detail::Kind<T>::kind, &value, &target, dt, speed);
}

inline Result<> interp_normal_rotation_to(BltVec3& value, BltVec3 target, double dt,
                                          double degrees_per_second) {
    return Result<>(blt_interp_normal_rotation_to, &value, target, dt, degrees_per_second);
}

template <class T> Result<> damp(T& value, detail::Like<T> target, double dt, double half_life) {
    return Result<>(blt_damp, detail::Kind<T>::kind, &value, &target, dt, half_life);
}

inline Result<double> half_life_from_speed(double speed, double frames_per_second) {
    return Result<double>(blt_half_life_from_speed, speed, frames_per_second);
}

template <class T>
Result<> spring(T& value, Velocity<T>& velocity, detail::Like<T> target, double dt, double half_life) {
    return Result<>(blt_spring, detail::Kind<T>::kind, &value, &velocity, &target, dt, half_life);
}

template <class T>
Result<> blend(T& value, detail::Like<T> target, double fraction, BltEase ease = BLT_EASE_LINEAR,
               double exponent = 2) {
    return Result<>(blt_blend, detail::Kind<T>::kind, &value, &target, fraction, ease, exponent);
}

template <class T>
Result<> quadratic_bezier(T& value, detail::Like<T> control, detail::Like<T> target, double fraction) {
    return Result<>(blt_quadratic_bezier, detail::Kind<T>::kind, &value, &control, &target, fraction);
}

// Gives the number of poses. With no buffer, it only counts them.
inline Result<std::size_t> bezier_steps(const BltPose& from, const BltPose& to, BltVec3 up, double spacing,
                                        Span<BltPose> buffer = {}) {
    return Result<std::size_t>(blt_bezier_steps, &from, &to, up, spacing, buffer.data, buffer.size);
}

inline Result<BltQuat> to_quat(BltRotator rotator) { return Result<BltQuat>(blt_rotator_to_quat, rotator); }
inline Result<BltRotator> to_rotator(BltQuat quat) { return Result<BltRotator>(blt_quat_to_rotator, quat); }

class Mover : public Owner<BltMover, blt_mover_destroy> {
public:
    static Result<Mover> create(const BltPose& at) { return Result<Mover>(blt_mover_create, &at); }
    Result<Mover> clone() const { return Result<Mover>(blt_mover_clone, get()); }
    Result<> start(const BltMove& request) { return Result<>(blt_mover_start, get(), &request); }
    Result<> stop() { return Result<>(blt_mover_stop, get()); }
    Result<> go_back() { return Result<>(blt_mover_go_back, get()); }
    // The value, not the result, is whether it completed: `*mover.update(dt)`.
    Result<BltBool> update(double dt) { return Result<BltBool>(blt_mover_update, get(), dt); }
    Result<BltPose> pose_after(double seconds = 0) const {
        return Result<BltPose>(blt_mover_pose_after, get(), seconds);
    }
    Result<double> time_left() const { return Result<double>(blt_mover_time_left, get()); }
    Result<> drive(World& world, BltColliderId id) const {
        return Result<>(blt_mover_drive, get(), world.get(), id);
    }
    Result<Track> bake(const BltBake& settings) const {
        return Result<Track>(blt_track_from_mover, &settings, get());
    }
};

}  // namespace blt

#endif  // BLADETRACE_INTERP_HPP
