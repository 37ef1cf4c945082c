class_name CloudBakerSurroundings
extends WorldEnvironment
## The evening sky, the light and the haze in which the report shows a mod.
##
## Mods are lit as any Godot material is, so a game can have an [Environment] and lights of its own instead. With
## neither, most are black.

const Shaders := preload("../shaders/shaders.gd")

## The jukebox puts environments on render layer 20 alone, so that a light can treat them apart.
const SCENERY_LAYER := 1 << 19
## How much of the ambient light and of the key light they get.
const SCENERY_SHARE := 0.55
const _TOWARDS_KEY_LIGHT := Vector3(-0.35, 0.7, 0.62)
const _KEY_LIGHT := Color(1.0, 0.925, 0.825)
const _KEY_ENERGY := 2 / PI
const _AMBIENT_SHARE := 0.7
const _STUDIO_BACKGROUND := Color(0.25, 0.26, 0.31)

## A white studio with a grey ground, as in the reference players' overview.
@export var studio := false:
	set(value):
		studio = value
		_apply()

var _sky := ShaderMaterial.new()


func _init() -> void:
	_sky.shader = Shaders.SKY
	environment = Environment.new()
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_SKY
	environment.ambient_light_sky_contribution = _AMBIENT_SHARE
	environment.reflected_light_source = Environment.REFLECTION_SOURCE_SKY
	environment.sky = Sky.new()
	environment.sky.sky_material = _sky
	environment.sky.radiance_size = Sky.RADIANCE_SIZE_32
	environment.sky.process_mode = Sky.PROCESS_MODE_QUALITY
	# Fitted to the report's haze, which is 0.45 * (1 - exp(-metres / 140)).
	environment.fog_mode = Environment.FOG_MODE_DEPTH
	environment.fog_density = 0.45
	environment.fog_depth_begin = 0
	environment.fog_depth_end = 450
	environment.fog_depth_curve = 0.38
	environment.fog_light_color = Color(0.128, 0.04, 0.16).linear_to_srgb()
	environment.fog_sky_affect = 0
	_add_key_light(0xFFFFF & ~SCENERY_LAYER, _KEY_ENERGY)
	_add_key_light(SCENERY_LAYER, _KEY_ENERGY * SCENERY_SHARE)
	_apply()


func _add_key_light(layers: int, energy: float) -> void:
	var light := DirectionalLight3D.new()
	light.basis = Basis.looking_at(-_TOWARDS_KEY_LIGHT)
	light.light_color = _KEY_LIGHT.linear_to_srgb()
	light.light_energy = energy
	light.light_specular = 1
	light.light_cull_mask = layers
	light.sky_mode = DirectionalLight3D.SKY_MODE_LIGHT_ONLY
	add_child(light, false, INTERNAL_MODE_BACK)


func _apply() -> void:
	environment.background_mode = Environment.BG_COLOR if studio else Environment.BG_SKY
	environment.fog_enabled = not studio
	var above := Vector3(1.1, 1.1, 1.15) if studio else Vector3(0.46, 0.5, 0.75)
	var below := Vector3(0.3, 0.29, 0.28) if studio else Vector3(0.2, 0.13, 0.22)
	# The Compatibility renderer clips a sky's light at 1, so there the sky is dimmed and counts for more. That renderer
	# applies the energy twice: to the sky's sRGB as it stores it, and to its light.
	var clips := RenderingServer.get_current_rendering_method() == "gl_compatibility"
	var excess := maxf(1, above[above.max_axis_index()]) if clips else 1.0
	environment.background_energy_multiplier = excess
	environment.background_color = Color(_STUDIO_BACKGROUND / excess, 1)
	_sky.set_shader_parameter(&"light_above", above / excess ** 3.2)
	_sky.set_shader_parameter(&"light_below", below / excess ** 3.2)
