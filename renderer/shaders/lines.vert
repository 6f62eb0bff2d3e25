layout(location = 0) in vec3 position;
layout(location = 1) in vec3 color;

uniform mat4 clipFromWorld;
uniform vec3 origin;
uniform vec2 shift;
flat out vec3 ink;

void main() {
	// A little nearer the eye, so that a line on a surface wins the depth test.
	gl_Position = clipFromWorld * vec4(0.998 * (position - origin), 1);
	gl_Position.xy += shift * gl_Position.w;
	ink = color;
}
