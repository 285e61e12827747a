@tool
extends EditorNode3DGizmoPlugin
## Draws shapes with their handles, and the sweep of a body's preview.

## By a collider's role.
const COLORS: Array[Color] = [Color(0.3, 0.9, 0.5), Color(1.0, 0.35, 0.3), Color(0.35, 0.65, 1.0)]
const SMALLEST := 0.001


func _init() -> void:
	for role: int in COLORS.size():
		create_material(str(role), COLORS[role], false, true)
	create_material("sweep", Color(1.0, 0.7, 0.2))
	create_material("way", Color.WHITE)
	create_handle_material("handles")


func _get_gizmo_name() -> String:
	return "Bladetrace"


func _has_gizmo(node: Node3D) -> bool:
	return node is BladetraceShape3D or node is BladetraceBody3D


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var body := gizmo.get_node_3d() as BladetraceBody3D
	if body:
		var sweep := body.get_sweep_lines(body.preview)
		_draw(gizmo, sweep[0], "sweep")
		_draw(gizmo, sweep[1], "way")
		return
	var node := gizmo.get_node_3d() as BladetraceShape3D
	var collider := node.get_parent() as BladetraceCollider3D
	var lines := node.get_lines()
	_draw(gizmo, lines, str(collider.role if collider else 0))
	gizmo.add_collision_segments(lines)
	var handles := PackedVector3Array()
	for handle: Handle in _handles(gizmo):
		handles.append(handle.axis * handle.reach())
	if not handles.is_empty():
		gizmo.add_handles(handles, get_material("handles", gizmo), [])


func _get_handle_name(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> String:
	return _handles(gizmo)[id].property.capitalize()


func _get_handle_value(gizmo: EditorNode3DGizmo, _id: int, _secondary: bool) -> Variant:
	# A capsule's radius and height change each other, so all are kept.
	var values := {}
	for handle: Handle in _handles(gizmo):
		values[handle.property] = handle.shape.get(handle.property)
	return values


func _set_handle(
	gizmo: EditorNode3DGizmo, id: int, _secondary: bool, camera: Camera3D, point: Vector2
) -> void:
	var handle := _handles(gizmo)[id]
	var inward := gizmo.get_node_3d().global_transform.affine_inverse()
	var eye := camera.project_ray_origin(point)
	var far := eye + camera.project_ray_normal(point) * camera.far
	var nearest := Geometry3D.get_closest_points_between_segments(
		Vector3.ZERO, handle.axis * camera.far, inward * eye, inward * far
	)
	handle.set_reach(maxf(nearest[0].dot(handle.axis), SMALLEST))


func _commit_handle(
	gizmo: EditorNode3DGizmo, id: int, _secondary: bool, restore: Variant, cancel: bool
) -> void:
	var shape := _handles(gizmo)[id].shape
	var values: Dictionary = restore
	if cancel:
		for property: String in values:
			shape.set(property, values[property])
		return
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Resize Shape", UndoRedo.MERGE_DISABLE, gizmo.get_node_3d())
	for property: String in values:
		history.add_do_property(shape, property, shape.get(property))
		history.add_undo_property(shape, property, values[property])
	history.commit_action()


func _draw(gizmo: EditorNode3DGizmo, lines: PackedVector3Array, material: String) -> void:
	if not lines.is_empty():
		gizmo.add_lines(lines, get_material(material, gizmo))


func _handles(gizmo: EditorNode3DGizmo) -> Array[Handle]:
	var shape := (gizmo.get_node_3d() as BladetraceShape3D).shape
	var handles: Array[Handle] = []
	if shape is BoxShape3D:
		for axis: Vector3 in [Vector3.RIGHT, Vector3.UP, Vector3.BACK]:
			handles.append(Handle.new(shape, "size", axis))
	elif shape and "radius" in shape:
		handles.append(Handle.new(shape, "radius", Vector3.RIGHT))
		if "height" in shape:
			handles.append(Handle.new(shape, "height", Vector3.UP))
	return handles


## One measure of a shape, as its reach from the centre along an axis.
class Handle:
	var shape: Resource
	var property: String
	var axis: Vector3

	func _init(of: Resource, measure: String, along: Vector3) -> void:
		shape = of
		property = measure
		axis = along

	func reach() -> float:
		if property == "size":
			return (shape as BoxShape3D).size.dot(axis) / 2.0
		return shape.get(property) / (1.0 if property == "radius" else 2.0)

	func set_reach(value: float) -> void:
		if property == "size":
			(shape as BoxShape3D).size[axis.max_axis_index()] = 2.0 * value
		else:
			shape.set(property, value * (1.0 if property == "radius" else 2.0))
