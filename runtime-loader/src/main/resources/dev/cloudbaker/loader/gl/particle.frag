uniform sampler2D u_baseColour;

in vec2 v_corner;
in vec4 v_tint;

void main() {
#ifdef MAP_BASE_COLOUR
    vec4 colour = v_tint * texture(u_baseColour, vec2(0.5, -0.5) * v_corner + 0.5);
#else
    float softness = max(1.0 - dot(v_corner, v_corner), 0.0);
    vec4 colour = v_tint * vec4(1, 1, 1, softness * softness);
#endif
    o_colour = vec4(toSrgb(colour.rgb), colour.a);
}
