uniform sampler2D picture;
uniform vec2 stride; // one texel along the blur
in vec2 screen;
out vec4 pixel;

// The sun's shadow, in red, gets a narrow bell; the sky's, in green, a wide one.
void main() {
	vec2 sum = vec2(0), total = vec2(0);
	for (int i = -4; i <= 4; i++) {
		vec2 weight = exp(-float(i * i) / vec2(1.5, 14.0));
		sum += weight * texture(picture, 0.5 + 0.5 * screen + 1.6 * float(i) * stride).rg;
		total += weight;
	}
	pixel = vec4(sum / total, 0, 1);
}
