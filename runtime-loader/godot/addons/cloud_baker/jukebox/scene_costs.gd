extends RefCounted
## Counts what mods cost together with the built-ins, at a chart's busiest moment, as the Java client does.

const Fields := preload("../pack/fields.gd")
const PackScene := preload("../pack/pack_scene.gd")
const BuiltIns := preload("../stage/built_ins.gd")
const Playfield := preload("../stage/playfield.gd")

## The sky, the built-in arrows and the sparks.
const _LOOSE_DRAWS := 3

var _chart: Dictionary
## Draws and triangles.
var _built_in: Dictionary[String, Vector2i] = {}


## [param chart] is the manifest's summary of one, or empty.
func _init(chart: Dictionary) -> void:
	_chart = chart
	_built_in["plinth"] = Vector2i(1, BuiltIns.plinth().count_triangles())
	for slot in Playfield.SLOTS:
		_built_in[slot] = Vector2i(1, BuiltIns.shape_of(slot).count_triangles())
	_built_in["arrow"] = Vector2i.ZERO


## By the profile's rules, with each mod at its finest level that is to be shown.
func count(mods: Array[PackScene]) -> Dictionary[String, int]:
	var standing := Vector2i.ZERO
	var slots := _built_in.duplicate()
	var filled_by: Dictionary[String, String] = {}
	var tracks := 1
	var costs: Dictionary[String, int] = {
		"draw-calls": _LOOSE_DRAWS,
		"triangles": 0,
		"texture-memory": 0,
		"geometry-memory": 0,
		"particles": 0,
		"peak-objects": Fields.integer(_chart, "peakObjects"),
	}
	for mod in mods:
		costs["draw-calls"] += Fields.list(mod.index, "effects").size()
		costs["geometry-memory"] += mod.pack.get_cost("geometryBytes")
		costs["particles"] += mod.pack.get_cost("particles")
		for entry in mod.textures:
			costs["texture-memory"] += mod.textures[entry].gpu_bytes()
		if mod.pack.type != "skin":
			standing += _sum(mod.batches.values(), mod.finest_lod)
			standing += Vector2i.ZERO if mod.pack.type == "environment" else _built_in["plinth"]
		if Fields.flag(Fields.object(mod.index, "show"), "replacesTrack"):
			tracks = 0
		if mod.in_slot("target"):
			slots["arrow"] = Vector2i.ZERO
		for slot in Playfield.SLOTS:
			var filling := mod.in_slot(mod.slot_for(slot))
			if filling:
				filled_by[slot] = mod.slot_for(slot)
				slots[slot] = _sum(filling, mod.finest_lod) + (_built_in[slot] if slot == "wall" else Vector2i.ZERO)

	var target: Vector2i = slots["target"] + slots["arrow"]
	var bomb: Vector2i = slots["obstacle"]
	var wall: Vector2i = slots["wall"]
	var hands: Vector2i = slots["left-hand"] + slots["right-hand"]
	# Two hands that hold the same are one draw.
	if filled_by.get("left-hand") == filled_by.get("right-hand"):
		hands.x >>= 1
	var notes := Fields.integer(_chart, "peakTargets", Fields.integer(_chart, "peakNotes"))
	var obstacles := Fields.integer(_chart, "peakObstacles")
	var bombs := mini(Fields.integer(_chart, "bombs"), obstacles)
	var squares := 1 + tracks + costs["particles"] + notes * (1 + BuiltIns.SPARKS)
	costs["draw-calls"] += tracks + (standing + target + bomb + wall + hands).x
	costs["triangles"] = (
		standing.y + hands.y + 2 * squares
		+ notes * target.y + bombs * maxi(bomb.y, wall.y) + (obstacles - bombs) * wall.y
	)
	return costs


static func _sum(batches: Array, lod: int) -> Vector2i:
	var total := Vector2i.ZERO
	for batch: PackScene.Batch in batches:
		total += Vector2i(batch.primitives.size(), batch.triangles[lod])
	return total
