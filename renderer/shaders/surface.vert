layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in float value;

uniform mat4 model, clipFromWorld;
uniform mat3 normalModel;
uniform vec3 origin;
uniform vec4 cut, above;
uniform vec2 valueRange; // start and length

out vec3 fromEye;
centroid out vec3 smoothNormal; // or a sliver's would be extrapolated far past its edge
out vec3 paint; // U, V from the top, and the place in the colour map

void main() {
	vec4 world = model * vec4(position, 1);
	fromEye = world.xyz - origin;
	vec3 n = normalModel * normal;
	smoothNormal = n / max(length(n), 1e-30);
	paint = vec3(uv.x, 1.0 - uv.y, (value - valueRange.x) / valueRange.y);
	gl_Position = clipFromWorld * vec4(fromEye, 1);
	gl_ClipDistance[0] = -dot(cut, world);
	gl_ClipDistance[1] = dot(above, world);
}
