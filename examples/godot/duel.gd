extends Node3D
## A duel against a squire who fights back, with a choice of how hits are found and how often.

const Fighter := preload("fighter.gd")
const MOVES := {KEY_J: "Slash", KEY_K: "Chop", KEY_L: "Block"}
const REACH := 1.25

var _wait := 1.5

@onready var _you: Fighter = $You
@onready var _foe: Fighter = $Foe
@onready var _score: Label = %Score


func _ready() -> void:
	_you.foe = _foe
	_foe.foe = _you
	for fighter: Fighter in [_you, _foe]:
		fighter.wounded.connect(_spark)
	(%Method as OptionButton).item_selected.connect(_choose_method)
	(%Rate as Slider).value_changed.connect(_choose_rate)
	(%Draw as CheckBox).toggled.connect(func(is_on: bool) -> void: Bladetrace.set_debug_draw(is_on))
	Bladetrace.set_debug_draw(true)
	_choose_rate((%Rate as Slider).value)


func _physics_process(delta: float) -> void:
	var forward := (
		int(Input.is_physical_key_pressed(KEY_D)) - int(Input.is_physical_key_pressed(KEY_A))
	)
	_you.walk(forward, delta)
	var is_near := _foe.position.distance_to(_you.position) < REACH
	_foe.walk(0.0 if is_near else 0.5, delta)
	_wait -= delta
	if is_near and _wait < 0.0:
		_foe.act(MOVES.values().pick_random())
		_wait = randf_range(1.5, 3.0)
	var counts := [_you.hits, _you.swings, _foe.hits, _foe.swings]
	_score.text = "You: %d hits of %d swings\nFoe: %d hits of %d swings" % counts


func _unhandled_key_input(event: InputEvent) -> void:
	var key := (event as InputEventKey).physical_keycode
	if event.is_pressed() and key in MOVES:
		_you.act(MOVES[key])


func _choose_method(index: int) -> void:
	for fighter: Fighter in [_you, _foe]:
		fighter.uses_areas = index == 1
		fighter.hits = 0
		fighter.swings = 0


func _choose_rate(rate: float) -> void:
	Engine.physics_ticks_per_second = int(rate)
	(%Ticks as Label).text = "%d ticks a second" % rate


func _spark(at: Vector3) -> void:
	var spark := Label3D.new()
	spark.text = "Hit!"
	spark.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	spark.no_depth_test = true
	spark.position = at
	add_child(spark)
	var tween := spark.create_tween()
	tween.tween_property(spark, "position:y", at.y + 0.6, 0.6)
	tween.tween_callback(spark.queue_free)
