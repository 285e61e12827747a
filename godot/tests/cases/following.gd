extends "../case.gd"
## Bodies against Godot's own mixers, at the ends of frames and between them.

const Plays := preload("../plays.gd")
const Reference := preload("../reference.gd")
const MILLIMETRE := 0.001


func test_every_play_of_the_squire() -> void:
	for rate: float in [13.0, 30.0, 90.0]:
		await _follow("squire", rate)


func test_every_play_of_the_knight() -> void:
	for rate: float in [13.0, 30.0, 90.0]:
		await _follow("knight", rate)


func test_every_play_in_the_physics_loop() -> void:
	await _follow("squire", 20.0, AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS)


func test_a_modifier_corrects_the_clips() -> void:
	var who := spawn()
	var lean := Lean.new()
	lean.bone = who.skeleton.find_bone("spine")
	who.skeleton.add_child(lean)
	var shown: Array[Vector3] = []
	var look := func() -> void: shown.append(who.bone_of(who.sword) * who.tip())
	who.skeleton.skeleton_updated.connect(look)
	who.player.play("Slash")
	await set_rate(30)
	for _frame: int in 15:
		await frames(1)
		var ours := who.sword.get_transform_at(Bladetrace.get_time()) * who.tip()
		check_near(ours.distance_to(shown[-1]), 0.0, MILLIMETRE, "off the modified tip")
	check(shown[-1].distance_to(who.bone_of(who.sword) * who.tip()) > 0.1, "it must modify")
	check_equal(who.body.get_warnings().size(), 0, "warnings")
	who.player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	check("another loop" in who.body.get_warnings()[0], "a mismatch is told")


func test_a_script_that_poses_bones_is_noticed() -> void:
	var who := spawn()
	var spine := who.skeleton.find_bone("spine")
	var turn := who.skeleton.set_bone_pose_rotation.bind(spine, Quaternion(Vector3.RIGHT, 0.5))
	who.player.mixer_applied.connect(turn)
	who.player.play("Slash")
	await frames(5)
	check(who.body.is_using_final_poses(), "it uses final poses")
	check_near(_error_now(who, who.sword, who.tip()), 0.0, MILLIMETRE, "off the tip")


func test_a_custom_node_falls_back_with_a_warning() -> void:
	var who := spawn()
	var target := ball(who.blade_at("Slash", 0.5), 0.2)
	Plays.mix(who, Damper.new(), [Plays.SLASH])
	check("parameters/mix" in who.body.get_warnings()[0], "the node is named")
	await run(0.3)
	check_near(_error_now(who, who.sword, who.tip()), 0.0, MILLIMETRE, "off the tip")
	await run(0.7)
	check_equal(who.heard, ["hit"])
	check_equal(who.strikes[0].target, target)


func _follow(
	character: String, rate: float, mode := AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE
) -> void:
	await set_rate(rate)
	var reference := Reference.new(spawn(character))
	var watches: Array[Watch] = []
	for method: Dictionary in (Plays as GDScript).get_script_method_list():
		if str(method.name).begins_with("play_"):
			var watch := Watch.new()
			watch.who = spawn(
				character, Transform3D(Basis(Vector3.UP, 1.0), Vector3.RIGHT * 9 * watches.size())
			)
			watch.play = method.name
			watch.tip = watch.who.tip()
			watch.cues = (Plays as GDScript).call(watch.play, watch.who)
			for mixer: AnimationMixer in watch.who.node.find_children(
				"*", "AnimationMixer", true, false
			):
				mixer.callback_mode_process = mode
			watches.append(watch)
	for frame: int in ceili(1.5 * rate):
		await frames(1)
		for watch: Watch in watches:
			_measure(watch, reference, frame % ceili(rate / 30.0) == 0)
			for time: float in watch.cues:
				if ceili(time * rate) == frame + 1:
					(watch.cues[time] as Callable).call()
	var worst := 0.0
	for watch: Watch in watches:
		var what := "%s, %s, at %d fps" % [character, watch.play, rate]
		check_near(watch.at_ends, 0.0, MILLIMETRE, what + ", at the ends of frames")
		check_near(watch.between, 0.0, MILLIMETRE, what + ", between frames")
		check(watch.compared >= 4, what + " was compared only %d times" % watch.compared)
		check(not watch.who.body.is_using_final_poses(), what + " needed final poses")
		worst = maxf(worst, maxf(watch.at_ends, watch.between))
	print(
		(
			"        %s, %d plays at %d fps: within %.3f mm"
			% [character, watches.size(), rate, 1000 * worst]
		)
	)
	clear()


## The real skeleton proves the blend at a frame's end. The reference is given the mean of two such.
func _measure(watch: Watch, reference: Reference, looks_between: bool) -> void:
	var who := watch.who
	var blend := who.body.get_blend()
	watch.at_ends = maxf(watch.at_ends, _error_now(who, who.sword, watch.tip))
	watch.at_ends = maxf(watch.at_ends, _error_now(who, who.foot, Vector3.ZERO))
	var middle := watch.halfway_to(blend)
	if middle and looks_between:
		var time := Bladetrace.get_time() - delta / 2.0
		var theirs := reference.pose(middle, who.skeleton.find_bone(who.sword.bone))
		var root := who.skeleton.global_transform
		if root != watch.root:
			# Godot does not say where a node is between frames, so the foot stands for that.
			var foot := reference.pose(middle, who.skeleton.find_bone(who.foot.bone))
			root = who.foot.get_transform_at(time) * foot.affine_inverse()
		theirs = root * theirs
		var ours := who.sword.get_transform_at(time)
		watch.between = maxf(watch.between, (ours * watch.tip).distance_to(theirs * watch.tip))
		watch.compared += 1
	watch.root = who.skeleton.global_transform


func _error_now(who: Fighter, collider: BladetraceCollider3D, point: Vector3) -> float:
	var ours := collider.get_transform_at(Bladetrace.get_time())
	return (ours * point).distance_to(who.bone_of(collider) * point)


class Watch:
	var who: Fighter
	var play: String
	var tip: Vector3
	var cues: Dictionary
	var root: Transform3D
	var at_ends := 0.0
	var between := 0.0
	var compared := 0
	var _last: Array[Dictionary] = []
	var _paces := {}

	## There is none if clips have come, gone or changed their pace, since no mean is defined then.
	func halfway_to(blend: Array[Dictionary]) -> Array[Dictionary]:
		var middle: Array[Dictionary] = []
		var paces := {}
		for index: int in mini(blend.size(), _last.size()):
			var clip := blend[index].duplicate(true)
			var before := _last[index]
			var length := who.player.get_animation(clip.animation).length
			var pace := wrapf(clip.time - before.time, -length / 2.0, length / 2.0)
			paces[clip.animation] = pace
			if (
				clip.animation == before.animation
				and absf(pace - _paces.get(clip.animation, INF)) < 1e-5
			):
				clip.time = before.time + pace / 2.0
				clip.time = fposmod(clip.time, length) if pace != 0.0 else clip.time
				for bone: int in who.skeleton.get_bone_count():
					clip.weights[bone] = (clip.weights[bone] + before.weights[bone]) / 2.0
				middle.append(clip)
		if middle.size() != maxi(blend.size(), _last.size()):
			middle.clear()
		_last = blend
		_paces = paces
		return middle


class Lean:
	extends SkeletonModifier3D
	var bone: int

	func _process_modification_with_delta(_delta: float) -> void:
		var turn := Quaternion(Vector3.RIGHT, 0.4) * get_skeleton().get_bone_pose_rotation(bone)
		get_skeleton().set_bone_pose_rotation(bone, turn)


## A node of the game's own, which plays its input at a little less than its full weight.
class Damper:
	extends AnimationNodeExtension

	func _init() -> void:
		add_input("in")

	func _process_animation_node(info: PackedFloat64Array, test_only: bool) -> PackedFloat32Array:
		blend_input(0, info[0], true, true, 0.97, FILTER_IGNORE, true, test_only)
		return PackedFloat32Array([9.0, info[0], info[1], 0, 0, 0])
