uniform float opacity;
in vec3 fromEye;
centroid in vec3 smoothNormal;
out vec4 pixel;

// Like glass: clear where it faces the eye, and strong along its outline and its folds.
void main() {
	float grazing = 1.0 - abs(dot(normalize(smoothNormal + 1e-6), normalize(fromEye)));
	pixel = vec4(mix(vec3(0.45, 0.85, 1.0), vec3(0.0, 0.35, 0.65), grazing), opacity * (0.25 + 0.5 * grazing * grazing));
}
