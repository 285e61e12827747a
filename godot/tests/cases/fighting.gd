extends "../case.gd"
## What a game sees: signals, rules, the level, queries and lag compensation.

const Plays := preload("../plays.gd")
const RATES: Array[float] = [7.0, 30.0, 144.0]
const BLOCKER := BladetraceCollider3D.ROLE_BLOCKER


func test_a_hit_lands_at_one_point_of_the_clip_at_any_rate() -> void:
	for character: String in Fighter.KITS:
		var times: Array[float] = []
		for rate: float in RATES:
			await set_rate(rate)
			var who := spawn(character)
			var clip: String = who.clips[Plays.SLASH]
			var target := ball(who.blade_at(clip, 0.5), 0.03)
			await frames(1)
			# Godot shows the first pose for one frame.
			var start := Bladetrace.get_time() + delta
			who.player.play(clip)
			await run(1.0)
			check_equal(who.heard, ["hit"], "%s at %d fps" % [character, rate])
			var strike := who.strikes[0]
			check_equal(
				[strike.attacker, strike.weapon, strike.target], [who.body, who.sword, target]
			)
			check_near(strike.position.distance_to(target.position), 0.03, 0.002, "the contact")
			var window := who.window(clip)
			times.append(strike.time - start)
			check_near(times[-1], (window.start + window.end) / 2.0, 0.03, "the clip's time")
			clear()
		check_near(times.max(), times.min(), 0.001, "the times at each rate")


func test_each_attack_hits_once_however_it_is_played() -> void:
	for rate: float in RATES.slice(0, 2):
		await set_rate(rate)
		var all: Array[Fighter] = []
		for index: int in 4:
			all.append(spawn("squire", Transform3D(Basis.IDENTITY, Vector3.RIGHT * 9 * index)))
			ball(all[-1].blade_at("Slash", 0.5), 0.4)
		all[1].player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
		Plays.mix(
			all[2], Plays.upper_body(all[2], AnimationNodeOneShot.new()), [Plays.IDLE, Plays.SLASH]
		)
		var blend := AnimationNodeBlend2.new()
		Plays.mix(all[3], blend, [Plays.SLASH, Plays.SLASH])
		all[3].tree["parameters/mix/blend_amount"] = 0.4
		for _attack: int in 2:
			all[0].player.play("Slash", 0.1)
			all[1].player.play("Slash")
			all[1].player.advance(0.0)
			all[2].tree["parameters/mix/request"] = AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE
			await run(1.4)
		var hits := all.map(func(who: Fighter) -> int: return who.heard.size())
		check_equal(hits, [2, 2, 2, 1], "at %d fps" % rate)
		clear()


func test_a_filter_that_ends_at_the_hand_still_swings_its_sword() -> void:
	await set_rate(20)
	var who := spawn("knight")
	ball(who.blade_at(who.clips[Plays.SLASH], 0.5), 0.5)
	var blend := Plays.upper_body(who, AnimationNodeBlend2.new())
	blend.set_filter_path(Plays.track(who, who.skeleton.find_bone(who.sword.bone)), false)
	Plays.mix(who, blend, [Plays.IDLE, Plays.SLASH])
	who.tree["parameters/mix/blend_amount"] = 1.0
	await run(0.6)
	check_equal(who.heard, ["hit"])
	check(not who.body.is_using_final_poses(), "it keeps in step")


func test_an_attack_that_is_cancelled_hits_no_more() -> void:
	await set_rate(30)
	var who := spawn()
	ball(who.blade_at("Slash", 0.8), 0.2)
	who.player.play("Slash")
	await who.body.swing_started
	who.player.play("Idle", 2.0)
	await run(1.0)
	check_equal(who.heard, [])


func test_teams_layers_and_hidden_weapons() -> void:
	var changes := {
		"nothing": func(_a: Fighter, _b: Fighter) -> void: pass,
		"team": func(a: Fighter, b: Fighter) -> void: b.body.team = a.body.team,
		"layer": func(_a: Fighter, b: Fighter) -> void: b.body.collision_layer = 2,
		"disabled": func(_a: Fighter, b: Fighter) -> void: b.body.disabled = true,
		"hidden": func(a: Fighter, _b: Fighter) -> void: _hide_mesh(a.sword),
	}
	await set_rate(10)
	for change: String in changes:
		var who := spawn()
		var victim := _victim(who)
		who.body.team = 1
		victim.body.collision_mask = 0
		await frames(1)
		(changes[change] as Callable).call(who, victim)
		who.player.play("Slash")
		await run(1.0)
		check_equal(victim.heard, ["hurt"] if change == "nothing" else [], change)
		clear()


func test_markers_overrule_the_list_and_give_notifies() -> void:
	var who := spawn()
	var early := ball(who.blade_at("Slash", 0.2), 0.02)
	var late := ball(who.blade_at("Slash", 0.8), 0.02)
	var window := who.window("Slash")
	var clip := who.player.get_animation("Slash")
	clip.add_marker("hit_start", lerpf(window.start, window.end, 0.5))
	check("has no end" in who.body.get_warnings()[0], "a lone marker is told")
	clip.add_marker("hit_end", window.end)
	clip.add_marker("notify:whoosh", 0.1)
	var notifies: Array[StringName] = []
	who.body.notified.connect(notifies.append)
	who.player.play("Slash")
	await run(1.0)
	check_equal(_targets(who), [late], "not %s" % early)
	check_equal(notifies, [&"whoosh"])
	for marker: String in clip.get_marker_names():
		clip.remove_marker(marker)


func test_blocks_parries_dodges_and_clashes() -> void:
	await set_rate(10)
	var expected := {
		-1: [["blocked"], ["defended"]],
		BladetraceWindow.KIND_PARRY: [["parried"], ["defended"]],
		BladetraceWindow.KIND_INVULNERABLE: [[], []],
		BladetraceWindow.KIND_HIT: [["clashed"], ["clashed"]],
	}
	for kind: int in expected:
		var who := spawn()
		var victim := _victim(who)
		if kind != BladetraceWindow.KIND_INVULNERABLE:
			var is_weapon := kind == BladetraceWindow.KIND_HIT
			var bubble := ball(
				Vector3.ZERO, 0.7, BladetraceCollider3D.ROLE_WEAPON if is_weapon else BLOCKER
			)
			bubble.name = "Bubble"
			bubble.bone = "chest"
			bubble.reparent(victim.body)
			who.body.collision_mask = 3
			victim.body.collision_layer = 2
			for collider: BladetraceCollider3D in who.body.get_children():
				collider.disabled = collider != who.sword
		if kind >= 0:
			var window := BladetraceWindow.new()
			window.animation = "Idle"
			window.kind = kind
			window.collider = "" if kind == BladetraceWindow.KIND_INVULNERABLE else "Bub*"
			window.end = 1.0
			victim.body.windows = [window]
		victim.player.play("Idle")
		who.player.play("Slash")
		await run(0.9)
		check_equal([who.heard, victim.heard], expected[kind], "kind %d" % kind)
		clear()


func test_a_handler_can_kill_within_the_frame() -> void:
	await set_rate(1)
	for kill: String in ["", "queue_free", "free"]:
		var who := spawn()
		var first := ball(who.blade_at("Slash", 0.2))
		var second := ball(who.blade_at("Slash", 0.8))
		if kill:
			who.body.hit.connect(
				Callable(who.node if kill == "queue_free" else second, kill).unbind(1)
			)
		who.player.play("Slash")
		await frames(3)
		check_equal(_targets(who), [first] if kill else [first, second], kill)
		clear()


func test_a_hit_stop_holds_the_body_and_its_mixer() -> void:
	for rate: float in RATES:
		await set_rate(rate)
		var gaps: Array[float] = []
		var all: Array[Fighter] = []
		for index: int in 3:
			var who := spawn("squire", Transform3D(Basis.IDENTITY, Vector3.RIGHT * 9 * index))
			ball(who.blade_at("Slash", 0.2))
			ball(who.blade_at("Slash", 0.8))
			if index > 0:
				who.body.hit.connect(who.body.hit_stop.bind(0.3).unbind(1), CONNECT_ONE_SHOT)
			if index == 2:
				who.use_tree(Plays.leaf(who, Plays.SLASH))
			else:
				who.player.play("Slash")
			all.append(who)
		await run(0.3 + all[0].window("Slash").end + 2.0 * delta)
		for who: Fighter in all:
			check_equal(who.heard, ["hit", "hit"], "at %d fps" % rate)
			check(not who.body.is_using_final_poses(), "it keeps in step")
			gaps.append(who.strikes[1].time - who.strikes[0].time)
		check_near(gaps[1], gaps[0] + 0.3, 0.001, "a player's next hit")
		check_near(gaps[2], gaps[0] + 0.3, 0.001, "a tree's next hit")
		check_equal(all[1].player.process_mode, Node.PROCESS_MODE_INHERIT, "it is released")
		clear()


func test_a_rejected_strike_counts_for_nothing() -> void:
	var who := spawn()
	var ghost := ball(who.blade_at("Slash", 0.2), 0.08, BLOCKER)
	var target := ball(who.blade_at("Slash", 0.8))
	ghost.struck.connect(func(strike: BladetraceStrike) -> void: strike.reject())
	who.player.play("Slash")
	await run(0.8)
	check_equal(_targets(who), [target])


func test_the_level_blocks_on_its_layers() -> void:
	await set_rate(10)
	var shapes: Array[Shape3D] = [
		BoxShape3D.new(), CylinderShape3D.new(), BoxMesh.new().create_trimesh_shape()
	]
	shapes.append(HeightMapShape3D.new())
	for shape: Shape3D in shapes:
		for layer: int in [1, 2]:
			var who := spawn()
			var wall := StaticBody3D.new()
			var piece := CollisionShape3D.new()
			piece.shape = shape
			wall.add_child(piece)
			wall.collision_layer = layer
			wall.transform = Transform3D(
				Basis(Vector3.BACK, PI / 2).scaled(Vector3.ONE * 0.2), who.blade_at("Slash", 0.4)
			)
			add_child(wall)
			var target := ball(who.blade_at("Slash", 0.9))
			who.player.play("Slash")
			await run(0.9)
			check_equal(_targets(who), [wall if layer == 1 else target], str(shape))
			clear()


func test_rays_areas_and_projectiles() -> void:
	await set_rate(5)
	var who := spawn()
	var victim := spawn("squire", Transform3D(Basis.IDENTITY, Vector3.BACK * 20))
	await frames(1)
	var from := Vector3(0, 1.2, -1)
	var to := Vector3(0, 1.2, 30)
	check_equal(Bladetrace.cast_ray(null, from, to)[0].victim, who.body)
	check_equal(Bladetrace.cast_ray(who.body, from, to)[0].victim, victim.body)
	check_equal(Bladetrace.cast_ray(null, from + Vector3.UP, to + Vector3.UP).size(), 0)
	var high := Transform3D(Basis.IDENTITY, from + Vector3.UP)
	check_equal(
		Bladetrace.cast_shape(who.body, sphere(0.6), high, to + Vector3.UP)[0].victim, victim.body
	)
	check_equal(Bladetrace.overlap(null, sphere(25.0), Transform3D.IDENTITY).size(), 2)
	check_equal(Bladetrace.overlap(who.body, sphere(5.0), Transform3D.IDENTITY).size(), 0)

	var arrow := ball(from, 0.01, BladetraceCollider3D.ROLE_WEAPON)
	var start := Bladetrace.get_time()
	arrow.launch(who.body, Vector3(0, 2.1, 50), Vector3.DOWN * 10)
	await frames(1)
	check_near(arrow.position.distance_to(Vector3(0, 1.42, 9)), 0.0, 0.001, "it flies")
	arrow.spent.connect(who.heard.append.bind("spent"))
	await frames(3)
	check_equal([who.heard, victim.heard], [["hit", "spent"], ["hurt"]])
	check_near(victim.strikes[0].time - start, 0.417, 0.004, "its arrival")
	check_near(arrow.position.z, 19.85, 0.15, "it stays there")


func test_a_lagging_attacker_hits_where_the_target_was() -> void:
	await set_rate(30)
	for delay: float in [0.0, 0.4]:
		var who := spawn()
		who.player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
		who.body.view_delay = delay
		var target := ball(who.blade_at("Slash", 0.5))
		await run(0.5)
		who.player.play("Slash")
		await run(who.window("Slash").start - 0.1)
		target.position.y += 10.0
		await run(0.6)
		check_equal(_targets(who), [target] if delay > 0.0 else [], "with a delay of %s" % delay)
		clear()


func test_nodes_may_change_in_mid_swing() -> void:
	var changes := {
		"moved": func(who: Fighter) -> void: who.node.reparent(get_child(0)),
		"paused": func(who: Fighter) -> void: await _pause(who.node),
		"sword freed": func(who: Fighter) -> void: who.sword.free(),
		"body freed": func(who: Fighter) -> void: who.body.free(),
		"player freed": func(who: Fighter) -> void: who.player.free(),
		"model freed": func(who: Fighter) -> void: who.node.get_node("Model").free(),
	}
	for change: String in changes:
		add_child(Node3D.new())
		var who := spawn()
		var first := ball(who.blade_at("Slash", 0.3), 0.2)
		var second := ball(who.blade_at("Slash", 0.9))
		who.player.play("Slash")
		while who.heard.is_empty():
			await frames(1)
		await (changes[change] as Callable).call(who)
		await run(0.4)
		check_equal(_targets(who), [first] if "freed" in change else [first, second], change)
		clear()


func test_a_weapon_on_an_attachment_swings_for_its_bone() -> void:
	var who := spawn()
	var target := ball(who.blade_at("Slash", 0.5))
	var hand := BoneAttachment3D.new()
	who.skeleton.add_child(hand)
	hand.bone_name = who.sword.bone
	var mace := ball(0.8 * who.tip(), 0.02, BladetraceCollider3D.ROLE_WEAPON)
	mace.reparent(hand, false)
	var window: BladetraceWindow = who.window("Slash").duplicate()
	window.collider = "@" + who.sword.bone
	who.body.windows = [window]
	who.sword.free()
	who.player.play("Slash")
	await run(0.8)
	check_equal(_targets(who), [target])
	check_equal(who.strikes[0].weapon, mace)


func test_bad_input_is_named() -> void:
	var who := spawn()
	await frames(1)
	who.body.hit_stop(NAN)
	check_error("Body")
	who.foot.swing(1.0)
	check_error("weapon")
	who.sword.launch(null, Vector3.UP)
	check_error("on a bone")
	who.foot.bone = "tail"
	await frames(1)
	check_error("tail")
	who.foot.free()
	var window := BladetraceWindow.new()
	window.animation = "Slosh"
	who.body.windows = [window]
	check('no animation "Slosh"' in who.body.get_warnings()[0], "a typo is told")


func _victim(of: Fighter) -> Fighter:
	var at := of.blade_at("Slash", 0.5)
	var victim := spawn("squire", Transform3D(Basis.IDENTITY, Vector3(at.x, 0.0, at.z)))
	victim.body.get_node("Shield").free()
	return victim


func _targets(who: Fighter) -> Array:
	return who.strikes.map(func(strike: BladetraceStrike) -> Node: return strike.target)


func _pause(node: Node) -> void:
	node.process_mode = Node.PROCESS_MODE_DISABLED
	await run(0.2)
	node.process_mode = Node.PROCESS_MODE_INHERIT


func _hide_mesh(of: BladetraceCollider3D) -> void:
	(of.get_node(of.shown_with) as Node3D).hide()
