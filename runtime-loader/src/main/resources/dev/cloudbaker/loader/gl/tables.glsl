// Reads the numbers that place vertices.
uniform sampler2D u_table;

vec4 texel(sampler2D table, int index) {
    return texelFetch(table, ivec2(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
}

mat4 transformAt(sampler2D table, int index) {
    return transpose(mat4(texel(table, index), texel(table, index + 1), texel(table, index + 2), vec4(0, 0, 0, 1)));
}

mat4 drawTransform() {
    return mat4(u_draw[0], u_draw[1], u_draw[2], u_draw[3]);
}

int copyIndex() {
    return gl_InstanceID % int(u_draw[5].x);
}

// The first texel of this instance's member of the crowd.
int member() {
    return int(u_draw[4].w) + gl_InstanceID / int(u_draw[5].x) * 4;
}
