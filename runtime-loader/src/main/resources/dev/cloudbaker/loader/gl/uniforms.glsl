// What every shader is given. It must compile as GLSL 3.30 and as GLSL ES 3.00.
precision highp float;
precision highp int;
precision highp sampler2D;

const float PI = 3.14159265;

layout(std140) uniform Frame {
    mat4 u_viewProjection;
    mat4 u_inverseViewProjection;
    vec4 u_eye;    // w: 1 under the sky, 0 in the studio
    vec4 u_right;  // w: the song's seconds
    vec4 u_up;     // w: how many lights
    vec4 u_lights[MOST_LIGHTS * 3];
};

// 0 to 3: the transform. 4: first joint, first morph, morphs, first member. 5: copies, vertices, phase, 1 for scenery.
uniform vec4 u_draw[6];

// 0: base colour. 1: emissive, alpha cutoff. 2: metallic, roughness, normal scale, occlusion strength.
// Then for each slot, the two rows of its UV transform; the first ends with its UV set.
uniform vec4 u_material[13];

vec3 hash3(float seed) {
    uvec3 bits = (uint(seed) + uvec3(1u, 7919u, 104729u)) * uvec3(2654435761u, 2246822519u, 3266489917u);
    bits = (bits ^ (bits.yzx >> 15u)) * 668265263u;
    return vec3((bits ^ (bits.zxy >> 13u)) >> 8u) / 16777216.0;
}
