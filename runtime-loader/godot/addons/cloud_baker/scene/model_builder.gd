extends RefCounted
## Builds a [CloudBakerModel] on a worker, outside the tree. It decides nothing: the manifest says what is done.

const Fields := preload("../pack/fields.gd")
const Glb := preload("../pack/glb.gd")
const PackScene := preload("../pack/pack_scene.gd")
const Parallel := preload("../pack/parallel.gd")
const Ranges := preload("../pack/ranges.gd")
const Shaders := preload("../shaders/shaders.gd")
const ClipBuilder := preload("clip_builder.gd")
const Hierarchy := preload("hierarchy.gd")
const Lights := preload("lights.gd")
const MaterialBuilder := preload("material_builder.gd")
const MeshBuilder := preload("mesh_builder.gd")
const Names := preload("names.gd")
const Particles := preload("particles.gd")
const SpringBones := preload("spring_bones.gd")
const Worker := preload("worker.gd")

## A visibility range beyond this is none.
const _FURTHEST_METRES := 1e6
## The expressions that each of VRM's flags overrides.
const _OVERRIDDEN: Dictionary[String, Array] = {
	"overrideBlink": ["blink", "blinkLeft", "blinkRight"],
	"overrideLookAt": ["lookUp", "lookDown", "lookLeft", "lookRight"],
	"overrideMouth": ["aa", "ih", "ou", "ee", "oh"],
}

## The [GeometryInstance3D]s of each glTF node.
var drawn: Dictionary[int, Array] = {}
## Whether its meshes are for pools: see [member MeshBuilder.Use.pooled].
var pooled := false

var _scene: PackScene
var _glb: Glb
var _worker: Worker
var _materials: MaterialBuilder
var _meshes: MeshBuilder
var _hierarchy: Hierarchy
var _model: CloudBakerModel
var _skins: Dictionary[int, Skin] = {}


func _init(scene: PackScene, worker: Worker) -> void:
	_scene = scene
	_glb = scene.glb
	_worker = worker
	_materials = MaterialBuilder.new(scene, worker)
	_meshes = MeshBuilder.new(scene, _materials, worker)


## The model, or [code]null[/code] if the scene has a fault or the worker was cancelled.
func build() -> CloudBakerModel:
	_worker.admit_shaders(_shaders())
	if _worker.cancelled or _scene.get_error_message():
		return null
	_hierarchy = Hierarchy.new(_scene)
	_model = CloudBakerModel.new()
	_model.name = _scene.pack.mod_id
	_model.mod_id = _scene.pack.mod_id
	_model.type = _scene.pack.type
	_model.scene = _hierarchy.root
	_model.skeleton = _hierarchy.skeleton
	_model.scene.transform = Fields.transform(_scene.index, "placement")
	_model.bounds = _model.scene.transform * Fields.bounds(_scene.index, "bounds")
	_model.add_child(_model.scene)
	var jobs: Array[Callable] = [_materials.add_textures, _add_batches_and_clips, Ranges.check.bind(_scene)]
	Parallel.map(jobs, func(job: Callable) -> void: job.call())
	_materials.bind_textures()
	_add_lights()
	_add_effects()
	_add_avatar(Fields.object(_scene.index, "avatar"))
	_add_slots()
	_add_ui_images()
	_model.materials = _materials.materials
	_model._show = CloudBakerModel.Show.new(Fields.object(_scene.index, "show"))
	_model._show.materials.assign(_model.materials)
	if _worker.cancelled or _scene.get_error_message():
		_model.free()
		return null
	return _model


## From a batch's vertices to the scene, at rest. A skinned one goes by its first joint.
func rest_transform(batch: PackScene.Batch) -> Transform3D:
	var node := _glb.item("nodes", batch.node)
	if not node.has("skin"):
		return _scene.worlds[batch.node]
	var index := Fields.integer(node, "skin")
	var skin := _skin(index)
	if skin.get_bind_count() == 0:
		return Transform3D.IDENTITY
	return _scene.worlds[Fields.integers(_glb.item("skins", index), "joints")[0]] * skin.get_bind_pose(0)


## A skin's wall is drawn see-through, whatever its material.
func _shaders() -> Array[Shader]:
	var shaders: Array[Shader] = []
	for material in Fields.objects(_glb.json, "materials"):
		shaders.append(MaterialBuilder.shader_of(material))
		if pooled and _scene.in_slot("wall"):
			shaders.append(Shaders.blended(shaders[-1]))
	for effect in Fields.objects(_scene.index, "effects"):
		shaders.append(Particles.shader_of(effect))
	return shaders


func _add_batches_and_clips() -> void:
	for node in _scene.batches:
		_add_batch(_scene.batches[node])
	_add_clips()


func _add_batch(batch: PackScene.Batch) -> void:
	var node := _glb.item("nodes", batch.node)
	var skinned := node.has("skin")
	var world := Transform3D.IDENTITY if skinned else _scene.worlds[batch.node]
	var use := MeshBuilder.Use.new()
	use.pooled = pooled
	use.mirrored = (skinned or pooled) and rest_transform(batch).basis.determinant() < 0
	use.scale = maxf(_longest_axis(world), 1e-12)
	var holder := _hierarchy.node_of(batch.node)
	var instances: Array[GeometryInstance3D] = []
	for mesh in _meshes.meshes(batch, use):
		var instance := _instance(mesh, batch, node)
		instance.name = "%s %s" % [holder.name, "mesh" if instances.is_empty() else "mesh %d" % (instances.size() + 1)]
		instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		instance.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
		instance.visibility_range_end = _range(batch, world)
		(_model.skeleton if skinned else holder).add_child(instance, true)
		instances.append(instance)
	drawn[batch.node] = instances
	_model.meshes.append_array(instances)


func _instance(mesh: ArrayMesh, batch: PackScene.Batch, node: Dictionary) -> GeometryInstance3D:
	if batch.repeats and not pooled:
		return _repeating(mesh, batch.repeats)
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	if node.has("skin"):
		instance.skin = _skin(Fields.integer(node, "skin"))
		instance.skeleton = ^".."
	var weights := Fields.numbers(node, "weights")
	for shape in mini(weights.size(), mesh.get_blend_shape_count()):
		instance.set_blend_shape_value(shape, weights[shape])
	return instance


## It is given its box and one whole buffer, so that the engine need not ask the worker's queue for either.
static func _repeating(mesh: ArrayMesh, repeats: Array[Transform3D]) -> MultiMeshInstance3D:
	var rows := PackedVector4Array()
	var one := mesh.get_aabb()
	var all := repeats[0] * one
	for repeat in repeats:
		var basis := repeat.basis
		for axis in 3:
			rows.append(Vector4(basis.x[axis], basis.y[axis], basis.z[axis], repeat.origin[axis]))
		all = all.merge(repeat * one)
	var multimesh := MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.mesh = mesh
	multimesh.custom_aabb = all
	multimesh.instance_count = repeats.size()
	multimesh.buffer = rows.to_byte_array().to_float32_array()
	var instance := MultiMeshInstance3D.new()
	instance.multimesh = multimesh
	return instance


## The manifest measures from the bounds, and Godot from their centre.
func _range(batch: PackScene.Batch, world: Transform3D) -> float:
	var radius := (world * Fields.bounds(batch.index, "bounds")).size.length() / 2
	var metres := (Fields.number(batch.index, "visibleWithin", INF) + radius) * _longest_axis(_model.scene.transform)
	return metres if metres < _FURTHEST_METRES else 0.0


func _skin(index: int) -> Skin:
	if not _skins.has(index):
		var described := _glb.item("skins", index)
		var joints := Fields.integers(described, "joints")
		var matrices := _glb.floats(Fields.integer(described, "inverseBindMatrices", -1), 16)
		var skin := Skin.new()
		_skins[index] = skin
		var are_bones := _hierarchy.bones.has_all(Array(joints))
		if joints.is_empty() or not are_bones or matrices.size() < 16 * joints.size():
			_glb.fail("skins[%d] lacks a joint or a matrix" % index)
			return skin
		for joint in joints.size():
			skin.add_bind(_hierarchy.bones[joints[joint]], Fields.matrix_at(matrices, 16 * joint))
	return _skins[index]


func _add_lights() -> void:
	var definitions := Fields.objects(Glb.extension(_glb.json, "KHR_lights_punctual"), "lights")
	for lit in Fields.objects(_scene.index, "lights"):
		var node := Fields.integer(lit, "node", -1)
		var definition := Fields.integer(Glb.extension(_glb.item("nodes", node), "KHR_lights_punctual"), "light", -1)
		if definition < 0 or definition >= definitions.size():
			_glb.fail("nodes[%d] has no light" % node)
			return
		var light := Lights.build(definitions[definition], lit)
		_hierarchy.node_of(node).add_child(light, true)
		_model.lights.append(light)


func _add_effects() -> void:
	for effect in Fields.objects(_scene.index, "effects"):
		var entry := Fields.text(effect, "texture")
		var volume := Fields.bounds(effect, "volume") if Fields.object(effect, "volume") else _model.bounds
		var emitter := Particles.build(effect, volume, _materials.texture(entry) if entry else null)
		_model.add_child(emitter, true)
		_model.emitters.append(emitter)
		var carrier := Fields.object(effect, "carrier")
		if carrier or Fields.text(effect, "on") == "hit":
			var node := _hierarchy.node_of(Fields.integer(carrier, "node", -1)) if carrier else null
			_model._effect_sources.append(CloudBakerModel.EffectSources.new(effect, emitter, node))
		_model._particle_materials.append(emitter.multimesh.mesh.surface_get_material(0))


## Each looping clip has a player of its own, since they run side by side, each to its own length.
func _add_clips() -> void:
	var described := Fields.objects(_glb.json, "animations")
	if described.is_empty():
		return
	var builder := ClipBuilder.new(_glb, _hierarchy, drawn)
	var looping := Fields.integers(_scene.index, "clips")
	var names := Names.new()
	var all := AnimationLibrary.new()
	_model.animation_player = _add_player("AnimationPlayer", all)
	for index in described.size():
		if _worker.cancelled or _glb.fault:
			return
		var clip := builder.build(described[index])
		var clip_name := names.claim(Fields.text(described[index], "name"), "clip %d" % index)
		all.add_animation(clip_name, clip)
		if looping.has(index):
			clip.loop_mode = Animation.LOOP_LINEAR
			var one := AnimationLibrary.new()
			one.add_animation(clip_name, clip)
			var loop := _add_player("Loop %d" % index, one)
			loop.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
			_model._loops.append(loop)


func _add_player(player_name: String, library: AnimationLibrary) -> AnimationPlayer:
	var player := AnimationPlayer.new()
	player.name = player_name
	player.root_node = ^"../Scene"
	player.add_animation_library(&"", library)
	_model.add_child(player, true)
	return player


func _add_springs(springs: Dictionary) -> void:
	var nodes := SpringBones.nodes_of(springs)
	if not _hierarchy.bones.has_all(Array(nodes)):
		_glb.fail("a spring names a node that does not exist")
	elif nodes:
		var bones := SpringBones.new()
		bones.build(springs, _hierarchy.bones)
		_model.skeleton.add_child(bones)
		_model.spring_bones = bones


func _add_avatar(avatar: Dictionary) -> void:
	_add_springs(Fields.object(avatar, "springs"))
	var roles := Fields.object(avatar, "bones")
	for role: String in roles:
		if _hierarchy.bones.has(Fields.integer(roles, role, -1)):
			_model.humanoid_bones[role] = _hierarchy.bones[Fields.integer(roles, role)]
	var expressions := Fields.object(avatar, "expressions")
	for expression_name: String in expressions:
		var expression := CloudBakerModel.FaceExpression.new()
		var flags := Fields.object(Fields.object(avatar, "expressionFlags"), expression_name)
		expression.is_binary = Fields.flag(flags, "isBinary")
		expression.flags = flags
		for flag in _OVERRIDDEN:
			if expression_name in _OVERRIDDEN[flag]:
				expression.yields_to = flag
		for bind in Fields.objects(expressions, expression_name):
			_bind(expression, bind)
		_model._expressions[expression_name] = expression


func _bind(expression: CloudBakerModel.FaceExpression, bind: Dictionary) -> void:
	var shape := Fields.integer(bind, "target", -1)
	for instance: GeometryInstance3D in drawn.get(Fields.integer(bind, "node", -1), []):
		var morphing := instance as MeshInstance3D
		if morphing != null and shape >= 0 and shape < morphing.get_blend_shape_count():
			expression.instances.append(morphing)
			expression.shapes.append(shape)
			expression.weights.append(Fields.number(bind, "weight", 1))


func _add_slots() -> void:
	var roots := Fields.object(_scene.index, "slots")
	var placements := Fields.object(_scene.index, "slotPlacements")
	for slot: String in placements:
		_model.slots[slot] = _hierarchy.node_of(Fields.integer(roots, slot, -1))
		_model.slot_placements[slot] = Fields.transform(placements, slot)


func _add_ui_images() -> void:
	for image_name in _scene.pack.get_ui_image_names():
		var image := _scene.pack.get_ui_image(image_name)
		if image != null:
			_worker.admit(image.get_data_size())
			_model.ui_images[image_name] = ImageTexture.create_from_image(image)


static func _longest_axis(transform: Transform3D) -> float:
	return maxf(transform.basis.x.length(), maxf(transform.basis.y.length(), transform.basis.z.length()))
