extends RefCounted
## Checks that a scene's vertices point at nothing that it lacks. The engine does not, and a GPU would read past its
## buffers.

const Fields := preload("fields.gd")
const PackScene := preload("pack_scene.gd")


## Gives the scene a fault if an index or a joint is out of range.
static func check(scene: PackScene) -> void:
	var glb := scene.glb
	# Each accessor, its components, and what its numbers must be under.
	var uses: Dictionary[Vector3i, bool] = {}
	for batch: PackScene.Batch in scene.batches.values():
		var node := glb.item("nodes", batch.node)
		var levels := Array(batch.meshes.slice(scene.finest_lod)).map(
			func(mesh: int) -> Array[Dictionary]: return Fields.objects(glb.item("meshes", mesh), "primitives")
		)
		for primitive in batch.primitives:
			var finest: Dictionary = levels[0][primitive]
			var attributes := Fields.object(finest, "attributes")
			var vertices := glb.count(Fields.integer(attributes, "POSITION", -1))
			for level: Array[Dictionary] in levels:
				uses[Vector3i(Fields.integer(level[primitive], "indices", -1), 1, vertices)] = true
			if node.has("skin"):
				var joints := Fields.list(glb.item("skins", Fields.integer(node, "skin")), "joints").size()
				uses[Vector3i(Fields.integer(attributes, "JOINTS_0", -1), 4, joints)] = true
	for use in uses:
		if not glb.is_below(use.x, use.y, use.z):
			glb.fail("accessors[%d] names a %s that does not exist" % [use.x, "vertex" if use.y == 1 else "joint"])
