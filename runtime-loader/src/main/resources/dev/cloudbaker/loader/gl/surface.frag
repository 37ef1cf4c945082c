// glTF's metallic-roughness and unlit materials, and toon ones.
uniform sampler2D u_baseColour;
uniform sampler2D u_metallicRoughness;
uniform sampler2D u_normal;
uniform sampler2D u_occlusion;
uniform sampler2D u_emissive;

in vec3 v_position;
in vec3 v_normal;
in vec4 v_tangent;
in vec4 v_uv;
centroid in vec4 v_colour;
flat in vec4 v_member;
#ifdef SHOW
flat in vec4 v_channel;
flat in vec4 v_baseGain;
flat in vec4 v_emissiveGain;
flat in vec3 v_scroll;
#endif

const vec3 KEY_LIGHT = vec3(2.0, 1.85, 1.65);
const vec3 TO_KEY_LIGHT = normalize(vec3(-0.35, 0.7, 0.62));

struct Surface {
    vec3 normal;
    vec3 toEye;
    vec3 diffuse;
    vec3 specular;
    float roughness;
    // What it reflects at a grazing angle.
    float edge;
};

vec2 uvOf(int slot) {
    vec3 uv = vec3(MATERIAL_UV_SET(slot) > 0.5 ? v_uv.zw : v_uv.xy, 1);
    vec2 placed = vec2(dot(MATERIAL_U_ROW(slot), uv), dot(MATERIAL_V_ROW(slot), uv));
#ifdef SHOW
    placed += v_scroll.xy * float(int(v_scroll.z) >> slot & 1);
#endif
    return placed;
}

#ifdef SHOW
// How bright a lamp is where its base colour is black.
const float LAMP_FLOOR = 0.4;

// A driven channel gives its colour, as bright as the surface's own up to white, so that its whole fade shows.
vec3 shown(vec3 own, vec3 gain) {
    return v_channel.w > 0.5 ? v_channel.rgb * min(1.0, max(own.r, max(own.g, own.b))) : own * gain;
}

// A lit surface's own colour changes only where it glows, so that a hilt which shares an image with its blade does not.
vec3 shownBase(vec3 own) {
    float share = 1.0;
#ifndef UNLIT
    vec3 glow = MATERIAL_EMISSIVE;
#ifdef MAP_EMISSIVE
    glow *= texture(u_emissive, uvOf(4)).rgb;
#endif
    share = clamp(4.0 * max(glow.r, max(glow.g, glow.b)), min(v_emissiveGain.w, 1.0), 1.0);
#endif
    vec3 colour = mix(own * v_baseGain.rgb, shown(own, v_baseGain.rgb), share);
    return colour / max(1.0, max(colour.r, max(colour.g, colour.b)));
}
#endif

vec3 tinted(vec3 colour) {
#ifdef STYLE_TINTED
    return v_member.rgb * max(colour.r, max(colour.g, colour.b));
#else
    return colour;
#endif
}

vec3 shadingNormal() {
    vec3 normal = normalize(v_normal);
#if defined(MAP_NORMAL) && defined(HAS_TANGENT)
    vec3 bump = (texture(u_normal, uvOf(2)).xyz * 2.0 - 1.0) * vec3(vec2(MATERIAL_NORMAL_SCALE), 1);
    vec3 tangent = v_tangent.xyz - normal * dot(normal, v_tangent.xyz);
    tangent *= inversesqrt(max(dot(tangent, tangent), 1e-12));
    normal = normalize(mat3(tangent, cross(normal, tangent) * sign(v_tangent.w), normal) * bump);
#endif
    return gl_FrontFacing ? normal : -normal;
}

// Lambert, and GGX with an approximate Smith term, times the cosine.
vec3 reflected(Surface surface, vec3 toLight) {
    vec3 halfway = normalize(toLight + surface.toEye);
    float lit = max(dot(surface.normal, toLight), 0.0);
    float seen = abs(dot(surface.normal, surface.toEye)) + 1e-4;
    float aligned = max(dot(surface.normal, halfway), 0.0);
    float alpha = surface.roughness * surface.roughness;
    float spread = aligned * aligned * (alpha * alpha - 1.0) + 1.0;
    float distribution = alpha * alpha / (PI * spread * spread);
    float visibility = 0.5 / mix(2.0 * lit * seen, lit + seen, alpha);
    vec3 fresnel = mix(surface.specular, vec3(surface.edge), pow(clamp(1.0 - dot(toLight, halfway), 0.0, 1.0), 5.0));
    return lit * ((1.0 - fresnel) * surface.diffuse / PI + fresnel * distribution * visibility);
}

// The colour of one of the mods' lights where it arrives.
vec3 arriving(int light, out vec3 toLight) {
    vec4 place = u_lights[light * 3];
    vec4 colour = u_lights[light * 3 + 1];
    vec4 aim = u_lights[light * 3 + 2];
    toLight = -aim.xyz;
    if (place.w < 0.0) return colour.rgb;
    vec3 offset = place.xyz - v_position;
    float squared = max(dot(offset, offset), 1e-4);
    float reach = place.w > 0.0 ? squared / (place.w * place.w) : 0.0;
    toLight = offset * inversesqrt(squared);
    float cone = clamp(dot(aim.xyz, -toLight) * colour.w + aim.w, 0.0, 1.0);
    return colour.rgb * cone * cone * max(1.0 - reach * reach, 0.0) / squared;
}

vec3 punctual(Surface surface) {
    vec3 sum = vec3(0);
    for (int i = 0; i < int(u_lightCount); i++) {
        vec3 toLight;
        vec3 colour = arriving(i, toLight);
        sum += colour * reflected(surface, toLight);
    }
    return sum;
}

vec3 emission(vec3 base) {
    vec3 emissive = MATERIAL_EMISSIVE;
#ifdef MAP_EMISSIVE
    emissive *= texture(u_emissive, uvOf(4)).rgb;
#endif
#ifdef SHOW
    emissive = shown(emissive, v_emissiveGain.rgb);
    if (v_emissiveGain.w > 1.5 && v_channel.w > 0.5) emissive = mix(base, v_channel.rgb, LAMP_FLOOR);
#endif
#ifdef STYLE_TINTED
    emissive += 0.35 * base;
#endif
    return tinted(emissive);
}

vec3 shade(vec3 base) {
    vec2 finish = MATERIAL_METALLIC_ROUGHNESS;
#ifdef MAP_METALLIC_ROUGHNESS
    finish *= texture(u_metallicRoughness, uvOf(1)).bg;
#endif
    Surface surface = Surface(
        shadingNormal(), normalize(u_eye - v_position),
        base * (1.0 - finish.x), mix(vec3(0.04 * MATERIAL_SPECULAR), base, finish.x), clamp(finish.y, 0.08, 1.0),
        max(MATERIAL_SPECULAR, finish.x));

    float grazing = pow(clamp(1.0 - dot(surface.normal, surface.toEye), 0.0, 1.0), 5.0);
    vec3 mirror = mix(surface.specular, max(vec3(1.0 - surface.roughness), surface.specular), grazing * surface.edge);
    vec3 light = surface.diffuse * surroundings(surface.normal, 1.0) * 0.7
               + mirror * surroundings(reflect(-surface.toEye, surface.normal), surface.roughness);
#ifdef MAP_OCCLUSION
    light *= mix(1.0, texture(u_occlusion, uvOf(3)).r, MATERIAL_OCCLUSION_STRENGTH);
#endif
    light += KEY_LIGHT * reflected(surface, TO_KEY_LIGHT);
    light = light * (1.0 - 0.45 * DRAW_IS_SCENERY) + punctual(surface);
    return toneMap(light + emission(base));
}

#ifdef TOON
// Its colours are the creator's own, so only emission is eased.
vec3 shadeToon(vec3 base, vec3 baseTexel) {
    ToonSurface surface = toonSurface(base, baseTexel, shadingNormal(), normalize(u_eye - v_position));
#ifdef SHOW
    surface.shade = shownBase(surface.shade);
#endif
    surface.shade = tinted(surface.shade);
    float dimmed = 1.0 - 0.45 * DRAW_IS_SCENERY;
    vec3 direct = dimmed * KEY_LIGHT * toonReflected(surface, TO_KEY_LIGHT);
    for (int i = 0; i < int(u_lightCount); i++) {
        vec3 toLight;
        vec3 colour = arriving(i, toLight);
        direct += colour * toonReflected(surface, toLight);
    }
    return toonColour(surface, direct, dimmed * 0.7 * surroundings(vec3(1, 0, 0), 1.0), toneMap(emission(base)));
}
#endif

void main() {
    vec4 baseTexel = vec4(1);
#ifdef MAP_BASE_COLOUR
    baseTexel = texture(u_baseColour, uvOf(0));
#endif
    vec4 base = MATERIAL_BASE_COLOUR * v_colour * baseTexel;
#ifdef SHOW
    base = vec4(shownBase(base.rgb), base.a * v_baseGain.a);
#endif
    base.rgb = tinted(base.rgb);
#ifdef LIT
    base.rgb = shade(base.rgb);
#endif
#ifdef TOON
    base.rgb = shadeToon(base.rgb, baseTexel.rgb);
#endif
#ifdef BLEND_MASK
    if (base.a < MATERIAL_ALPHA_CUTOFF) discard;
#endif
#ifndef BLEND_ALPHA
    base.a = 1.0;
#endif
    o_colour = vec4(toSrgb(haze(base.rgb, v_position)), base.a);
}
