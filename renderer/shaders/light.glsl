// Shared by every fragment shader: shadows, and the map from light to pixels.

uniform sampler2DArrayShadow sunDepth, skyDepth;
uniform mat3 sunAxes, skyAxes[SKY_DIRECTIONS]; // rows: right, up, toward the light
uniform vec2 texel;                            // of the sun's map and of the sky's, in stage radii
uniform vec4 stage;                            // centre and radius
uniform vec3 sunColor, groundColor;
uniform float ambient, groundHeight;

const float GOLDEN_ANGLE = 2.39996323;
const float SUN = 0.80, SKY = 0.50; // light on a surface that faces each

vec3 toLight(mat3 axes) { return vec3(axes[0].z, axes[1].z, axes[2].z); }
vec3 onStage(vec3 world) { return (world - stage.xyz) / stage.w; }

float unblocked(sampler2DArrayShadow maps, int layer, vec3 p) {
	float lit = texture(maps, vec4(0.5 + 0.5 * p.xy, layer, clamp(0.5 - 0.5 * p.z, 0.0, 1.0)));
	return max(abs(p.x), abs(p.y)) < 1.0 ? lit : 1.0;
}

// The part of the sun seen from p, averaged over a disc that lies in the surface.
float sunSeen(vec3 p, vec3 normal, float spread) {
	vec3 n = sunAxes * normal;
	vec3 centre = sunAxes * p + n * (1.5 * texel.x + 0.4 * spread) + vec3(0, 0, texel.x);
	vec2 slope = -n.xy / max(n.z, 0.25);
	float sum = 0.0;
	for (int i = 0; i < SUN_TAPS; i++) {
		float angle = float(i) * GOLDEN_ANGLE;
		vec2 offset = spread * sqrt((float(i) + 0.5) / SUN_TAPS) * vec2(cos(angle), sin(angle));
		sum += unblocked(sunDepth, 0, centre + vec3(offset, dot(offset, slope)));
	}
	return sum / SUN_TAPS;
}

// The part of the sky seen from p. A surface that faces down sees little of it
// either way, so the average leans toward 1 there.
float skySeen(vec3 p, vec3 normal) {
	vec3 lifted = p + normal * 1.6 * texel.y;
	vec2 sum = vec2(0.03 * SKY_DIRECTIONS);
	for (int i = 0; i < SKY_DIRECTIONS; i++) {
		vec3 q = skyAxes[i] * lifted;
		float weight = max(dot(normal, toLight(skyAxes[i])), 0.0);
		sum += weight * vec2(unblocked(skyDepth, i, q + vec3(0, 0, texel.y)), 1.0);
	}
	// Flat at the top, or one far thing would print its outline once for each direction.
	return smoothstep(-0.1, 1.0, sum.x / sum.y);
}

vec3 fromSRGB(vec3 c) { return pow(c, vec3(2.2)); }

// Keeps colours true up to a knee, then rolls highlights off toward white.
vec3 develop(vec3 light) {
	const float KNEE = 0.75;
	float peak = max(max(light.r, light.g), max(light.b, KNEE));
	float over = peak - KNEE;
	float shown = KNEE + over / (1.0 + over / (1.0 - KNEE));
	light = mix(light * shown / peak, vec3(shown), 1.0 - 1.0 / (1.0 + 0.3 * (peak - shown)));
	return pow(light, vec3(1.0 / 2.2));
}
