layout(location = 0) in vec3 position;
layout(location = 1) in vec3 color;

uniform mat4 clipFromWorld;
uniform vec3 origin;
flat out vec3 ink;

void main() {
	gl_Position = clipFromWorld * vec4(position - origin, 1);
	ink = color;
}
