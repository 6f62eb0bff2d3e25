uniform sampler2D picture; // the floor's shade
uniform vec3 floorArea, eye;
uniform vec3 background, groundShown; // sRGB
uniform vec4 focus; // the camera's target, and its distance
uniform mat3 rays;
uniform float cell; // m between grid lines
uniform bool showGround, showGrid;
in vec2 screen;
out vec4 pixel;

// Lines a pixel wide, which fade before they crowd into moire.
float gridLines(vec2 p) {
	vec2 width = max(fwidth(p), 1e-9);
	vec2 line = 1.0 - min(abs(fract(p + 0.5) - 0.5) / width, 1.0);
	return max(line.x, line.y) * (1.0 - smoothstep(0.04, 0.3, max(width.x, width.y)));
}

void main() {
	vec3 ray = rays * vec3(screen, 1);
	float reach = max(eye.y - groundHeight, 0.0) / max(-ray.y, 1e-5);
	vec2 at = eye.xz + reach * ray.xz;

	vec2 seen = texture(picture, 0.5 + 0.5 * (at - floorArea.xy) / floorArea.z).rg;
	// The open ground shows exactly its own colour; shadows darken it.
	vec3 sun = SUN * sunColor * max(toLight(sunAxes).y, 0.0);
	vec3 sky = 1.3 * SKY * ambient * vec3(0.94, 1.0, 1.1) + 1e-4;
	vec3 light = (sun * seen.r + sky * mix(0.2, 1.0, seen.g)) / (sun + sky);
	vec3 ground = sqrt(light) * groundShown; // near enough to the gamma, and far cheaper

	if (showGrid) {
		float lines = max(0.045 * gridLines(at / cell), 0.09 * gridLines(at / (10.0 * cell)));
		ground = mix(ground, vec3(groundColor.g > 0.15 ? 0.0 : 0.8), lines);
	}
	float away = length(at - focus.xz) / focus.w;
	float presence = showGround && ray.y < 0.0 && eye.y > groundHeight ? 1.0 - smoothstep(0.3, 1.7, away) : 0.0;
	vec3 color = mix(background, ground, presence);
	pixel = vec4(color * (1.0 - 0.035 * dot(screen, screen)), 1);
}
