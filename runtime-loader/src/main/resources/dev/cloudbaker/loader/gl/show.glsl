// Looks up a vertex's channel, colour animation and scroll. ShowTable writes the rows.
#ifdef SHOW
layout(location = 8) in vec4 a_show;

// A colour, and 1 if it takes the place of the surface's own.
flat out vec4 v_channel;
flat out vec4 v_baseGain;
// The last number is how it follows its channel: 0 where it glows, 1 all over, and 2 as a lamp too.
flat out vec4 v_emissiveGain;
// What is added to UVs, and a bit for each map that it is added for.
flat out vec3 v_scroll;

vec4 showTexel(float row, int part) {
    return texel(u_table, DRAW_FIRST_SHOW_ROW + 4 * int(row) + part);
}

void passShow() {
    v_channel = showTexel(float(int(a_show.x) & 31), 0);
    if (v_channel.w > 1.5) {
#ifdef CROWD
        v_channel = vec4(texel(u_table, member() + 3).rgb, 1);
#else
        v_channel = vec4(0);
#endif
    }
    v_baseGain = showTexel(a_show.y, 1);
    v_emissiveGain = vec4(showTexel(a_show.y, 2).rgb, int(a_show.x) >> 5);
    v_scroll = showTexel(a_show.z, 3).xyz;
#ifdef BLEND_ALPHA
    // A beam that is dimmed becomes clear, and not black.
    float cover = v_channel.w > 0.5 ? min(1.0, max(v_channel.r, max(v_channel.g, v_channel.b))) : 1.0;
    v_baseGain.a *= cover;
    v_channel.rgb /= max(cover, 1e-3);
#endif
}
#endif
