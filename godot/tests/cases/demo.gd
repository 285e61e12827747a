extends "../case.gd"
## The demo, played by its keys.


func test_the_duel_scores_by_either_method() -> void:
	for method: int in 2:
		seed(1)
		var duel: Node = load("res://bladetrace_demo/duel.tscn").instantiate()
		add_child(duel)
		(duel.get_node("%Rate") as Slider).value = 60
		(duel.get_node("%Method") as OptionButton).item_selected.emit(method)
		(duel.get_node("Foe") as Node3D).position.x = 0.2
		duel.get_node("Foe/Body/Shield").free()
		await frames(10)
		var key := InputEventKey.new()
		key.physical_keycode = KEY_K
		key.pressed = true
		get_viewport().push_input(key)
		await run(1.0)
		check(
			(duel.get_node("%Score") as Label).text.begins_with("You: 1 hits of 1"),
			"method %d" % method
		)
		clear()
	Bladetrace.set_debug_draw(false)
