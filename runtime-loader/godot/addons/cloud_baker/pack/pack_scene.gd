extends RefCounted
## The scene of a pack that is not a song, read far enough to count its costs. Nothing of it is on the GPU.

const Fields := preload("fields.gd")
const Glb := preload("glb.gd")
const Ktx2 := preload("ktx2.gd")

const COARSEST_LOD := 2


## One drawn node.
class Batch:
	var node := 0
	## The manifest's entry for it.
	var index := {}
	## The glTF mesh of LOD0 to LOD2. A level that the pack lacks has its nearest.
	var meshes := PackedInt32Array()
	## The primitives of each mesh that are drawn, and their triangles at each level.
	var primitives := PackedInt32Array()
	var triangles := PackedInt32Array()
	## Its instances, if it has any.
	var repeats: Array[Transform3D] = []


var pack: CloudBakerPack
## The manifest's [code]scene[/code].
var index: Dictionary
var glb: Glb
var textures: Dictionary[String, Ktx2] = {}
## The nodes of the scene, parents first, each with its parent or -1.
var parents: Dictionary[int, int] = {}
## Each node's transform within the scene, at rest.
var worlds: Dictionary[int, Transform3D] = {}
var batches: Dictionary[int, Batch] = {}
## The finest level that is to be shown.
var finest_lod: int
## Whether its toon outlines are left out.
var without_outlines := false:
	set(value):
		without_outlines = value
		for node in batches:
			_count(batches[node])


## [param sampled] lists the families of texture format that the GPU takes.
func _init(opened: CloudBakerPack, sampled: PackedStringArray) -> void:
	pack = opened
	finest_lod = pack.starting_lod
	index = Fields.object(pack.manifest, "scene")
	glb = Glb.new(pack)
	for entry in pack.get_entry_names():
		if CloudBakerPack.is_texture(entry):
			textures[entry] = Ktx2.new(pack._entries, entry, sampled)
	_read_hierarchy()
	for described in Fields.objects(index, "batches"):
		var batch := _read_batch(described)
		batches[batch.node] = batch


## What has been found wrong so far, as a sentence that names the file, or nothing. No other thread may be reading.
func get_error_message() -> String:
	var fault := _find_fault()
	# The hashes tell a file that was damaged from one that was baked so.
	if fault and pack.check_hashes() != OK:
		return pack.error_message
	return "%s %s" % [pack.path, fault] if fault else ""


## The batches of a skin that fill a slot, which may be none. A skin that names no slot is all hand.
func in_slot(slot: String) -> Array[Batch]:
	var filling: Array[Batch] = []
	var slots := Fields.object(index, "slots")
	if pack.type != "skin" or not (slots.has(slot) or (slots.is_empty() and slot == "hand")):
		return filling
	var root := Fields.integer(slots, slot, -1)
	# An arrow is no part of its target, even if it lies under it.
	var apart := Fields.integer(slots, "arrow", -1) if slot == "target" else -1
	for node in batches:
		var above := node
		while above != root and above != apart and above >= 0:
			above = parents.get(above, -1)
		if above == root:
			filling.append(batches[node])
	return filling


## The slot that fills a place in the game. A hand that has no slot of its own holds [code]hand[/code].
func slot_for(place: String) -> String:
	return "hand" if place.ends_with("-hand") and not Fields.object(index, "slots").has(place) else place


## How much a level differs from the source where players see it.
func loss_at(lod: int) -> float:
	return Fields.numbers(index, "lodLoss", [0, 0, 0])[lod]


static func rotation_of(node: Dictionary) -> Quaternion:
	var xyzw := Fields.numbers(node, "rotation", [0, 0, 0, 1])
	return Quaternion(xyzw[0], xyzw[1], xyzw[2], xyzw[3]).normalized()


static func transform_of(node: Dictionary) -> Transform3D:
	var basis := Basis(rotation_of(node)).scaled_local(Fields.vector(node, "scale", Vector3.ONE))
	return Transform3D(basis, Fields.vector(node, "translation"))


func _find_fault() -> String:
	if not pack.has_entry(CloudBakerPack.SCENE):
		return "holds no scene. Choose a mod that is not a song"
	for entry in textures:
		if textures[entry].fault:
			return "has a texture, %s, that %s" % [entry, textures[entry].fault]
	return "has a scene that cannot be read (%s). Bake the mod again" % glb.fault if glb.fault else ""


func _read_hierarchy() -> void:
	var waiting: Array[Vector2i] = []
	for root in Fields.integers(glb.item("scenes", 0), "nodes"):
		waiting.append(Vector2i(root, -1))
	var next := 0
	while next < waiting.size():
		var node := waiting[next].x
		var parent := waiting[next].y
		next += 1
		if parents.has(node):
			glb.fail("nodes[%d] has two parents" % node)
			return
		var described := glb.item("nodes", node)
		parents[node] = parent
		worlds[node] = (worlds[parent] if parent >= 0 else Transform3D.IDENTITY) * transform_of(described)
		for child in Fields.integers(described, "children"):
			waiting.append(Vector2i(child, node))


func _read_batch(described: Dictionary) -> Batch:
	var batch := Batch.new()
	batch.index = described
	batch.node = Fields.integer(described, "node", -1)
	if not parents.has(batch.node):
		glb.fail("nodes[%d] is not in the scene" % batch.node)
	var node := glb.item("nodes", batch.node)
	batch.repeats = _read_repeats(Fields.object(Glb.extension(node, "EXT_mesh_gpu_instancing"), "attributes"))
	var levels := PackedInt32Array([batch.node]) + Fields.integers(Glb.extension(node, "MSFT_lod"), "ids")
	for lod in COARSEST_LOD + 1:
		var level := levels[clampi(lod - pack.starting_lod, 0, levels.size() - 1)]
		batch.meshes.append(Fields.integer(glb.item("nodes", level), "mesh", -1))
	_count(batch)
	return batch


func _count(batch: Batch) -> void:
	var finest := Fields.objects(glb.item("meshes", batch.meshes[0]), "primitives")
	batch.primitives.clear()
	batch.triangles.clear()
	for primitive in finest.size():
		if not (without_outlines and _is_outline(finest[primitive])):
			batch.primitives.append(primitive)
	for mesh in batch.meshes:
		var primitives := Fields.objects(glb.item("meshes", mesh), "primitives")
		var indices := 0
		if primitives.is_empty() or primitives.size() != finest.size():
			glb.fail("the levels of nodes[%d] do not have the same primitives" % batch.node)
		else:
			for primitive in batch.primitives:
				indices += glb.count(Fields.integer(primitives[primitive], "indices", -1))
		batch.triangles.append(roundi(indices / 3.0) * maxi(1, batch.repeats.size()))


func _is_outline(primitive: Dictionary) -> bool:
	var material := glb.item("materials", Fields.integer(primitive, "material", -1))
	return Fields.flag(Glb.extension(material, "CLOUDBAKER_materials_toon"), "outline")


func _read_repeats(attributes: Dictionary) -> Array[Transform3D]:
	var repeats: Array[Transform3D] = []
	if attributes.is_empty():
		return repeats
	var places := glb.vectors(Fields.integer(attributes, "TRANSLATION", -1))
	var turns := glb.floats(Fields.integer(attributes, "ROTATION", -1), 4)
	var sizes := glb.vectors(Fields.integer(attributes, "SCALE", -1))
	if turns.size() != 4 * places.size() or sizes.size() != places.size():
		glb.fail("its instances' attributes differ in length")
		return repeats
	for i in places.size():
		var turn := Quaternion(turns[4 * i], turns[4 * i + 1], turns[4 * i + 2], turns[4 * i + 3])
		repeats.append(Transform3D(Basis(turn.normalized()).scaled_local(sizes[i]), places[i]))
	return repeats
