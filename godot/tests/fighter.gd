extends RefCounted
## An adopted character, with the signals that its body has given.

## For each character: clips to idle and to run, three attacks, its sword, and a foot.
const KITS := {
	"squire": ["Idle", "Run", "Slash", "Chop", "Lunge", "Sword", "foot.l"],
	"knight":
	[
		"Idle",
		"Running_A",
		"1H_Melee_Attack_Slice_Horizontal",
		"1H_Melee_Attack_Chop",
		"1H_Melee_Attack_Stab",
		"1H_Sword",
		"foot.l"
	],
}
const CONTACTS: Array[String] = ["hit", "hurt", "blocked", "parried", "defended", "clashed"]

static var _scenes: Dictionary[String, PackedScene] = {}

var node: Node3D
var body: BladetraceBody3D
var skeleton: Skeleton3D
var player: AnimationPlayer
var tree: AnimationTree
var sword: BladetraceCollider3D
var foot: BladetraceCollider3D
var clips: Array
var heard: Array[String] = []
var strikes: Array[BladetraceStrike] = []


func _init(parent: Node, character: String, place: Transform3D) -> void:
	if character not in _scenes:
		_scenes[character] = load("res://%s.tscn" % character)
	node = _scenes[character].instantiate()
	node.transform = place
	body = node.get_node("Body")
	skeleton = node.find_children("*", "Skeleton3D", true, false)[0]
	player = node.get_node("Model/AnimationPlayer")
	clips = KITS[character]
	sword = body.get_node(str(clips[5]))
	for collider: BladetraceCollider3D in body.get_children():
		if collider.bone == clips[6] and collider.role == BladetraceCollider3D.ROLE_HURTBOX:
			foot = collider
	for clip: String in clips.slice(0, 2):
		player.get_animation(clip).loop_mode = Animation.LOOP_LINEAR
	for contact: String in CONTACTS:
		body.connect(contact, _hear.bind(contact))
	parent.add_child(node)


func use_tree(root: AnimationRootNode) -> void:
	tree = AnimationTree.new()
	tree.tree_root = root
	tree.anim_player = "../AnimationPlayer"
	player.add_sibling(tree)


## The first hit window of a clip for the sword.
func window(clip: String) -> BladetraceWindow:
	for own: BladetraceWindow in body.windows:
		if own.animation == clip and own.kind == BladetraceWindow.KIND_HIT:
			return own
	return null


## Where Godot has a collider's bone.
func bone_of(collider: BladetraceCollider3D) -> Transform3D:
	return (
		skeleton.global_transform * skeleton.get_bone_global_pose(skeleton.find_bone(collider.bone))
	)


## The point of the sword that is farthest from the hand, on its bone.
func tip() -> Vector3:
	var farthest := Vector3.ZERO
	for shape: BladetraceShape3D in sword.get_children():
		for point: Vector3 in shape.transform * shape.get_lines():
			farthest = point if point.length() > farthest.length() else farthest
	return farthest


## Where the blade is at some share of a clip's window, by Godot's player. It leaves that stopped.
func blade_at(clip: String, share: float) -> Vector3:
	player.play(clip, 0.0)
	player.seek(lerpf(window(clip).start, window(clip).end, share), true)
	var place := bone_of(sword) * (0.8 * tip())
	player.stop()
	return place


func _hear(strike: BladetraceStrike, contact: String) -> void:
	heard.append(contact)
	strikes.append(strike)
