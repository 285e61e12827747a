extends RefCounted
## The usual way, for comparison: an Area3D on a BoneAttachment3D, with a collider's very shapes.

const HURTBOXES := 2


static func copy(collider: BladetraceCollider3D, skeleton: Skeleton3D) -> Area3D:
	var attachment := BoneAttachment3D.new()
	attachment.bone_name = collider.bone
	var area := Area3D.new()
	var is_weapon := collider.role == BladetraceCollider3D.ROLE_WEAPON
	area.collision_layer = 0 if is_weapon else HURTBOXES
	area.collision_mask = HURTBOXES if is_weapon else 0
	area.monitoring = is_weapon
	for own: BladetraceShape3D in collider.get_children():
		var shape := CollisionShape3D.new()
		shape.shape = own.shape
		shape.transform = own.transform
		area.add_child(shape)
	attachment.add_child(area)
	skeleton.add_child(attachment)
	return area
