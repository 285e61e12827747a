#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Bladetrace
{
    // The functions of bladetrace.h, which documents them.
    static unsafe partial class Native
    {
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_init(StructKind which, void* value, nint size, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_shape_sphere(Vec3 center, double radius, out IntPtr shape, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_shape_capsule(
            Vec3 a, Vec3 b, double radius, out IntPtr shape, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_shape_half_height_capsule(
            double radius, double halfHeight, out IntPtr shape, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_shape_box(
            Vec3 center, Vec3 halfExtents, Quat rotation, out IntPtr shape, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_shape_mesh(
            Vec3* vertices, nint vertexCount, int* indices, nint indexCount, out IntPtr shape, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_shape_reach(Shape shape, out double reach, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void blt_shape_destroy(IntPtr shape);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_motion_create(
            PoseKey* keys, nint count, PathKind path, Vec3 up, out IntPtr motion, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_motion_pose_at(
            KeyedMotion motion, double time, out Pose3 pose, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void blt_motion_destroy(IntPtr motion);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_track_bake(
            in RawBakeSettings settings, double duration, Sampler sampler, IntPtr context, out IntPtr track, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_track_from_motion(
            in RawBakeSettings settings, KeyedMotion motion, out IntPtr track, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_move_to_bake(
            MoveTo moveTo, in RawBakeSettings settings, out IntPtr track, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_track_to_bytes(
            Track track, void* buffer, nint capacity, out nint count, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_track_from_bytes(byte* bytes, nint count, out IntPtr track, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_track_info(Track track, ref RawTrackInfo info, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_track_pose_at(Track track, double clipTime, out Pose3 pose, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void blt_track_destroy(IntPtr track);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_baked_from_bytes(byte* bytes, nint count, out IntPtr baked, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_baked_info(Baked baked, ref RawBakedInfo info, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_baked_collider(
            Baked baked, nint collider, ref RawBakedCollider info, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_baked_shape(Baked baked, nint collider, out IntPtr shape, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_baked_clip(Baked baked, nint clip, ref RawBakedClip info, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_baked_find_clip(Baked baked, byte[] name, out nint clip, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_baked_find_collider(
            Baked baked, byte[] name, out nint collider, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void blt_baked_destroy(IntPtr baked);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_first_contact(
            in Query query, RawSweep* weapon, RawSweep* target, Outcome* outcome, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_first_contacts(
            in Query query, RawSweep* weapon, RawSweep* targets, nint count, Outcome* outcomes, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_create(in WorldSettings settings, out IntPtr world, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_time(World world, out double time, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_add(
            World world, Shape shape, in ColliderSettings collider, out ColliderId id, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_remove(World world, ColliderId id, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_set_enabled(World world, ColliderId id, uint enabled, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_colliders(
            World world, void* buffer, nint capacity, out nint count, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_set_pose(World world, ColliderId id, in Pose3 pose, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_set_poses(
            World world, ColliderId* ids, Pose3* poses, nint count, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_teleport(World world, ColliderId id, in Pose3 pose, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_set_motion(
            World world, ColliderId id, KeyedMotion motion, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_pose_at(
            World world, ColliderId id, double time, out Pose3 pose, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_play(
            World world, ColliderId id, Track track, in Playback playback, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_set_windows(
            World world, ColliderId id, RawSwing* windows, nint count, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_set_speed(World world, ColliderId id, double speed, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_stop_playing(World world, ColliderId id, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_clip_time(World world, ColliderId id, out double time, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_swing(
            World world, ColliderId weapon, RawSwing* swing, out SwingId id, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_cancel(World world, SwingId swing, out uint wasLive, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_step(World world, double dt, out nint count, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_step_to(World world, double time, out nint count, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_events(
            World world, nint first, CombatEvent* events, nint capacity, out nint total, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_clone(World world, out IntPtr copy, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_copy_from(World world, World source, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_to_bytes(
            World world, void* buffer, nint capacity, out nint count, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_from_bytes(byte* bytes, nint count, out IntPtr world, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_draw(
            World world, double spacing, Painter draw, void* context, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_explain(
            World world, SwingId swing, ColliderId target, ref Explanation explanation, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_world_save_recording(World world, byte[] path, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void blt_world_destroy(IntPtr world);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_interp_to(
            ValueKind kind, void* value, void* target, double dt, double speed, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_interp_constant_to(
            ValueKind kind, void* value, void* target, double dt, double speed, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_interp_normal_rotation_to(
            ref Vec3 value, Vec3 target, double dt, double rate, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_damp(
            ValueKind kind, void* value, void* target, double dt, double halfLife, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_half_life_from_speed(
            double speed, double rate, out double halfLife, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_spring(
            ValueKind kind, void* value, void* velocity, void* target, double dt, double halfLife, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_lerp(ValueKind kind, void* value, void* target, double fraction, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_ease_in(
            ValueKind kind, void* value, void* target, double fraction, double exponent, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_ease_out(
            ValueKind kind, void* value, void* target, double fraction, double exponent, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_ease_in_out(
            ValueKind kind, void* value, void* target, double fraction, double exponent, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_quadratic_bezier(
            ValueKind kind, void* value, void* control, void* target, double fraction, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_bezier_steps(
            in Pose3 from, in Pose3 to, Vec3 up, double spacing, void* buffer, nint capacity, out nint count, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_rotator_to_quat(Rotator rotator, out Quat quat, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_rotator_from_quat(Quat quat, out Rotator rotator, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_move_to_create(in Pose3 pose, out IntPtr moveTo, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_move_to_clone(MoveTo moveTo, out IntPtr copy, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_move_to_start(MoveTo moveTo, in Move move, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_move_to_stop(MoveTo moveTo, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_move_to_go_back(MoveTo moveTo, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_move_to_update(MoveTo moveTo, double dt, out uint completed, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_move_to_pose(MoveTo moveTo, out Pose3 pose, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_move_to_pose_after(
            MoveTo moveTo, double seconds, out Pose3 pose, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_move_to_time_left(MoveTo moveTo, out double seconds, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status blt_move_to_drive(MoveTo moveTo, World world, ColliderId id, out Error error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void blt_move_to_destroy(IntPtr moveTo);
    }
}
