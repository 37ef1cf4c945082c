// glTF's metallic-roughness and unlit materials, and toon ones. A shader defines any of UNLIT, TOON, MASK, BLEND and
// DOUBLE_SIDED before it. Everything else is a uniform, so that a mod never brings a shader of its own to compile.

#include "colour.gdshaderinc"
#include "joints.gdshaderinc"
#include "lanes.gdshaderinc"
#include "over_scenery.gdshaderinc"
#include "sampling.gdshaderinc"
#include "show.gdshaderinc"

const int BASE_COLOUR = 0;
const int METALLIC_ROUGHNESS = 1;
const int NORMALS = 2;
const int OCCLUSION = 3;
const int EMISSIVE = 4;

uniform vec4 base_colour = vec4(1.0);
uniform vec3 emissive = vec3(0.0);
uniform float metallic = 0.0;
uniform float roughness = 1.0;
uniform float specular = 1.0;
uniform float normal_scale = 1.0;
uniform float occlusion_strength = 1.0;
uniform float alpha_cutoff = 0.5;
uniform bool has_colours = false;
uniform bool bright_emission = false;
// Scenery takes less of the light that is everywhere, so that notes stand out from it.
uniform float ambient_share = 1.0;
// A pooled part: where it lies in its slot, and whether it takes its hand's colour.
uniform mat4 slot_transform = mat4(1.0);
uniform bool pooled = false;
uniform bool tinted = false;

// A bit for each map that there is, and then for each map its UV set, its transform and its sampler.
uniform int maps = 0;
uniform int uv_sets[9];
uniform vec3 u_rows[9];
uniform vec3 v_rows[9];
uniform vec4 samplers[9];
uniform sampler2D base_colour_map : source_color, filter_linear_mipmap, repeat_enable;
#ifndef UNLIT
#ifndef TOON
uniform sampler2D metallic_roughness_map : filter_linear_mipmap, repeat_enable;
uniform sampler2D occlusion_map : filter_linear_mipmap, repeat_enable;
#endif
uniform sampler2D normal_map : filter_linear_mipmap, repeat_enable;
uniform sampler2D emissive_map : source_color, filter_linear_mipmap, repeat_enable;
#endif

varying vec4 vertex_colour;
// The hand's colour, and then -1 if the node is mirrored.
varying flat vec4 member;
varying flat ivec4 rows;

bool has_map(int map) {
	return (maps & (1 << map)) != 0;
}

vec4 sample_map(sampler2D texels, int map, vec2 first_uv, vec2 second_uv) {
	vec3 uv = vec3(uv_sets[map] == 0 ? first_uv : second_uv, 1.0);
	return sample_as(texels, vec2(dot(u_rows[map], uv), dot(v_rows[map], uv)) + scroll_of(rows, map), samplers[map]);
}

vec3 in_hand_colour(vec3 colour, vec3 hand) {
	return tinted ? hand * max(colour.r, max(colour.g, colour.b)) : colour;
}

// The colour under which a metal is as bright as the report shows it, whatever the renderer does about the light that
// bounces more than once on a rough one. That is glTF's default material. The shares are fitted to the Java client.
vec3 metal_colour(vec3 colour, float rough) {
	// One bounce keeps 1 - 0.55 * rough, and that is all that Mobile and Compatibility show.
	float lost = 0.55 * rough / (1.0 - 0.55 * rough);
	vec3 wanted = colour * (1.0 + 0.35 * lost * colour);
#if CURRENT_RENDERER == RENDERER_FORWARD_PLUS
	// This one turns a colour c into about c * (1 + 1.3 * lost * c) by itself.
	return 2.0 * wanted / (1.0 + sqrt(1.0 + 5.2 * lost * wanted));
#else
	return wanted;
#endif
}

#ifdef TOON
#include "toon.gdshaderinc"
#endif

void vertex() {
	mat4 to_view = MODELVIEW_MATRIX;
	if (pooled) {
		to_view *= lane_motion(INSTANCE_CUSTOM, MODEL_MATRIX) * slot_transform;
		if (is_skinned) {
			to_view *= skinning(BONE_INDICES, BONE_WEIGHTS);
		}
	}
	VERTEX = (to_view * vec4(VERTEX, 1.0)).xyz;
	Z_CLIP_SCALE = IN_SHADOW_PASS ? 1.0 : pressed_clip_scale(PROJECTION_MATRIX, -VERTEX.z);
	rows = show_rows(CUSTOM1.x);
	vertex_colour = has_colours ? CUSTOM0 : vec4(1.0);
	member = vec4(hand_colour(INSTANCE_CUSTOM), determinant(mat3(MODEL_MATRIX)) < 0.0 ? -1.0 : 1.0);
#ifndef UNLIT
	// Cofactors turn normals truly under a scale that differs by axis, which the engine does not do for instances.
	mat3 axes = mat3(to_view);
	axes /= max(max(length(axes[0]), length(axes[1])), max(length(axes[2]), 1e-20));
	mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
	NORMAL = normalize(cofactors * NORMAL) * (dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
	TANGENT = normalize(axes * TANGENT);
	BINORMAL = normalize(axes * BINORMAL);
#endif
#ifdef TOON
	style = CUSTOM2.x;
	// An outline whose width is a share of the picture grows with its depth.
	VERTEX += NORMAL * CUSTOM2.y * (PROJECTION_MATRIX * vec4(VERTEX, 1.0)).w / abs(PROJECTION_MATRIX[1][1]);
#endif
}

void fragment() {
	// A multisampled edge would carry a colour past its range.
	vec4 base = base_colour * clamp(vertex_colour, 0.0, 1.0);
	vec4 base_texel = vec4(1.0);
	if (has_map(BASE_COLOUR)) {
		base_texel = from_texture(sample_map(base_colour_map, BASE_COLOUR, UV, UV2));
	}
	base *= base_texel;
	vec4 channel = channel_of(rows, vec4(member.rgb, float(pooled)));
#ifdef BLEND
	// A beam that is dimmed becomes clear, and not black.
	float cover = channel.w > 0.5 ? min(1.0, peak_of(channel.rgb)) : 1.0;
	base.a *= cover;
	channel.rgb /= max(cover, 1e-3);
#endif
#ifdef UNLIT
	vec3 own_glow = vec3(1.0);
#else
	vec3 own_glow = emissive;
	if (has_map(EMISSIVE)) {
		own_glow *= from_texture(sample_map(emissive_map, EMISSIVE, UV, UV2)).rgb;
	}
#endif
	base = vec4(shown_base(base.rgb, own_glow, rows, channel), base.a * gain_of(rows, 1).a);
	base.rgb = in_hand_colour(base.rgb, member.rgb);
	ALBEDO = to_engine(base.rgb);
#if defined(MASK) || defined(BLEND)
	ALPHA = base.a;
#endif
#ifdef MASK
	ALPHA_SCISSOR_THRESHOLD = alpha_cutoff;
#endif

#ifndef UNLIT
#ifndef TOON
	vec2 finish = vec2(metallic, roughness);
	if (has_map(METALLIC_ROUGHNESS)) {
		finish *= sample_map(metallic_roughness_map, METALLIC_ROUGHNESS, UV, UV2).bg;
	}
	ALBEDO = to_engine(mix(base.rgb, metal_colour(base.rgb, finish.y), finish.x * finish.x));
	METALLIC = finish.x;
	ROUGHNESS = max(finish.y, 0.08);
	SPECULAR = 0.5 * specular;
#endif

	float side = 1.0;
#ifdef DOUBLE_SIDED
	// The engine has turned the normal of a back face, and takes the front of a mirrored node for one.
	NORMAL *= member.w;
	side = FRONT_FACING ? member.w : -member.w;
#endif
	if (has_map(NORMALS)) {
		vec3 bump = sample_map(normal_map, NORMALS, UV, UV2).xyz * 2.0 - 1.0;
		bump.xy *= side * normal_scale;
		NORMAL = normalize(TANGENT * bump.x + BINORMAL * bump.y + NORMAL * bump.z);
	}
	AO = ambient_share;
#ifndef TOON
	if (has_map(OCCLUSION)) {
		AO *= mix(1.0, sample_map(occlusion_map, OCCLUSION, UV, UV2).r, occlusion_strength);
	}
#endif

	vec3 glow = shown(own_glow, gain_of(rows, 2).rgb, channel, bright_emission ? 1e6 : 1.0);
	if (rows.w > 1 && channel.w > 0.5) {
		glow = mix(base.rgb, channel.rgb, LAMP_FLOOR);
	}
	glow = in_hand_colour(tinted ? glow + 0.35 * base.rgb : glow, member.rgb);
	glow = bright_emission ? glow : eased_under_white(glow);
#ifdef TOON
	int row = int(style);
	vec3 rim = toon_rim(row, NORMAL, VIEW, UV, UV2);
	vec3 shaded = shown_base(toon_shade_colour(row, base_texel.rgb, UV, UV2), own_glow, rows, channel);
	Toon toon = toon_surface(row, base.rgb, in_hand_colour(shaded, member.rgb), glow, rim, UV, UV2);
	toon_normal = NORMAL;
	toon_lit = toon.lit;
	toon_shade = toon.shade;
	toon_ramp = toon.ramp;
	glow = toon.glow;
	ALBEDO = to_engine(toon.lit);
	SPECULAR = 0.0;
	// The surroundings are read at the horizon whichever way it faces, so that each tone stays flat.
	NORMAL = VIEW_MATRIX[2].xyz;
#endif
	EMISSION = to_engine(glow);
#endif
}
