uniform vec3 floorArea;
in vec2 screen;
out vec4 pixel;

// A different number from 0 to 1 for each of a pixel's neighbours.
float dither() { return fract(dot(gl_FragCoord.xy, vec2(0.75487767, 0.56984029))); }

void main() {
	const vec3 UP = vec3(0, 1, 0);
	vec2 at = floorArea.xy + floorArea.z * screen;
	vec3 p = onStage(vec3(at.x, groundHeight, at.y));

	// Sampling each direction a little to one side, at random, turns its hard
	// shadow into a soft one, once blurred.
	float angle = 6.2831853 * dither();
	float sky = 0.0;
	for (int i = 0; i < SKY_DIRECTIONS; i++) {
		float turn = angle + float(i) * GOLDEN_ANGLE;
		vec3 q = skyAxes[i] * p;
		q.xy += 0.06 * vec2(cos(turn), sin(turn));
		sky += unblocked(skyDepth, i, q);
	}
	vec2 seen = vec2(sunSeen(p, UP, 0.03), sky / SKY_DIRECTIONS);
	pixel = vec4(mix(seen, vec2(1), smoothstep(vec2(0.85, 0.4), vec2(0.98), vec2(length(screen)))), 0, 1);
}
