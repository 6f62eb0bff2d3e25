// One triangle that covers the view, at the far plane.
out vec2 screen;

void main() {
	screen = vec2(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1);
	gl_Position = vec4(screen, 1, 1);
}
