extends Node3D
## Draws the game itself: the track, the hands and whatever is in the lanes, each in a skin's shape or a built-in one.

const BuiltIns := preload("built_ins.gd")
const ChartRunner := preload("chart_runner.gd")
const Part := preload("slot_part.gd")
const Pool := preload("pool.gd")
const Shaders := preload("../shaders/shaders.gd")

## Blended things are drawn in this order: after scenery, and before the game's own.
enum Priority { TRACK = -4, IN_LANES, ARROWS, SPARKS }

## The places that a skin can fill.
const SLOTS: PackedStringArray = ["target", "obstacle", "wall", "left-hand", "right-hand", "arrow"]
const _WALL_OPACITY := 0.3
## As lanes.gdshaderinc has them, for [code]hidden_where[/code].
const _ARROW_NOTES := 0
const _DOT_NOTES := 1

var runner: ChartRunner
var track := MeshInstance3D.new()
var hands := Node3D.new()
var materials: Array[ShaderMaterial] = []

var _timed: Array[ShaderMaterial] = []
var _moving: Array[Part] = []
## For each hand: its pool, which the two share if they hold the same, a part of what it holds, and its grip.
var _hand_pools: Array[Pool] = []
var _held: Array[Part] = []
var _grips: Array[Transform3D] = [Transform3D.IDENTITY, Transform3D.IDENTITY]


## [param skins] has an array of [Part]s for each slot that a skin fills.
func _init(chart: CloudBakerChart, skins: Dictionary[String, Array]) -> void:
	name = "Playfield"
	runner = ChartRunner.new(chart)
	var pools: Array[Pool] = [runner.target_pool, runner.bomb_pool, runner.wall_pool]
	for slot in pools.size():
		var parts: Array = skins.get(SLOTS[slot], [])
		if pools[slot].capacity > 0:
			_fill(pools[slot], SLOTS[slot], parts)
	if chart.targets:
		var arrow: Array = skins.get("arrow", [])
		if arrow:
			_fill(runner.target_pool, "arrow", arrow)
		_add_own(runner.target_pool, BuiltIns.squares(1).to_mesh(), Shaders.ARROW, Priority.ARROWS)
		runner.target_pool.materials[-1].set_shader_parameter(&"hidden_where", _ARROW_NOTES if arrow else -1)
		_add_own(runner.effect_pool, BuiltIns.squares(BuiltIns.SPARKS).to_mesh(), Shaders.SPARKS, Priority.SPARKS)
		runner.effect_pool.materials[0].set_shader_parameter(&"lifetime", ChartRunner.SPARK_SECONDS)
	_add_track()
	for pool: Pool in [runner.target_pool, runner.bomb_pool, runner.wall_pool, runner.effect_pool]:
		add_child(pool)
		_timed.append_array(pool.materials)
	materials.assign(_timed)
	_add_hands(skins)
	for material in materials:
		material.set_shader_parameter(&"left_colour", _light_of(chart.left_colour))
		material.set_shader_parameter(&"right_colour", _light_of(chart.right_colour))
		material.set_shader_parameter(&"wall_colour", _light_of(chart.wall_colour))
	for material in _timed:
		material.set_shader_parameter(&"metres_per_second", chart.metres_per_second)
		material.set_shader_parameter(&"half_jump_seconds", chart.half_jump_seconds)


func _ready() -> void:
	for hand in 2:
		var grip := Transform3D(Basis(Vector3.RIGHT, 0.5), Vector3(hand - 0.5, 1.1, 0.4))
		_hand_pools[hand].show_member(hand, grip, Pool.custom_of(0, hand))
		_grips[hand] = grip


func place_hand(hand: int, grip: Transform3D) -> void:
	_grips[hand] = grip
	_hand_pools[hand].move_member(hand, grip)
	_carry_effects(hand)


## Call it after the skins' models have been brought to the same time.
func show_at(seconds: float) -> void:
	for material in _timed:
		material.set_shader_parameter(&"seconds", seconds)
	track.rotation.y = -deg_to_rad(runner.heading)
	for part in _moving:
		part.pose()
	for hand in 2:
		_carry_effects(hand)


## Puts one of everything ahead of the player, for the warm-up.
func show_one_of_each() -> void:
	for pool: Pool in [runner.target_pool, runner.bomb_pool, runner.wall_pool, runner.effect_pool]:
		if pool.capacity > 0:
			pool.show_member(0, Transform3D(Basis.IDENTITY, Vector3(0, 1, -3)), Pool.custom_of(0, 0))


func _add_hands(skins: Dictionary[String, Array]) -> void:
	hands.name = "Hands"
	add_child(hands)
	var slots := PackedStringArray()
	for place: String in ["left-hand", "right-hand"]:
		var parts: Array = skins.get(place, [])
		var first: Part = parts[0] if parts else null
		_held.append(first)
		slots.append(first.slot if first else "")
		if slots.size() == 2 and slots[0] == slots[1]:
			_hand_pools.append(_hand_pools[0])
			return
		var pool := Pool.new(place, 2, Pool.Motion.NONE)
		_fill(pool, place, parts)
		_hand_pools.append(pool)
		hands.add_child(pool)
		materials.append_array(pool.materials)


## Takes along the effects that sit on what a hand holds. One hand alone is both of an effect's sources.
func _carry_effects(hand: int) -> void:
	var part := _held[hand]
	if part == null or not is_inside_tree():
		return
	for effect in part.model._effect_sources:
		if effect.slot == part.slot:
			var in_skin := part.model.scene.global_transform.affine_inverse() * effect.node.global_transform
			for source in 2:
				if source == hand or part.slot != "hand":
					effect.carry(source, _grips[hand] * part.placement * in_skin, runner.chart.get_colour(hand))


## A wall is always the box that shows its true size, and a skin's shape is seen through inside that.
func _fill(pool: Pool, slot: String, parts: Array) -> void:
	for part: Part in parts:
		var material: ShaderMaterial = part.mesh.surface_get_material(0).duplicate()
		material.set_shader_parameter(&"tinted", slot == "target")
		material.set_shader_parameter(&"hidden_where", _DOT_NOTES if slot == "arrow" else -1)
		part.model._show.materials.append(material)
		if slot == "wall":
			var colour: Vector4 = material.get_shader_parameter(&"base_colour")
			material.shader = Shaders.blended(material.shader)
			material.set_shader_parameter(&"base_colour", colour * Vector4(1, 1, 1, _WALL_OPACITY))
		elif Shaders.is_blended(material.shader):
			pool.keeps_order = true
		# The parts of a pool are equally far away, so an offset alone keeps the creator's order among them.
		pool.add_part(part.mesh, material).sorting_offset = 0.01 * (material.render_priority - 101)
		material.render_priority = Priority.IN_LANES
		part.material = material
		part.pose()
		if part.model.is_animated():
			_moving.append(part)
	if parts.is_empty() or slot == "wall":
		var material := BuiltIns.material_of(slot)
		material.set_shader_parameter(&"tinted", slot == "target" or slot.ends_with("-hand"))
		material.render_priority = Priority.IN_LANES
		pool.add_part(BuiltIns.shape_of(slot).to_mesh(), material)


func _add_track() -> void:
	var material := BuiltIns.material(Shaders.TRACK)
	material.render_priority = Priority.TRACK
	track.name = "Track"
	track.mesh = BuiltIns.track().to_mesh()
	track.material_override = material
	track.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(track)
	_timed.append(material)


## The engine would take a [Color] for sRGB.
static func _light_of(colour: Color) -> Vector3:
	return Vector3(colour.r, colour.g, colour.b)


static func _add_own(pool: Pool, mesh: Mesh, shader: Shader, priority: Priority) -> void:
	var material := BuiltIns.material(shader)
	material.render_priority = priority
	pool.add_part(mesh, material)
