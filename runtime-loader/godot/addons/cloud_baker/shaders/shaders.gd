extends RefCounted
## The fixed family of shaders that draws every mod. Godot compiles each when it is first used, and keeps it.

enum Shading { LIT, UNLIT, TOON }

const ARROW := preload("arrow.gdshader")
const COVER := preload("cover.gdshader")
const PARTICLES := preload("particles.gdshader")
const PARTICLES_ADDITIVE := preload("particles_additive.gdshader")
const SKY := preload("sky.gdshader")
const SPARKS := preload("sparks.gdshader")
const TRACK := preload("track.gdshader")
const WALL := preload("wall.gdshader")

const _SURFACES: Array[Shader] = [
	preload("surface/lit_opaque.gdshader"),
	preload("surface/lit_opaque_double_sided.gdshader"),
	preload("surface/unlit_opaque.gdshader"),
	preload("surface/unlit_opaque_double_sided.gdshader"),
	preload("surface/toon_opaque.gdshader"),
	preload("surface/toon_opaque_double_sided.gdshader"),
	preload("surface/lit_mask.gdshader"),
	preload("surface/lit_mask_double_sided.gdshader"),
	preload("surface/unlit_mask.gdshader"),
	preload("surface/unlit_mask_double_sided.gdshader"),
	preload("surface/toon_mask.gdshader"),
	preload("surface/toon_mask_double_sided.gdshader"),
	preload("surface/lit_blend.gdshader"),
	preload("surface/lit_blend_double_sided.gdshader"),
	preload("surface/unlit_blend.gdshader"),
	preload("surface/unlit_blend_double_sided.gdshader"),
	preload("surface/toon_blend.gdshader"),
	preload("surface/toon_blend_double_sided.gdshader"),
	preload("surface/toon_blend_depth.gdshader"),
	preload("surface/toon_blend_depth_double_sided.gdshader"),
]
const _FIRST_MASK := 6
const _FIRST_BLEND := 12
const _FIRST_WITH_DEPTH := 18


## [param alpha_mode] is glTF's.
static func surface(shading: Shading, alpha_mode: String, double_sided: bool) -> Shader:
	var first := _FIRST_BLEND if alpha_mode == "BLEND" else _FIRST_MASK if alpha_mode == "MASK" else 0
	return _SURFACES[first + 2 * shading + int(double_sided)]


## Toon, blended, and hiding what is drawn behind it later.
static func toon_with_depth(double_sided: bool) -> Shader:
	return _SURFACES[_FIRST_WITH_DEPTH + int(double_sided)]


## The surface shader that differs from this one only in being blended without writing depth.
static func blended(shader: Shader) -> Shader:
	if _SURFACES.find(shader) >= _FIRST_WITH_DEPTH:
		return surface(Shading.TOON, "BLEND", shader == _SURFACES[-1])
	return _SURFACES[_FIRST_BLEND + _SURFACES.find(shader) % _FIRST_MASK]


static func is_blended(shader: Shader) -> bool:
	return _SURFACES.find(shader) >= _FIRST_BLEND
