// Bladetrace's interpolation functions for C++17. bladetrace.h documents each. MIT OR Apache-2.0.
//
// T is float, double, BltVec2, BltVec3, BltQuat, BltRotator, BltLinearColor or BltPose. Each function
// changes `value` in place, and leaves it alone if it fails.
#ifndef BLADETRACE_INTERP_HPP
#define BLADETRACE_INTERP_HPP

#include <array>

#include "bladetrace.hpp"

namespace blt {

namespace detail {
template <class T, BltValueKind which, class Change = T> struct KindOf {
    using Value = T;
    using Velocity = Change;
    static constexpr BltValueKind kind = which;
};

template <class T> struct Kind;
template <> struct Kind<float> : KindOf<float, BLT_VALUE_FLOAT> {};
template <> struct Kind<double> : KindOf<double, BLT_VALUE_DOUBLE> {};
template <> struct Kind<BltVec2> : KindOf<BltVec2, BLT_VALUE_VEC2> {};
template <> struct Kind<BltVec3> : KindOf<BltVec3, BLT_VALUE_VEC3> {};
template <> struct Kind<BltQuat> : KindOf<BltQuat, BLT_VALUE_QUAT, BltVec3> {};
template <> struct Kind<BltRotator> : KindOf<BltRotator, BLT_VALUE_ROTATOR> {};
template <> struct Kind<BltLinearColor> : KindOf<BltLinearColor, BLT_VALUE_LINEAR_COLOR> {};
template <> struct Kind<BltPose> : KindOf<BltPose, BLT_VALUE_POSE, std::array<BltVec3, 3>> {};

// `value` alone decides the type, so a target may be any number or a braced list.
template <class T> using Like = typename Kind<T>::Value;
}  // namespace detail

// What `spring` keeps between calls. Start it from `{}`.
template <class T> using Velocity = typename detail::Kind<T>::Velocity;

template <class T> Result<> interp_to(T& value, detail::Like<T> target, double dt, double speed) {
    return detail::call(blt_interp_to, detail::Kind<T>::kind, &value, &target, dt, speed);
}

template <class T> Result<> interp_constant_to(T& value, detail::Like<T> target, double dt, double speed) {
    return detail::call(blt_interp_constant_to, detail::Kind<T>::kind, &value, &target, dt, speed);
}

inline Result<> interp_normal_rotation_to(BltVec3& value, BltVec3 target, double dt,
                                          double degrees_per_second) {
    return detail::call(blt_interp_normal_rotation_to, &value, target, dt, degrees_per_second);
}

template <class T> Result<> damp(T& value, detail::Like<T> target, double dt, double half_life) {
    return detail::call(blt_damp, detail::Kind<T>::kind, &value, &target, dt, half_life);
}

inline Result<double> half_life_from_speed(double speed, double frames_per_second) {
    return detail::call<double>(blt_half_life_from_speed, speed, frames_per_second);
}

template <class T>
Result<> spring(T& value, Velocity<T>& velocity, detail::Like<T> target, double dt, double half_life) {
    return detail::call(blt_spring, detail::Kind<T>::kind, &value, &velocity, &target, dt, half_life);
}

template <class T> Result<> lerp(T& value, detail::Like<T> target, double fraction) {
    return detail::call(blt_lerp, detail::Kind<T>::kind, &value, &target, fraction);
}

template <class T> Result<> ease_in(T& value, detail::Like<T> target, double fraction, double exponent) {
    return detail::call(blt_ease_in, detail::Kind<T>::kind, &value, &target, fraction, exponent);
}

template <class T> Result<> ease_out(T& value, detail::Like<T> target, double fraction, double exponent) {
    return detail::call(blt_ease_out, detail::Kind<T>::kind, &value, &target, fraction, exponent);
}

template <class T> Result<> ease_in_out(T& value, detail::Like<T> target, double fraction, double exponent) {
    return detail::call(blt_ease_in_out, detail::Kind<T>::kind, &value, &target, fraction, exponent);
}

template <class T>
Result<> quadratic_bezier(T& value, detail::Like<T> control, detail::Like<T> target, double fraction) {
    return detail::call(blt_quadratic_bezier, detail::Kind<T>::kind, &value, &control, &target, fraction);
}

// Gives the number of poses. With no buffer, it only counts them.
inline Result<std::size_t> bezier_steps(const BltPose& from, const BltPose& to, BltVec3 up, double spacing,
                                        Span<BltPose> buffer = {}) {
    return detail::call<std::size_t>(blt_bezier_steps, &from, &to, up, spacing, buffer.data, buffer.size);
}

inline Result<BltQuat> rotator_to_quat(BltRotator rotator) {
    return detail::call<BltQuat>(blt_rotator_to_quat, rotator);
}
inline Result<BltRotator> rotator_from_quat(BltQuat quat) {
    return detail::call<BltRotator>(blt_rotator_from_quat, quat);
}

// Unreal's Move Component To.
class MoveTo : public detail::Owner<BltMoveTo, blt_move_to_destroy> {
public:
    static Result<MoveTo> create(const BltPose& at) { return detail::call<MoveTo>(blt_move_to_create, &at); }
    Result<MoveTo> clone() const { return detail::call<MoveTo>(blt_move_to_clone, get()); }
    Result<> start(const BltMove& request) { return detail::call(blt_move_to_start, get(), &request); }
    Result<> stop() { return detail::call(blt_move_to_stop, get()); }
    Result<> go_back() { return detail::call(blt_move_to_go_back, get()); }
    // The value, not the result, is whether it completed: `*door.update(dt)`.
    Result<BltBool> update(double dt) { return detail::call<BltBool>(blt_move_to_update, get(), dt); }
    Result<BltPose> pose() const { return detail::call<BltPose>(blt_move_to_pose, get()); }
    Result<BltPose> pose_after(double seconds) const {
        return detail::call<BltPose>(blt_move_to_pose_after, get(), seconds);
    }
    Result<double> time_left() const { return detail::call<double>(blt_move_to_time_left, get()); }
    Result<> drive(World& world, BltColliderId id) const {
        return detail::call(blt_move_to_drive, get(), world.get(), id);
    }
    Result<Track> bake(const BltBakeSettings& settings) const {
        return detail::call<Track>(blt_move_to_bake, get(), &settings);
    }
};

}  // namespace blt

#endif  // BLADETRACE_INTERP_HPP
