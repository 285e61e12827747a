extends SceneTree
## What each method costs, and how many hits it loses. It needs --fixed-fps 60.

const Areas := preload("res://bladetrace_demo/areas.gd")
const Case := preload("case.gd")
const Fighter := preload("fighter.gd")
const KNIGHTS := 64
const TICKS := 300
const ROUNDS := 3
const TARGETS := 400

var _stage := Case.new()


func _initialize() -> void:
	await process_frame
	root.add_child(_stage)
	for gap: float in [1.6, 5.0]:
		await _costs(gap)
	var lost := 0
	for clip: int in [2, 3]:
		for rate: int in [30, 60]:
			lost += await _losses(clip, rate)
	quit(int(lost > 0))


func _costs(gap: float) -> void:
	var costs := {"animation": 0.0, "areas": 0.0, "bladetrace": 0.0}
	for _round: int in ROUNDS:
		for method: String in costs:
			costs[method] += await _cost(method, gap) / ROUNDS
	var areas: float = costs.areas - costs.animation
	var ours: float = costs.bladetrace - costs.animation
	var line := "%.1f m apart, in ms a tick: animation %.2f, and on top Area3D %.2f, Bladetrace %.2f"
	print(line % [gap, costs.animation, areas, ours])


## Pairs of knights slice at each other without pause, out of step.
func _cost(method: String, gap: float) -> float:
	var all: Array[Fighter] = []
	for index: int in KNIGHTS:
		var place := Vector3((index >> 1) * 5.0, 0.0, index % 2 * gap)
		var who := _stage.spawn("knight", Transform3D(Basis(Vector3.UP, index % 2 * PI), place))
		for collider: BladetraceCollider3D in who.body.get_children():
			if method == "areas" and collider.role == BladetraceCollider3D.ROLE_HURTBOX:
				Areas.copy(collider, who.skeleton)
		if method != "bladetrace":
			who.body.free()
		who.player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
		who.player.get_animation(who.clips[2]).loop_mode = Animation.LOOP_LINEAR
		who.player.play(who.clips[2])
		who.player.seek(index * 0.016)
		all.append(who)
	await _stage.frames(30)
	var start := _processor_time()
	await _stage.frames(TICKS)
	var cost := (_processor_time() - start) / TICKS
	all[0].player.get_animation(all[0].clips[2]).loop_mode = Animation.LOOP_NONE
	_stage.clear()
	return cost


## In milliseconds, of all threads.
func _processor_time() -> float:
	var total := 0.0
	for thread: String in DirAccess.get_directories_at("/proc/self/task"):
		total += (
			FileAccess
			. open("/proc/self/task/%s/schedstat" % thread, FileAccess.READ)
			. get_line()
			. get_slice(" ", 0)
			. to_float()
		)
	return total / 1e6


## Prints each method's lost hits in 100, and gives how many Bladetrace lost.
func _losses(attack: int, rate: int) -> int:
	await _stage.set_rate(rate)
	var who := _stage.spawn("knight")
	var clip: String = who.clips[attack]
	var window := who.window(clip)
	who.player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	var blade := _give_blade(who)
	var area := Areas.copy(who.sword, who.skeleton)
	_scatter(who, clip)
	await _stage.frames(3)
	var touched := _truth(who, clip, blade)

	var cast := ShapeCast3D.new()
	cast.shape = blade.shape
	cast.collide_with_areas = true
	cast.collision_mask = Areas.HURTBOXES
	cast.max_results = TARGETS
	cast.enabled = false
	_stage.add_child(cast)
	var found := {"Area3D": {}, "ShapeCast3D": {}, "Bladetrace": {}}
	var last := Vector3.ZERO
	who.player.play(clip)
	while who.player.is_playing():
		await _stage.frames(1)
		var place := who.bone_of(who.sword) * blade.transform
		var time := who.player.current_animation_position
		# An area tells of its overlaps up to two ticks late, and a cast covers the tick before.
		if window.start <= time and time <= window.end + 2.0 / rate:
			for other: Area3D in area.get_overlapping_areas():
				found.Area3D[other.get_parent()] = true
		if window.start <= time and time <= window.end + 1.0 / rate:
			for other: Node in _cast_through(cast, place, last):
				found.ShapeCast3D[other.get_parent()] = true
		last = place.origin
	for strike: BladetraceStrike in who.strikes:
		found.Bladetrace[strike.target] = true
	var line := "%s at %d ticks, lost in 100 of %d:" % [clip, rate, touched.size()]
	var lost := 0
	for method: String in found:
		lost = touched.filter(func(target: Node) -> bool: return target not in found[method]).size()
		line += "  %s %.1f" % [method, 100.0 * lost / touched.size()]
	print(line)
	_stage.clear()
	return lost


## Every method gets the same capsule for a sword.
func _give_blade(who: Fighter) -> BladetraceShape3D:
	var tip := who.tip()
	for old: Node in who.sword.get_children():
		old.free()
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.04
	capsule.height = 0.8 * tip.length()
	var blade := BladetraceShape3D.new()
	blade.shape = capsule
	blade.transform = Transform3D(Basis(Quaternion(Vector3.UP, tip.normalized())), 0.6 * tip)
	who.sword.add_child(blade)
	return blade


## Limb-sized capsules along the blade's way, each both a collider and an area.
func _scatter(who: Fighter, clip: String) -> void:
	seed(1)
	var limb := CapsuleShape3D.new()
	limb.radius = 0.06
	limb.height = 0.4
	for _target: int in TARGETS:
		var aside := Vector3(randfn(0.0, 0.15), randfn(0.0, 0.15), randfn(0.0, 0.15))
		var target := _stage.ball(who.blade_at(clip, randf()) + aside)
		target.rotation = Vector3(randf(), randf(), randf()) * TAU
		(target.get_child(0) as BladetraceShape3D).shape = limb
		var area := Area3D.new()
		var shape := CollisionShape3D.new()
		shape.shape = limb
		area.collision_layer = Areas.HURTBOXES
		area.monitoring = false
		area.add_child(shape)
		target.add_child(area)


## What Godot's physics finds at 2,000 poses in the window, with a blade 1 mm thinner.
func _truth(who: Fighter, clip: String, blade: BladetraceShape3D) -> Array:
	var query := PhysicsShapeQueryParameters3D.new()
	var thinner: CapsuleShape3D = blade.shape.duplicate()
	thinner.radius -= 0.001
	thinner.height -= 0.002
	query.shape = thinner
	query.collide_with_areas = true
	query.collision_mask = Areas.HURTBOXES
	var touched := {}
	who.player.play(clip)
	for step: int in 2001:
		who.player.seek(lerpf(who.window(clip).start, who.window(clip).end, step / 2000.0), true)
		query.transform = who.bone_of(who.sword) * blade.transform
		for touch: Dictionary in _stage.get_world_3d().direct_space_state.intersect_shape(
			query, TARGETS
		):
			touched[touch.collider.get_parent()] = true
	who.player.stop()
	return touched.keys()


## A cast stops at its first contact, so it is repeated without what it has found.
func _cast_through(cast: ShapeCast3D, place: Transform3D, from: Vector3) -> Array[Node]:
	var found: Array[Node] = []
	cast.global_transform = Transform3D(place.basis, from)
	cast.target_position = cast.to_local(place.origin)
	cast.force_shapecast_update()
	while cast.is_colliding():
		for index: int in cast.get_collision_count():
			found.append(cast.get_collider(index))
			cast.add_exception(found[-1])
		cast.force_shapecast_update()
	return found
