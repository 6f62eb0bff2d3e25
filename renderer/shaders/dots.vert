layout(location = 0) in vec3 position;
layout(location = 1) in vec3 color;
layout(location = 2) in float size;

uniform mat4 clipFromWorld;
uniform vec3 origin;
uniform float density;
flat out vec3 ink;
flat out float radius; // pixels

void main() {
	// Nearer the eye, so that the surface that it lies on hides none of it.
	gl_Position = clipFromWorld * vec4(0.99 * (position - origin), 1);
	gl_PointSize = size * density;
	radius = 0.5 * size * density;
	ink = color;
}
