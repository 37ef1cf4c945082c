// An evening sky with stars.
in vec3 v_direction;

void main() {
    vec3 direction = normalize(v_direction);
    float height = direction.y;
    vec3 colour = mix(ZENITH, HORIZON, exp(-abs(height) * (height > 0.0 ? 5.0 : 14.0)));
    colour += vec3(0.3, 0.08, 0.06) * exp(-abs(height) * 22.0);

    vec3 cell = floor(direction * 70.0);
    vec3 chance = hash3(dot(cell + 71.0, vec3(1, 143, 20449)));
    float star = 1.0 - smoothstep(0.0, 0.2, distance(direction * 70.0, cell + 0.25 + 0.5 * chance));
    colour += star * step(0.8, chance.x) * chance.y * smoothstep(0.05, 0.4, height);
    o_colour = vec4(toSrgb(colour), 1);
}
