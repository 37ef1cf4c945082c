// The arrow on a target, pointing down, or the dot of one that may be cut any way.
in vec3 v_local;
flat in vec4 v_member;

void main() {
    vec2 at = v_local.xy;
    float arrow = max(max(at.y - 0.62, abs(at.x) - 0.68), (abs(at.x) * 0.75 - at.y - 0.05) * 0.8);
    float outside = v_member.w > 0.5 ? length(at) - 0.34 : arrow;
    float core = clamp(0.5 - outside / max(fwidth(outside), 1e-4), 0.0, 1.0);
    float glow = 0.6 * clamp(1.0 - outside / 0.2, 0.0, 1.0);
    o_colour = vec4(mix(toSrgb(v_member.rgb + 0.2), vec3(1), core), max(core, glow * glow));
}
