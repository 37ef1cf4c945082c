// Skins a pooled part, since the engine skins no MultiMesh. slot_part.gd writes the top three rows of each joint.

uniform bool is_skinned = false;
uniform vec4 joint_rows[192];

mat4 skinning(uvec4 joints, vec4 weights) {
	mat4 rows = mat4(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0, 0.0, 0.0, 1.0));
	for (int i = 0; i < 4; i++) {
		int first = 3 * int(joints[i]);
		rows[0] += weights[i] * joint_rows[first];
		rows[1] += weights[i] * joint_rows[first + 1];
		rows[2] += weights[i] * joint_rows[first + 2];
	}
	return transpose(rows);
}
