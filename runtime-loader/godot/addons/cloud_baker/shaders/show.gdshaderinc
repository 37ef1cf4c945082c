// A vertex's channel, colour animation and scroll. show.gd writes the table, and its row 0 is for having none.

uniform vec4 show[128];

// How bright a lamp is where its base colour is black.
const float LAMP_FLOOR = 0.4;

// The last number is how it follows its channel: 0 where it glows, 1 all over, and 2 as a lamp too.
ivec4 show_rows(float bytes) {
	return (ivec4(int(bytes)) >> ivec4(0, 8, 16, 5)) & ivec4(31, 31, 31, 3);
}

float peak_of(vec3 colour) {
	return max(colour.r, max(colour.g, colour.b));
}

// A colour, and 1 if it takes the place of the surface's own. So is hand, which the hand's channel gives.
vec4 channel_of(ivec4 rows, vec4 hand) {
	vec4 channel = rows.x > 0 ? show[4 * rows.x] : vec4(0.0);
	return channel.w > 1.5 ? hand : channel;
}

// Part 1 is the gain on base colour, and part 2 on emission.
vec4 gain_of(ivec4 rows, int part) {
	return rows.y > 0 ? show[4 * rows.y + part] : vec4(1.0);
}

vec2 scroll_of(ivec4 rows, int map) {
	vec3 scroll = rows.z > 0 ? show[4 * rows.z + 3].xyz : vec3(0.0);
	return scroll.xy * float((int(scroll.z) >> map) & 1);
}

// A driven channel gives its colour, as bright as the surface's own up to the brightest, so that its whole fade shows.
vec3 shown(vec3 own, vec3 gain, vec4 channel, float brightest) {
	return channel.w > 0.5 ? channel.rgb * min(brightest, peak_of(own)) : own * gain;
}

// A lit surface's own colour changes only where it glows, so that a hilt which shares an image with its blade does not.
vec3 shown_base(vec3 own, vec3 glow, ivec4 rows, vec4 channel) {
	vec3 gain = gain_of(rows, 1).rgb;
	float share = clamp(4.0 * peak_of(glow), float(min(rows.w, 1)), 1.0);
	vec3 colour = mix(own * gain, shown(own, gain, channel, 1.0), share);
	return colour / max(1.0, peak_of(colour));
}
