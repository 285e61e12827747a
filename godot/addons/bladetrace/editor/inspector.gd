@tool
extends EditorInspectorPlugin
## The button that fits a body, as one action that can be undone.


func _can_handle(object: Object) -> bool:
	return object is BladetraceBody3D


func _parse_begin(object: Object) -> void:
	var button := Button.new()
	button.text = "Fit to Character"
	button.tooltip_text = "Replaces its colliders and windows with ones found from the character."
	# It cannot be preloaded, since this script is read before the first import.
	button.icon = load("res://addons/bladetrace/icons/collider.svg")
	button.pressed.connect(_fit.bind(object), CONNECT_DEFERRED)
	add_custom_control(button)


func _fit(body: BladetraceBody3D) -> void:
	var found := body.guess()
	if found.is_empty():
		return
	var scene := EditorInterface.get_edited_scene_root()
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Fit to Character", UndoRedo.MERGE_DISABLE, body)
	var colliders: Array[BladetraceCollider3D] = found.colliders
	var old := body.find_children("*", "BladetraceCollider3D", false)
	history.add_do_method(self, "_swap", body, old, colliders, scene)
	history.add_undo_method(self, "_swap", body, colliders, old, scene)
	for collider: Node in colliders:
		history.add_do_reference(collider)
	for collider: Node in old:
		history.add_undo_reference(collider)
	var windows: Array[BladetraceWindow] = found.windows
	history.add_do_property(body, "windows", windows)
	history.add_undo_property(body, "windows", body.windows)
	for window: BladetraceWindow in windows:
		if window.kind == BladetraceWindow.KIND_HIT and body.preview.is_empty():
			history.add_do_property(body, "preview", String(window.animation))
			history.add_undo_property(body, "preview", "")
			break
	history.commit_action()
	print("Bladetrace: %d colliders and %d windows." % [colliders.size(), windows.size()])
	for note: String in found.notes:
		print("Bladetrace: ", note)


func _swap(body: Node, leaving: Array, coming: Array, scene: Node) -> void:
	for collider: Node in leaving:
		body.remove_child(collider)
	for collider: Node in coming:
		collider.set_display_folded(true)
		body.add_child(collider, true)
		collider.owner = scene
		for child: Node in collider.get_children():
			child.owner = scene
	body.notify_property_list_changed()
