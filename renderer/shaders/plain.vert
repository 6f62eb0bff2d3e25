layout(location = 0) in vec3 position;

uniform mat4 model, clipFromWorld;
uniform vec3 origin;
uniform vec4 cut, above;

void main() {
	vec4 world = model * vec4(position, 1);
	gl_Position = clipFromWorld * vec4(world.xyz - origin, 1);
	gl_ClipDistance[0] = -dot(cut, world);
	gl_ClipDistance[1] = dot(above, world);
}
