extends RefCounted
## Makes the materials and textures of one pack, each once.

const Fields := preload("../pack/fields.gd")
const Glb := preload("../pack/glb.gd")
const Ktx2 := preload("../pack/ktx2.gd")
const PackScene := preload("../pack/pack_scene.gd")
const Parallel := preload("../pack/parallel.gd")
const Shaders := preload("../shaders/shaders.gd")
const ToonStyles := preload("toon_styles.gd")
const Worker := preload("worker.gd")

## Each map's uniform and its glTF field, in the order of the shader's arrays.
const _MAPS: Dictionary[String, String] = {
	"base_colour_map": "baseColorTexture",
	"metallic_roughness_map": "metallicRoughnessTexture",
	"normal_map": "normalTexture",
	"occlusion_map": "occlusionTexture",
	"emissive_map": "emissiveTexture",
	"shade_map": "shadeTexture",
	"shading_shift_map": "shadingShiftTexture",
	"rim_map": "rimTexture",
	"matcap_map": "matcapTexture",
}
## The shader's numbers for glTF's CLAMP_TO_EDGE and MIRRORED_REPEAT. REPEAT is 0.
const _WRAPS: Dictionary[int, int] = {33071: 1, 33648: 2}
const _NEAREST := 9728
const _TOON := "CLOUDBAKER_materials_toon"

## Every material that has been made.
var materials: Array[ShaderMaterial] = []

var _scene: PackScene
var _worker: Worker
var _by_key: Dictionary[Vector2i, ShaderMaterial] = {}
var _textures: Dictionary[String, Texture2D] = {}
## Each map that waits for its texture: its material, its uniform and its entry.
var _unbound: Array[Array] = []


func _init(scene: PackScene, worker: Worker) -> void:
	_scene = scene
	_worker = worker


static func shader_of(described: Dictionary) -> Shader:
	var shading := Shaders.Shading.LIT
	if Fields.objects(Glb.extension(described, _TOON), "styles"):
		if Fields.flag(Glb.extension(described, _TOON), "writesDepth"):
			return Shaders.toon_with_depth(Fields.flag(described, "doubleSided"))
		shading = Shaders.Shading.TOON
	elif Fields.object(described, "extensions").has("KHR_materials_unlit"):
		shading = Shaders.Shading.UNLIT
	return Shaders.surface(shading, Fields.text(described, "alphaMode"), Fields.flag(described, "doubleSided"))


## A glTF material, for a primitive that has vertex colours or for one that has none.
func material(index: int, has_colours: bool) -> ShaderMaterial:
	var key := Vector2i(index, int(has_colours))
	if not _by_key.has(key):
		var made := _build(_scene.glb.item("materials", index))
		made.set_shader_parameter(&"has_colours", has_colours)
		_by_key[key] = made
		materials.append(made)
	return _by_key[key]


## Inflates every texture and uploads it. Another thread may make materials meanwhile.
func add_textures() -> void:
	var entries := _scene.textures.keys()
	# The engine inflates on one thread at a time, so more help only with decoding.
	var decodes := _scene.textures.values().any(func(each: Ktx2) -> bool: return each.decodes)
	var made := Parallel.map(entries, _upload) if decodes else entries.map(_upload)
	for at in entries.size():
		_textures[entries[at]] = made[at]


## Gives the materials their textures, once all of both are made.
func bind_textures() -> void:
	for map in _unbound:
		var made: ShaderMaterial = map[0]
		made.set_shader_parameter(str(map[1]), texture(str(map[2])))
	_unbound.clear()


## The texture of an entry, or [code]null[/code] if the scene has a fault.
func texture(entry: String) -> Texture2D:
	if not _scene.textures.has(entry):
		_scene.glb.fail("it has no texture " + entry)
	return _textures.get(entry)


func _upload(entry: String) -> Texture2D:
	var image: Image = null if _worker.cancelled else _scene.textures[entry].to_image()
	if image == null:
		return null
	_worker.admit(image.get_data_size())
	return ImageTexture.create_from_image(image)


func _build(described: Dictionary) -> ShaderMaterial:
	var pbr := Fields.object(described, "pbrMetallicRoughness")
	var toon := Glb.extension(described, _TOON)
	var base := Fields.numbers(pbr, "baseColorFactor", [1, 1, 1, 1])
	var strength := Fields.number(Glb.extension(described, "KHR_materials_emissive_strength"), "emissiveStrength", 1)
	var made := ShaderMaterial.new()
	made.resource_name = Fields.text(described, "name")
	made.shader = shader_of(described)
	made.render_priority = clampi(
		Fields.integer(Glb.extension(described, "CLOUDBAKER_materials_order"), "renderOrder"), -100, 100
	)
	made.set_shader_parameter(&"base_colour", Vector4(base[0], base[1], base[2], base[3]))
	made.set_shader_parameter(&"emissive", Fields.vector(described, "emissiveFactor") * strength)
	made.set_shader_parameter(&"metallic", Fields.number(pbr, "metallicFactor", 1))
	made.set_shader_parameter(&"roughness", Fields.number(pbr, "roughnessFactor", 1))
	made.set_shader_parameter(&"alpha_cutoff", Fields.number(described, "alphaCutoff", 0.5))
	made.set_shader_parameter(&"normal_scale", Fields.number(Fields.object(described, "normalTexture"), "scale", 1))
	made.set_shader_parameter(
		&"occlusion_strength", Fields.number(Fields.object(described, "occlusionTexture"), "strength", 1)
	)
	made.set_shader_parameter(
		&"specular", Fields.number(Glb.extension(described, "KHR_materials_specular"), "specularFactor", 1)
	)
	if Fields.objects(toon, "styles"):
		made.set_shader_parameter(&"styles", ToonStyles.table(toon))
	_bind_maps(made, described.merged(pbr).merged(toon))
	return made


func _bind_maps(made: ShaderMaterial, uses: Dictionary) -> void:
	var present := 0
	var uv_sets := PackedInt32Array()
	var u_rows := PackedVector3Array()
	var v_rows := PackedVector3Array()
	var samplers := PackedVector4Array()
	for uniform in _MAPS:
		var use := Fields.object(uses, _MAPS[uniform])
		var sampler := Vector4.ZERO
		if not use.is_empty():
			var described := _scene.glb.item("textures", Fields.integer(use, "index", -1))
			var ktx2 := Glb.extension(described, "CLOUDBAKER_texture_ktx2")
			_unbound.append([made, uniform, Fields.text(ktx2, "entry")])
			sampler = _sampler(described, Fields.number(ktx2, "maxLevel", -1))
			present |= 1 << samplers.size()
		var uv := Glb.extension(use, "KHR_texture_transform")
		var offset := Fields.numbers(uv, "offset", [0, 0])
		var size := Fields.numbers(uv, "scale", [1, 1])
		var turn := Vector2.from_angle(Fields.number(uv, "rotation"))
		uv_sets.append(Fields.integer(uv, "texCoord", Fields.integer(use, "texCoord")))
		u_rows.append(Vector3(turn.x * size[0], turn.y * size[1], offset[0]))
		v_rows.append(Vector3(-turn.y * size[0], turn.x * size[1], offset[1]))
		samplers.append(sampler)
	made.set_shader_parameter(&"maps", present)
	made.set_shader_parameter(&"uv_sets", uv_sets)
	made.set_shader_parameter(&"u_rows", u_rows)
	made.set_shader_parameter(&"v_rows", v_rows)
	made.set_shader_parameter(&"samplers", samplers)


## See sampling.gdshaderinc.
func _sampler(described: Dictionary, last_level: float) -> Vector4:
	var sampler := _scene.glb.item("samplers", Fields.integer(described, "sampler")) if described.has("sampler") else {}
	var wrap_u: int = _WRAPS.get(Fields.integer(sampler, "wrapS"), 0)
	var wrap_v: int = _WRAPS.get(Fields.integer(sampler, "wrapT"), 0)
	return Vector4(wrap_u, wrap_v, int(Fields.integer(sampler, "magFilter") == _NEAREST), last_level + 1)
