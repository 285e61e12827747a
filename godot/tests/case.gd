extends Node3D
## What the tests share.

const Fighter := preload("fighter.gd")

var errors: Errors
## The seconds in a frame.
var delta: float


func check(holds: bool, claim: String) -> void:
	if not holds:
		push_error(claim)


func check_equal(seen: Variant, expected: Variant, what: String = "") -> void:
	check(seen == expected, "%s: expected %s, and saw %s" % [what, expected, seen])


func check_near(seen: float, expected: float, slack: float, what: String) -> void:
	check(absf(seen - expected) <= slack, "%s: expected %s, and saw %s" % [what, expected, seen])


## Demands that the last error has these words, and forgives it.
func check_error(words: String) -> void:
	var last: String = errors.messages.pop_back() if errors.messages else "none"
	check(words in last, 'expected an error with "%s", and saw %s' % [words, last])


## Gives both of Godot's loops so many frames in a second of the game's time.
func set_rate(rate: float) -> void:
	Engine.time_scale = 60.0 / rate
	delta = 1.0 / rate
	await frames(2)


func frames(count: int) -> void:
	for _frame: int in count:
		await get_tree().process_frame


func run(seconds: float) -> void:
	await frames(ceili(seconds / delta - 1e-6))


func clear() -> void:
	for child: Node in get_children():
		child.free()


func spawn(character: String = "squire", place := Transform3D.IDENTITY) -> Fighter:
	return Fighter.new(self, character, place)


## A ball that is on no body.
func ball(
	at: Vector3, radius := 0.08, role := BladetraceCollider3D.ROLE_HURTBOX
) -> BladetraceCollider3D:
	var collider := BladetraceCollider3D.new()
	var shape := BladetraceShape3D.new()
	shape.shape = sphere(radius)
	collider.add_child(shape)
	collider.role = role
	collider.position = at
	add_child(collider)
	return collider


func sphere(radius: float) -> SphereShape3D:
	var shape := SphereShape3D.new()
	shape.radius = radius
	return shape


class Errors:
	extends Logger
	var messages: Array[String] = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		messages.append(code + rationale)
