extends RefCounted
## Each way of playing. A play sets a fighter up, and gives what to do at which times.

enum { IDLE, RUN, SLASH, CHOP, STAB }

const Fighter := preload("fighter.gd")


static func play_alone(who: Fighter) -> Dictionary:
	who.player.play(who.clips[SLASH])
	return {0.5: who.player.play.bind(who.clips[RUN], -1, 1.7), 1.2: who.player.pause}


static func play_cross_fades(who: Fighter) -> Dictionary:
	who.player.play(who.clips[RUN])
	return {
		0.2: who.player.play.bind(who.clips[SLASH], 0.5),
		0.5: who.player.play.bind(who.clips[CHOP], 0.37),
	}


static func play_default_fades_and_a_queue(who: Fighter) -> Dictionary:
	who.player.playback_default_blend_time = 0.3
	who.player.speed_scale = 1.5
	who.player.play(who.clips[CHOP])
	who.player.queue(who.clips[RUN])
	return {}


static func play_backwards_and_seeks(who: Fighter) -> Dictionary:
	who.player.play_backwards(who.clips[CHOP])
	return {0.4: who.player.seek.bind(0.8, true), 0.9: who.player.play.bind(who.clips[RUN], 0.3)}


static func play_cubic_keys_to_and_fro(who: Fighter) -> Dictionary:
	var clip: Animation = who.player.get_animation(who.clips[CHOP]).duplicate()
	clip.loop_mode = Animation.LOOP_PINGPONG
	for track: int in clip.get_track_count():
		if "arm" in str(clip.track_get_path(track)):
			clip.track_set_interpolation_type(track, Animation.INTERPOLATION_CUBIC)
	var library := who.player.get_animation_library("")
	if not library.has_animation("Cubic"):
		library.add_animation("Cubic", clip)
	who.player.play("Cubic", -1, 1.3)
	return {}


static func play_a_state_machine(who: Fighter) -> Dictionary:
	var machine := AnimationNodeStateMachine.new()
	for clip: int in [RUN, SLASH, CHOP, STAB]:
		machine.add_node(str(clip), leaf(who, clip))
	_link(machine, "Start", RUN, 0.0).advance_mode = (
		AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO
	)
	_link(machine, RUN, SLASH, 0.35).xfade_curve = _curve()
	_link(machine, SLASH, CHOP, 0.0)
	var last := _link(machine, STAB, RUN, 0.4)
	last.advance_mode = AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO
	who.use_tree(machine)
	var playback: AnimationNodeStateMachinePlayback = who.tree["parameters/playback"]
	return {
		0.1: playback.travel.bind(str(SLASH)),
		0.65: playback.travel.bind(str(CHOP)),
		0.85: playback.start.bind(str(STAB)),
	}


static func play_a_line_of_clips(who: Fighter) -> Dictionary:
	var space := AnimationNodeBlendSpace1D.new()
	for clip: int in [SLASH, IDLE, RUN]:
		space.add_blend_point(leaf(who, clip), clip - 1.0)
	who.use_tree(space)
	who.tree["parameters/blend_position"] = -0.3
	return {0.4: _setter(who, "blend_position", 0.6), 1.0: _setter(who, "blend_position", 2.0)}


static func play_a_plane_of_clips(who: Fighter) -> Dictionary:
	var space := AnimationNodeBlendSpace2D.new()
	for clip: int in [IDLE, RUN, SLASH, CHOP]:
		space.add_blend_point(leaf(who, clip), Vector2.from_angle(1.5 * clip))
	who.use_tree(space)
	who.tree["parameters/blend_position"] = Vector2(0.2, 0.3)
	return {0.6: _setter(who, "blend_position", Vector2(-1.0, -0.8))}


static func play_a_filtered_blend(who: Fighter) -> Dictionary:
	mix(who, upper_body(who, AnimationNodeBlend2.new()), [RUN, SLASH])
	who.tree["parameters/mix/blend_amount"] = 0.7
	return {0.6: _setter(who, "mix/blend_amount", 1.0)}


static func play_a_blend_that_is_not_deterministic(who: Fighter) -> Dictionary:
	mix(who, AnimationNodeAdd2.new(), [RUN, SLASH])
	who.tree.deterministic = false
	who.tree["parameters/mix/add_amount"] = 0.6
	return {}


static func play_a_blend_of_three(who: Fighter) -> Dictionary:
	mix(who, AnimationNodeBlend3.new(), [CHOP, RUN, SLASH])
	who.tree["parameters/mix/blend_amount"] = -0.4
	return {0.6: _setter(who, "mix/blend_amount", 0.3)}


static func play_added_clips(who: Fighter) -> Dictionary:
	mix(who, upper_body(who, AnimationNodeAdd3.new()), [CHOP, RUN, SLASH])
	who.tree["parameters/mix/add_amount"] = 1.3
	return {0.6: _setter(who, "mix/add_amount", -0.5)}


static func play_a_subtracted_clip(who: Fighter) -> Dictionary:
	mix(who, AnimationNodeSub2.new(), [SLASH, RUN])
	who.tree["parameters/mix/sub_amount"] = 0.4
	return {}


static func play_a_one_shot(who: Fighter) -> Dictionary:
	var shot := AnimationNodeOneShot.new()
	shot.fadein_time = 0.3
	shot.fadeout_time = 0.3
	shot.fadeout_curve = _curve()
	mix(who, upper_body(who, shot), [RUN, SLASH])
	return {0.1: _setter(who, "mix/request", AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE)}


static func play_a_one_shot_that_is_called_off(who: Fighter) -> Dictionary:
	var shot := AnimationNodeOneShot.new()
	shot.fadeout_time = 0.35
	mix(who, shot, [RUN, CHOP])
	return {
		0.1: _setter(who, "mix/request", AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE),
		0.4: _setter(who, "mix/request", AnimationNodeOneShot.ONE_SHOT_REQUEST_FADE_OUT),
		0.9: _setter(who, "mix/request", AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE),
		1.2: _setter(who, "mix/request", AnimationNodeOneShot.ONE_SHOT_REQUEST_ABORT),
	}


static func play_a_transition(who: Fighter) -> Dictionary:
	var transition := AnimationNodeTransition.new()
	transition.add_input("run")
	transition.add_input("chop")
	transition.xfade_time = 0.43
	mix(who, transition, [RUN, CHOP])
	return {0.3: _setter(who, "mix/transition_request", "chop")}


static func play_a_time_scale(who: Fighter) -> Dictionary:
	mix(who, AnimationNodeTimeScale.new(), [RUN])
	who.tree["parameters/mix/scale"] = 1.8
	return {0.7: _setter(who, "mix/scale", -0.6)}


static func play_a_time_seek(who: Fighter) -> Dictionary:
	mix(who, AnimationNodeTimeSeek.new(), [CHOP])
	return {0.6: _setter(who, "mix/seek_request", 0.15)}


static func play_a_custom_timeline(who: Fighter) -> Dictionary:
	var own := leaf(who, SLASH)
	own.use_custom_timeline = true
	own.timeline_length = 0.7
	own.stretch_time_scale = true
	own.start_offset = 0.1
	own.loop_mode = Animation.LOOP_LINEAR
	own.play_mode = AnimationNodeAnimation.PLAY_MODE_BACKWARD
	who.use_tree(own)
	return {}


static func play_root_motion(who: Fighter) -> Dictionary:
	who.use_tree(leaf(who, STAB))
	who.tree.root_motion_track = track(who, 0)
	return {}


static func play_root_motion_that_moves_the_node(who: Fighter) -> Dictionary:
	play_root_motion(who)
	var walk := func() -> void: who.node.translate(who.tree.get_root_motion_position())
	who.tree.mixer_applied.connect(walk)
	return {}


static func leaf(who: Fighter, clip: int) -> AnimationNodeAnimation:
	var node := AnimationNodeAnimation.new()
	node.animation = who.clips[clip]
	return node


## Gives it a blend tree of one node, called `mix`, with these clips as inputs.
static func mix(who: Fighter, node: AnimationNode, clips: Array[int]) -> void:
	var graph := AnimationNodeBlendTree.new()
	graph.add_node("mix", node)
	graph.connect_node("output", 0, "mix")
	for port: int in clips.size():
		graph.add_node(str(port), leaf(who, clips[port]))
		graph.connect_node("mix", port, str(port))
	who.use_tree(graph)


static func upper_body(who: Fighter, node: AnimationNode) -> AnimationNode:
	node.filter_enabled = true
	var bones := PackedInt32Array([who.skeleton.find_bone("spine")])
	for bone: int in who.skeleton.get_bone_count():
		if bone in bones or who.skeleton.get_bone_parent(bone) in bones:
			bones.append(bone)
			node.set_filter_path(track(who, bone), true)
	return node


static func track(who: Fighter, bone: int) -> NodePath:
	return (
		"%s:%s"
		% [who.player.get_parent().get_path_to(who.skeleton), who.skeleton.get_bone_name(bone)]
	)


static func _setter(who: Fighter, parameter: String, value: Variant) -> Callable:
	return who.tree.set.bind("parameters/" + parameter, value)


static func _link(
	machine: AnimationNodeStateMachine, from: Variant, to: int, fade: float
) -> AnimationNodeStateMachineTransition:
	var transition := AnimationNodeStateMachineTransition.new()
	transition.xfade_time = fade
	machine.add_transition(str(from), str(to), transition)
	return transition


static func _curve() -> Curve:
	var curve := Curve.new()
	curve.add_point(Vector2.ZERO)
	curve.add_point(Vector2.ONE)
	return curve
