@tool
extends EditorPlugin
## Bladetrace's part of the editor. The extension adds it.

const Gizmos := preload("gizmos.gd")
const Inspector := preload("inspector.gd")
const HISTORY := "bladetrace/history"

var _gizmos := Gizmos.new()
var _inspector := Inspector.new()


func _enter_tree() -> void:
	add_node_3d_gizmo_plugin(_gizmos)
	add_inspector_plugin(_inspector)
	EditorInterface.get_editor_undo_redo().version_changed.connect(_redraw)
	EditorInterface.get_editor_undo_redo().history_changed.connect(_redraw)
	if not ProjectSettings.has_setting(HISTORY):
		ProjectSettings.set_setting(HISTORY, 0.5)
	ProjectSettings.set_initial_value(HISTORY, 0.5)


func _exit_tree() -> void:
	remove_node_3d_gizmo_plugin(_gizmos)
	remove_inspector_plugin(_inspector)


# A body's sweep and its warnings depend on other nodes and on resources.
func _redraw() -> void:
	var scene := EditorInterface.get_edited_scene_root()
	if scene:
		for body: Node3D in scene.find_children("*", "BladetraceBody3D"):
			body.update_gizmos()
			body.update_configuration_warnings()
