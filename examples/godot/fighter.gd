extends Node3D
## A squire. Its scene is the model and a BladetraceBody3D, as "Fit to Character" left that.

signal wounded(at: Vector3)

const Areas := preload("areas.gd")
const SPEED := 3.0
const FADE := 0.08

var foe: Node3D
var swings := 0
var hits := 0
var uses_areas := false:
	set(value):
		uses_areas = value
		body.disabled = value

var _sword: Area3D
var _has_hit := false

@onready var body: BladetraceBody3D = $Body
@onready var _player: AnimationPlayer = $Model/AnimationPlayer


func _ready() -> void:
	_player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	for clip: String in ["Idle", "Run"]:
		_player.get_animation(clip).loop_mode = Animation.LOOP_LINEAR
	body.hit.connect(_on_hit)
	body.parried.connect(_on_parried)
	var skeleton: Skeleton3D = find_children("*", "Skeleton3D")[0]
	for collider: BladetraceCollider3D in body.get_children():
		if collider.role == BladetraceCollider3D.ROLE_HURTBOX:
			Areas.copy(collider, skeleton).set_meta("fighter", self)
	_sword = Areas.copy(body.get_node("Sword"), skeleton)


func _physics_process(_delta: float) -> void:
	if uses_areas and not _has_hit and _is_in_window():
		for area: Area3D in _sword.get_overlapping_areas():
			if area.get_meta("fighter") == foe and not _has_hit:
				_score(area.get_child(0).global_position)


func is_free() -> bool:
	return _player.current_animation in ["", "Idle", "Run"]


## Faces the foe, and walks towards it or away.
func walk(amount: float, delta: float) -> void:
	if not is_free():
		return
	look_at(foe.global_position, Vector3.UP, true)
	var room := position.distance_to(foe.position) - 0.7
	translate_object_local(Vector3.BACK * minf(amount * SPEED * delta, room))
	var clip := "Run" if amount != 0.0 else "Idle"
	if _player.current_animation != clip:
		_player.play(clip, FADE)


func act(clip: String) -> void:
	if is_free():
		_player.play(clip, FADE)
		_has_hit = false
		swings += int(clip != "Block")


func _is_in_window() -> bool:
	for window: BladetraceWindow in body.windows:
		if (
			window.kind == BladetraceWindow.KIND_HIT
			and window.animation == _player.current_animation
		):
			var time := _player.current_animation_position
			# An area tells of its overlaps a tick late.
			return window.start <= time and time <= window.end + get_physics_process_delta_time()
	return false


func _score(at: Vector3) -> void:
	_has_hit = true
	hits += 1
	foe.emit_signal("wounded", at)


func _on_hit(strike: BladetraceStrike) -> void:
	_score(strike.position)
	body.hit_stop(0.06)
	strike.victim.hit_stop(0.06)


func _on_parried(_strike: BladetraceStrike) -> void:
	_player.play("Idle", 0.3)
