extends Node3D
## Everything that one selection can show. It is built on a worker, and from then on no node is made or freed.

const PackScene := preload("../pack/pack_scene.gd")
const ModelBuilder := preload("../scene/model_builder.gd")
const Worker := preload("../scene/worker.gd")
const BuiltIns := preload("built_ins.gd")
const Playfield := preload("playfield.gd")

## Moves the middle of a pack's render orders to below the playfield's.
const _SCENERY_PRIORITY := -66

var models: Array[CloudBakerModel] = []
var playfield: Playfield

## Those of everything but environments.
var _in_play: Array[ShaderMaterial] = []
var _skins: Dictionary[String, Array] = {}
var _spots_taken := 0


func _init() -> void:
	name = "Stage"


## Builds a mod and stands it in its place. Returns whether it could.
func add_mod(scene: PackScene, worker: Worker) -> bool:
	var builder := ModelBuilder.new(scene, worker)
	builder.pooled = scene.pack.type == "skin"
	var model := builder.build()
	if model == null:
		return false
	model.runs_by_itself = false
	models.append(model)
	add_child(model, true)
	var materials := model.materials.duplicate()
	for emitter in model.emitters:
		materials.append(emitter.multimesh.mesh.surface_get_material(0))
	if model.type == "environment":
		_make_scenery(model, materials)
		return true
	_in_play.append_array(materials)
	if builder.pooled:
		_take_slots(scene, builder, model)
	else:
		_stand_beside_track(model)
	return true


## Call it once the mods are there.
func add_playfield(chart: CloudBakerChart) -> void:
	for model in models:
		model._show.chart = chart
	playfield = Playfield.new(chart, _skins)
	playfield.runner.target_hit.connect(_fire_effects)
	add_child(playfield)
	_in_play.append_array(playfield.materials)


## Gives a uniform to every material but those of environments.
func set_in_play(uniform: StringName, value: Variant) -> void:
	for material in _in_play:
		material.set_shader_parameter(uniform, value)


## Whether one of its environments has a track of its own.
func replaces_track() -> bool:
	return models.any(func(model: CloudBakerModel) -> bool: return model._show.replaces_track)


## Forgets the hits of the last play.
func clear_effects() -> void:
	for model in models:
		for effect in model._effect_sources:
			effect.clear()


func show_at(seconds: float) -> void:
	for model in models:
		model.show_at(seconds)
	playfield.show_at(seconds)


func _fire_effects(target: CloudBakerTarget, seconds: float) -> void:
	for model in models:
		for effect in model._effect_sources:
			if effect.node == null:
				var place := model.transform.affine_inverse() * target.get_transform_at(seconds).origin
				effect.fire(place, playfield.runner.chart.get_colour(target.hand), seconds)


## Scenery is dimmed as the report shows it, and what it blends comes before all that is in play.
static func _make_scenery(model: CloudBakerModel, materials: Array) -> void:
	for mesh in model.meshes:
		mesh.layers = CloudBakerSurroundings.SCENERY_LAYER
	for material: ShaderMaterial in materials:
		material.set_shader_parameter(&"ambient_share", CloudBakerSurroundings.SCENERY_SHARE)
		material.render_priority = clampi(
			material.render_priority + _SCENERY_PRIORITY, Material.RENDER_PRIORITY_MIN, Playfield.Priority.TRACK - 1
		)


## Spots run right, left, then further off, each turned towards the player.
func _stand_beside_track(model: CloudBakerModel) -> void:
	var side := 1 if _spots_taken % 2 == 0 else -1
	var rank := _spots_taken >> 1
	_spots_taken += 1
	model.position = Vector3(side * (2.5 + 0.6 * rank), 0.1, -2.4 - 2.5 * rank)
	model.rotation.y = side * -0.5
	var material := BuiltIns.surface(0, 0.7)
	var plinth := MeshInstance3D.new()
	plinth.name = "Plinth"
	plinth.mesh = BuiltIns.plinth().to_mesh()
	plinth.material_override = material
	plinth.transform = model.transform
	plinth.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(plinth, true)
	_in_play.append(material)


## A skin's meshes go to the pools. Its nodes stay, empty, for its clips to move. The last skin to fill a slot has it.
func _take_slots(scene: PackScene, builder: ModelBuilder, model: CloudBakerModel) -> void:
	if scene.in_slot("target"):
		_skins.erase("arrow")
	for place in Playfield.SLOTS:
		var slot := scene.slot_for(place)
		var parts: Array[Playfield.Part] = []
		for batch in scene.in_slot(slot):
			for instance: MeshInstance3D in builder.drawn[batch.node]:
				var part := Playfield.Part.new()
				part.mesh = instance.mesh
				part.placement = model.slot_placements.get(slot, Transform3D.IDENTITY)
				part.rest = builder.rest_transform(batch)
				part.node = instance
				part.model = model
				part.slot = slot
				parts.append(part)
		if parts:
			_skins[place] = parts
	for instance: MeshInstance3D in model.meshes:
		instance.mesh = null
	for light in model.lights:
		light.free()
	model.meshes.clear()
	model.lights.clear()
