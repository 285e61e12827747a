@tool
extends EditorPlugin
## Does in the editor what the manual says, and saves the scenes that the other tests play.

const MODELS := {"squire": "res://bladetrace_demo/squire.glb", "knight": "res://knight.glb"}

var _failures := 0


func _ready() -> void:
	if "--adopt" in OS.get_cmdline_user_args():
		await _frames(10)
		while EditorInterface.get_resource_filesystem().is_scanning():
			await _frames(1)
		for character: String in MODELS:
			await _adopt(character)
		print("Adopted, with %d failures." % _failures)
		get_tree().quit(_failures)


func _adopt(character: String) -> void:
	var body := await _open_with_body(character)
	_check(body.get_warnings()[0].contains("Fit to Character"), "a new body says what to do")
	EditorInterface.edit_node(body)
	await _frames(3)
	for button: Button in EditorInterface.get_inspector().find_children("*", "Button", true, false):
		if button.text == "Fit to Character":
			button.pressed.emit()
	await _frames(3)
	var colliders := body.get_child_count()
	_check(colliders > 10 and body.windows.size() > 3, "the button fits and guesses")
	_check(body.get_warnings().is_empty(), "no warning is left: %s" % body.get_warnings())
	_check(not body.get_sweep_lines(body.preview)[0].is_empty(), "a sweep is shown")

	var histories := EditorInterface.get_editor_undo_redo()
	var history := histories.get_history_undo_redo(histories.get_object_history_id(body))
	history.undo()
	_check(body.get_child_count() == 0 and body.windows.is_empty(), "it can be undone")
	history.redo()
	_check(body.get_child_count() == colliders, "it can be redone")
	EditorInterface.save_scene_as("res://%s.tscn" % character, false)
	if character == "squire":
		EditorInterface.get_resource_filesystem().reimport_files([MODELS[character]])
		await _frames(3)
		body = EditorInterface.get_edited_scene_root().get_node("Body")
		var is_whole := body.get_child_count() == colliders and body.get_warnings().is_empty()
		_check(is_whole, "it survives a reimport")


func _open_with_body(character: String) -> BladetraceBody3D:
	var path := "res://%s.tscn" % character
	var text := """[gd_scene format=3]
[ext_resource type="PackedScene" path="%s" id="1"]
[node name="Fighter" type="Node3D"]
[node name="Model" parent="." instance=ExtResource("1")]
"""
	var file := FileAccess.open(path, FileAccess.WRITE)
	file.store_string(text % MODELS[character])
	file.close()
	EditorInterface.open_scene_from_path(path)
	await _frames(3)
	var scene := EditorInterface.get_edited_scene_root()
	# The knight carries every weapon of his kit, and fitting is slow in a debug build.
	for spare: String in ["*Offhand", "2H_*", "Badge_*", "Rectangle_*", "Spike_*"]:
		for mesh: MeshInstance3D in scene.find_children(spare, "MeshInstance3D", true, false):
			mesh.mesh = null
	var body := BladetraceBody3D.new()
	body.name = "Body"
	scene.add_child(body)
	body.owner = scene
	return body


func _frames(count: int) -> void:
	for _frame: int in count:
		await get_tree().process_frame


func _check(holds: bool, claim: String) -> void:
	if not holds:
		_failures += 1
		printerr("FAILED: ", claim)
