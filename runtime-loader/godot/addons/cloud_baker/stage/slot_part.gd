extends RefCounted
## One draw of a skin's slot. All the members of its pool share its pose.

## As many as joints.gdshaderinc has room for. A part with more follows its first joint.
const MOST_JOINTS := 64

var mesh: Mesh
var slot: String
## From the skin's own space to the slot's.
var placement: Transform3D
## The node that it would be drawn by, and the skin's model.
var node: MeshInstance3D
var model: CloudBakerModel
## From the mesh to the skin's own space, at rest.
var rest: Transform3D
var material: ShaderMaterial

var _joint_rows := PackedVector4Array()


## Gives its material the pose that its model has now.
func pose() -> void:
	if node.skin == null:
		var in_skin := rest
		if node.is_inside_tree():
			_catch_up_with_bone()
			in_skin = model.scene.global_transform.affine_inverse() * node.global_transform
		material.set_shader_parameter(&"slot_transform", placement * in_skin)
	elif node.skin.get_bind_count() > MOST_JOINTS:
		material.set_shader_parameter(&"slot_transform", placement * _joint(0))
	else:
		_pose_joints()


## The engine moves what hangs from a bone only later in the frame.
func _catch_up_with_bone() -> void:
	var above := node.get_parent()
	while above != model and above is not BoneAttachment3D:
		above = above.get_parent()
	if above is BoneAttachment3D:
		var attachment: BoneAttachment3D = above
		attachment.on_skeleton_update()


func _pose_joints() -> void:
	if _joint_rows.is_empty():
		_joint_rows.resize(3 * MOST_JOINTS)
		material.set_shader_parameter(&"is_skinned", true)
		material.set_shader_parameter(&"slot_transform", placement)
	for bind in node.skin.get_bind_count():
		var joint := _joint(bind)
		var basis := joint.basis
		for axis in 3:
			_joint_rows[3 * bind + axis] = Vector4(basis.x[axis], basis.y[axis], basis.z[axis], joint.origin[axis])
	material.set_shader_parameter(&"joint_rows", _joint_rows)


func _joint(bind: int) -> Transform3D:
	return model.skeleton.get_bone_global_pose(node.skin.get_bind_bone(bind)) * node.skin.get_bind_pose(bind)
