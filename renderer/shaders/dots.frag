uniform float opacity;
flat in vec3 ink;
flat in float radius;
out vec4 pixel;

// A white ring and a dark edge set it off from any colour.
void main() {
	float fromMiddle = 2.0 * radius * length(gl_PointCoord - 0.5);
	vec3 color = mix(ink, vec3(1), clamp(fromMiddle - 0.6 * radius + 0.5, 0.0, 1.0));
	color = mix(color, vec3(0.1), clamp(fromMiddle - 0.85 * radius + 0.5, 0.0, 1.0));
	pixel = vec4(color, opacity * clamp(radius - fromMiddle + 0.5, 0.0, 1.0));
}
