extends Node3D
## The exported game: one adopted squire chops another.


func _ready() -> void:
	var squire: PackedScene = load("res://squire.tscn")
	var attacker := squire.instantiate()
	var victim: Node3D = squire.instantiate()
	victim.position.z = 1.0
	add_child(attacker)
	add_child(victim)
	(victim.get_node("Body") as BladetraceBody3D).hurt.connect(_on_hurt)
	(attacker.get_node("Model/AnimationPlayer") as AnimationPlayer).play("Chop")
	get_tree().create_timer(2.0).timeout.connect(get_tree().quit.bind(1))


func _on_hurt(strike: BladetraceStrike) -> void:
	print("%s hit %s." % [strike.weapon.name, strike.target.name])
	get_tree().quit()
