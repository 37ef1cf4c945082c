extends RefCounted
## Makes the meshes of one pack: an [ArrayMesh] for each primitive, with its levels of detail and blend shapes.

const Fields := preload("../pack/fields.gd")
const Glb := preload("../pack/glb.gd")
const PackScene := preload("../pack/pack_scene.gd")
const MaterialBuilder := preload("material_builder.gd")
const Names := preload("names.gd")
const Worker := preload("worker.gd")

## Roughly, for pacing uploads.
const _VERTEX_BYTES := 48
const _MORPHED_VERTEX_BYTES := 20
## Godot takes no level whose error is 0, nor two whose errors are equal.
const _LEAST_ERROR := 1e-9
const _LEAST_ERROR_STEP := 1.001


## How a batch is drawn, where that changes its meshes.
class Use:
	## Whether something that the engine does not see mirrors it: a skeleton, or a shader.
	var mirrored := false
	## From a length in the mesh's node to one in the scene.
	var scale := 1.0
	## For a pool, which has one level, and no instances but its own.
	var pooled := false


var _scene: PackScene
var _glb: Glb
var _materials: MaterialBuilder
var _worker: Worker
var _built: Dictionary[Array, Array] = {}


func _init(scene: PackScene, materials: MaterialBuilder, worker: Worker) -> void:
	_scene = scene
	_glb = scene.glb
	_materials = materials
	_worker = worker


## A batch's meshes, which are none once the scene has a fault.
func meshes(batch: PackScene.Batch, use: Use) -> Array[ArrayMesh]:
	var errors := Fields.numbers(batch.index, "lodErrors", [0, 0, 0])
	for lod in errors.size():
		errors[lod] = maxf(errors[lod] / use.scale, _LEAST_ERROR if lod == 0 else errors[lod - 1] * _LEAST_ERROR_STEP)
	# Nodes share meshes unless their levels would change at distances that differ by a tenth or more.
	var key := [batch.meshes, use.mirrored, roundi(10 * log(errors[2])), batch.repeats if use.pooled else []]
	if not _built.has(key):
		var made: Array[ArrayMesh] = []
		for primitive in batch.primitives:
			if _glb.fault.is_empty() and not _worker.cancelled:
				made.append(_build(batch, primitive, use, errors))
		_built[key] = made
	var none: Array[ArrayMesh] = []
	return none if _glb.fault or _worker.cancelled else _built[key]


func _build(batch: PackScene.Batch, primitive: int, use: Use, errors: PackedFloat32Array) -> ArrayMesh:
	var described := _primitive(batch, _scene.finest_lod, primitive)
	var attributes := Fields.object(described, "attributes")
	var arrays := _vertex_arrays(attributes)
	var indices := _glb.triangles(Fields.integer(described, "indices", -1), use.mirrored)
	arrays[Mesh.ARRAY_INDEX] = indices
	var material := _materials.material(Fields.integer(described, "material", -1), attributes.has("COLOR_0"))
	var shapes: Array[Array] = []
	var lods: Dictionary[float, PackedInt32Array] = {}
	if use.pooled:
		arrays = _repeated(arrays, batch.repeats) if batch.repeats and _glb.fault.is_empty() else arrays
	else:
		for target in Fields.objects(described, "targets"):
			shapes.append(_blend_shape(arrays, target))
		var finer := indices.size()
		for lod in range(_scene.finest_lod + 1, PackScene.COARSEST_LOD + 1):
			var accessor := Fields.integer(_primitive(batch, lod, primitive), "indices", -1)
			if _glb.count(accessor) < finer:
				lods[errors[lod]] = _glb.triangles(accessor, use.mirrored)
				finer = _glb.count(accessor)
	var mesh := ArrayMesh.new()
	if _glb.fault:
		return mesh
	var source := _glb.item("meshes", batch.meshes[_scene.finest_lod])
	mesh.resource_name = Fields.text(source, "name")
	_name_blend_shapes(mesh, Fields.list(Fields.object(source, "extras"), "targetNames"), shapes.size())
	var positions: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	_worker.admit(positions.size() * (_VERTEX_BYTES + _MORPHED_VERTEX_BYTES * shapes.size()))
	var format := _colour_format(arrays)
	if arrays[Mesh.ARRAY_CUSTOM2] != null:
		format |= Mesh.ARRAY_CUSTOM_RG_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM2_SHIFT
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, shapes, lods, format)
	mesh.surface_set_material(0, material)
	return mesh


func _primitive(batch: PackScene.Batch, lod: int, primitive: int) -> Dictionary:
	return Fields.objects(_glb.item("meshes", batch.meshes[lod]), "primitives")[primitive]


## Colours go to CUSTOM0, since COLOR has 8 bits of linear light, which would band and darken the baker's base colours.
func _vertex_arrays(attributes: Dictionary) -> Array:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	var position := Fields.integer(attributes, "POSITION", -1)
	for attribute: String in attributes:
		var accessor := Fields.integer(attributes, attribute, -1)
		if _glb.count(accessor) != _glb.count(position):
			_glb.fail("accessors[%d] does not have an element for each vertex" % accessor)
		match attribute:
			"POSITION":
				arrays[Mesh.ARRAY_VERTEX] = _glb.vectors(accessor)
			"NORMAL":
				arrays[Mesh.ARRAY_NORMAL] = _glb.vectors(accessor)
			"TANGENT":
				arrays[Mesh.ARRAY_TANGENT] = _glb.floats(accessor, 4)
			"TEXCOORD_0":
				arrays[Mesh.ARRAY_TEX_UV] = _glb.uvs(accessor)
			"TEXCOORD_1":
				arrays[Mesh.ARRAY_TEX_UV2] = _glb.uvs(accessor)
			"COLOR_0":
				arrays[Mesh.ARRAY_CUSTOM0] = _colours(accessor)
			"_CHANNEL":
				# Its four bytes as one number, since of four components the Compatibility renderer would read one.
				var links := _glb.colours(accessor).to_int32_array()
				arrays[Mesh.ARRAY_CUSTOM1] = type_convert(links, TYPE_PACKED_FLOAT32_ARRAY)
			"JOINTS_0":
				arrays[Mesh.ARRAY_BONES] = _glb.joints(accessor)
			"WEIGHTS_0":
				arrays[Mesh.ARRAY_WEIGHTS] = _glb.floats(accessor, 4)
			"_TOON":
				arrays[Mesh.ARRAY_CUSTOM2] = _glb.floats(accessor, 2)
	if arrays[Mesh.ARRAY_VERTEX] == null:
		_glb.fail("a primitive has no positions")
	if attributes.has("JOINTS_0") != attributes.has("WEIGHTS_0"):
		_glb.fail("a primitive has only one of joints and weights")
	return arrays


## Compatibility reads only the first channels of a custom attribute that is not floats.
func _colours(accessor: int) -> Variant:
	if RenderingServer.get_current_rendering_method() == "gl_compatibility":
		return _glb.floats(accessor, 4)
	return _glb.colours(accessor)


## The whole shape, and not its offsets: Godot stores normals as directions, so it has no offset of nothing.
func _blend_shape(base: Array, target: Dictionary) -> Array:
	var shape := []
	shape.resize(Mesh.ARRAY_MAX)
	shape[Mesh.ARRAY_TANGENT] = base[Mesh.ARRAY_TANGENT]
	for array: int in [Mesh.ARRAY_VERTEX, Mesh.ARRAY_NORMAL]:
		var attribute := "POSITION" if array == Mesh.ARRAY_VERTEX else "NORMAL"
		shape[array] = base[array]
		if base[array] != null and target.has(attribute):
			var values: PackedVector3Array = base[array]
			shape[array] = _moved(values, _glb.offsets(Fields.integer(target, attribute, -1)))
	return shape


func _moved(base: PackedVector3Array, offsets: Glb.Offsets) -> PackedVector3Array:
	if offsets.first + offsets.values.size() > base.size():
		_glb.fail("a morph target moves vertices that its mesh lacks")
		return base
	var moved := base.duplicate()
	var at := offsets.first
	for offset in offsets.values:
		moved[at] += offset
		at += 1
	return moved


static func _name_blend_shapes(mesh: ArrayMesh, given: Array, count: int) -> void:
	var names := Names.new()
	mesh.blend_shape_mode = Mesh.BLEND_SHAPE_MODE_NORMALIZED
	for shape in count:
		mesh.add_blend_shape(names.claim(str(given[shape]) if shape < given.size() else "", "shape %d" % shape))


static func _colour_format(arrays: Array) -> int:
	var format := Mesh.ARRAY_CUSTOM_RGBA8_UNORM
	if arrays[Mesh.ARRAY_CUSTOM0] is PackedFloat32Array:
		format = Mesh.ARRAY_CUSTOM_RGBA_FLOAT
	elif arrays[Mesh.ARRAY_CUSTOM0] != null and len(arrays[Mesh.ARRAY_CUSTOM0]) > 4 * len(arrays[Mesh.ARRAY_VERTEX]):
		format = Mesh.ARRAY_CUSTOM_RGBA_HALF
	var links := int(Mesh.ARRAY_CUSTOM_R_FLOAT) if arrays[Mesh.ARRAY_CUSTOM1] != null else 0
	return format << Mesh.ARRAY_FORMAT_CUSTOM0_SHIFT | links << Mesh.ARRAY_FORMAT_CUSTOM1_SHIFT


## One surface that holds a copy for each instance.
static func _repeated(arrays: Array, repeats: Array[Transform3D]) -> Array:
	var joined := []
	joined.resize(Mesh.ARRAY_MAX)
	var positions: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	for number in repeats.size():
		var copy := arrays.duplicate()
		var basis := repeats[number].basis
		copy[Mesh.ARRAY_VERTEX] = repeats[number] * positions
		if arrays[Mesh.ARRAY_NORMAL] != null:
			copy[Mesh.ARRAY_NORMAL] = Transform3D(basis.inverse().transposed(), Vector3.ZERO) * arrays[Mesh.ARRAY_NORMAL]
		if arrays[Mesh.ARRAY_TANGENT] != null:
			var tangents: PackedFloat32Array = arrays[Mesh.ARRAY_TANGENT]
			copy[Mesh.ARRAY_TANGENT] = _turned(tangents, basis)
		var indices: PackedInt32Array = arrays[Mesh.ARRAY_INDEX]
		indices = indices.duplicate()
		for at in indices.size():
			indices[at] += number * positions.size()
		copy[Mesh.ARRAY_INDEX] = indices
		for array in Mesh.ARRAY_MAX:
			joined[array] = copy[array] if joined[array] == null else joined[array] + copy[array]
	return joined


static func _turned(tangents: PackedFloat32Array, basis: Basis) -> PackedFloat32Array:
	var turned := PackedFloat32Array()
	for at in range(0, tangents.size(), 4):
		var tangent := basis * Vector3(tangents[at], tangents[at + 1], tangents[at + 2])
		turned.append_array([tangent.x, tangent.y, tangent.z, tangents[at + 3]])
	return turned
