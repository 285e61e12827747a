extends "../case.gd"
## Games that move things themselves.

const Plays := preload("../plays.gd")


func test_a_trap_is_swept_between_its_places_but_not_along_a_jump() -> void:
	await set_rate(10)
	for way: float in [2.0, 8.0]:
		var trap := ball(Vector3.LEFT * way / 2.0, 0.05, BladetraceCollider3D.ROLE_WEAPON)
		var struck: Array[BladetraceStrike] = []
		ball(Vector3.ZERO).struck.connect(struck.append)
		await frames(1)
		trap.swing(1.0)
		trap.position.x += way
		await frames(2)
		check_equal(struck.size(), int(way < 3.0), "a move of %s m" % way)
		clear()
		check(struck.is_empty() or struck[0].target == null, "a freed node reads as null")


func test_a_body_that_teleports_is_not_swept() -> void:
	await set_rate(10)
	for teleports: bool in [false, true]:
		var who := spawn("squire", Transform3D(Basis.IDENTITY, Vector3.BACK))
		ball(Vector3.UP, 0.1, BladetraceCollider3D.ROLE_WEAPON).swing(1.0)
		await frames(2)
		who.node.position.z = -1.5
		if teleports:
			who.body.teleport()
		await frames(2)
		check_equal(who.heard, [] if teleports else ["hurt"])
		clear()


func test_a_mixer_that_the_game_advances_can_be_stopped_by_a_hit() -> void:
	await set_rate(20)
	var gaps: Array[float] = []
	for stop: float in [0.0, 0.22]:
		var who := spawn()
		ball(who.blade_at("Slash", 0.2))
		ball(who.blade_at("Slash", 0.8))
		who.player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
		who.body.hit.connect(who.body.hit_stop.bind(stop).unbind(1), CONNECT_ONE_SHOT)
		await frames(1)
		who.player.play("Slash")
		for _tick: int in 16:
			await get_tree().physics_frame
			who.player.advance(who.body.get_animation_delta(delta))
		check_equal(who.heard, ["hit", "hit"])
		gaps.append(who.strikes[1].time - who.strikes[0].time)
		clear()
	check_near(gaps[1], gaps[0] + 0.22, 0.001, "the next hit")


func test_a_player_takes_over_from_a_tree_that_is_switched_off() -> void:
	await set_rate(20)
	var who := spawn()
	ball(who.blade_at("Slash", 0.5))
	who.use_tree(Plays.leaf(who, Plays.IDLE))
	await frames(3)
	who.tree.active = false
	who.player.play("Slash")
	await run(0.7)
	check_equal(who.heard, ["hit"])


func test_a_fighter_in_the_other_loop_loses_no_hit() -> void:
	spawn("squire", Transform3D(Basis.IDENTITY, Vector3.RIGHT * 9)).player.play("Idle")
	for ticks: int in [11, 150]:
		Engine.physics_ticks_per_second = ticks
		var who := spawn()
		ball(who.blade_at("Slash", 0.5), 0.02)
		who.player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
		who.player.play("Slash")
		await run(0.8)
		check_equal(who.heard, ["hit"], "at %d ticks" % ticks)
		who.node.free()
		get_child(1).free()
	Engine.physics_ticks_per_second = 60


func test_a_door_blocks_where_it_is() -> void:
	var door := AnimatableBody3D.new()
	var piece := CollisionShape3D.new()
	piece.shape = BoxShape3D.new()
	door.sync_to_physics = false
	door.add_child(piece)
	add_child(door)
	check_equal(Bladetrace.cast_ray(null, Vector3.LEFT, Vector3.RIGHT)[0].target, door)
	door.position.y = 2.0
	await frames(2)
	check_equal(Bladetrace.cast_ray(null, Vector3.LEFT, Vector3.RIGHT).size(), 0)
	door.free()
	check_equal(Bladetrace.cast_ray(null, Vector3.ZERO, Vector3.UP * 9).size(), 0)
