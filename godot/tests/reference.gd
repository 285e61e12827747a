extends RefCounted
## A hidden mixer of Godot's own, which poses a second skeleton for any times and weights.

const Fighter := preload("fighter.gd")
const SLOTS := 5

var _fighter: Fighter
var _leaves: Array[AnimationNodeAnimation] = []


func _init(fighter: Fighter) -> void:
	_fighter = fighter
	fighter.body.free()
	var graph := AnimationNodeBlendTree.new()
	graph.add_node("nothing", AnimationNodeStateMachine.new())
	for slot: int in SLOTS:
		var leaf := AnimationNodeAnimation.new()
		leaf.animation = fighter.clips[0]
		_leaves.append(leaf)
		graph.add_node("clip%d" % slot, leaf)
		graph.add_node("seek%d" % slot, AnimationNodeTimeSeek.new())
		graph.connect_node("seek%d" % slot, 0, "clip%d" % slot)
		graph.add_node("add%d" % slot, AnimationNodeAdd2.new())
		graph.connect_node("add%d" % slot, 1, "seek%d" % slot)
		graph.connect_node("add%d" % slot, 0, "add%d" % (slot - 1) if slot > 0 else "nothing")
	graph.connect_node("output", 0, "add%d" % (SLOTS - 1))
	fighter.use_tree(graph)
	fighter.tree.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	fighter.tree.advance(0.0)


## A bone in the skeleton's space, for a blend in the form that `get_blend` gives.
func pose(blend: Array[Dictionary], bone: int) -> Transform3D:
	var whole := Transform3D.IDENTITY
	var applied: Array = []
	while bone >= 0:
		var weights := blend.map(func(clip: Dictionary) -> float: return clip.weights[bone])
		if weights != applied:
			_apply(blend, weights)
			applied = weights
		whole = _fighter.skeleton.get_bone_pose(bone) * whole
		bone = _fighter.skeleton.get_bone_parent(bone)
	return whole


func _apply(blend: Array[Dictionary], weights: Array) -> void:
	for slot: int in SLOTS:
		var is_used := slot < blend.size()
		_fighter.tree.set("parameters/add%d/add_amount" % slot, weights[slot] if is_used else 0.0)
		if is_used:
			_leaves[slot].animation = blend[slot].animation
			_fighter.tree.set("parameters/seek%d/seek_request" % slot, blend[slot].time)
	_fighter.tree.advance(0.0)
