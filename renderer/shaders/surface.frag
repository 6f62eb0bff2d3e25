uniform sampler2D picture;
uniform vec3 origin, color, heatStops[6];
uniform float roughness, heft;
uniform bool textured, mapped, fabric, selected;

in vec3 fromEye, paint;
centroid in vec3 smoothNormal;
out vec4 pixel;

vec3 heat(float t) {
	vec3 c = heatStops[0];
	for (int i = 1; i < 6; i++) c = mix(c, heatStops[i], clamp(5.0 * t - float(i - 1), 0.0, 1.0));
	return c;
}

// The GGX highlight, times pi, for a dielectric.
float highlight(vec3 n, vec3 toEye, vec3 toSun) {
	vec3 halfway = normalize(toEye + toSun);
	float a2 = pow(roughness, 4.0);
	float nh = max(dot(n, halfway), 0.0), lh = max(dot(toSun, halfway), 0.3);
	float d = nh * nh * (a2 - 1.0) + 1.0;
	return 0.04 * a2 / (d * d * 4.0 * lh * lh);
}

void main() {
	vec3 base = textured ? color * texture(picture, paint.xy).rgb : color;
	vec3 albedo = fromSRGB(mapped ? heat(paint.z) : base);

	vec3 toEye = -normalize(fromEye), toSun = toLight(sunAxes);
	vec3 n = normalize(smoothNormal + 1e-6 * toEye);
	// Winding tells the sides apart, except in a mirrored mesh; the facet always does.
	if (dot(n, cross(dFdx(fromEye), dFdy(fromEye))) < 0.0) n = -n;

	vec3 p = onStage(origin + fromEye);
	float facing = dot(n, toSun);
	float sun = sunSeen(p, facing < 0.0 && fabric ? -n : n, 0.012);
	float open = mix(0.22, 1.0, skySeen(p, n));
	float grazing = 1.0 - clamp(dot(n, toEye), 0.0, 1.0);

	vec3 bounce = 0.45 * mix(groundColor, vec3(0.7), 0.5);
	vec3 sky = SKY * ambient * open * mix(bounce, vec3(0.96, 1.0, 1.08), 0.5 + 0.5 * n.y);
	// A soft lamp by the camera keeps the shaded side from going flat.
	vec3 fill = vec3(0.2 * ambient * open * (1.0 - grazing));
	vec3 direct = SUN * sunColor * sun * max(facing, 0.0);

	vec3 light = albedo * (sky + fill + direct) + direct * highlight(n, toEye, toSun);
	float rim = grazing * grazing * grazing;
	if (fabric) {
		// Rough cloth is fuzzy, and glows along its outline. Smooth cloth has a lustre: of its own colour if it is
		// thin, as silk's is, and white if it is thick, as a coat of polish is.
		float fuzz = smoothstep(0.5, 1.0, roughness), lustre = 1.0 - smoothstep(0.25, 0.75, roughness);
		vec3 fibre = sqrt(albedo), mirrored = reflect(-toEye, n);
		float gleam = pow(max(dot(mirrored, toSun), 0.0), 5.0) * sun + 0.5 * ambient * open * smoothstep(0.1, 0.8, mirrored.y);
		light *= 1.0 - 0.15 * lustre * (1.0 - heft);
		light += lustre * gleam * mix(0.6 * fibre, vec3(0.06), heft);
		light += fuzz * 0.6 * grazing * grazing * mix(albedo, fibre, 0.6) * (sky + fill + direct);
		light += (1.0 - heft) * 0.45 * albedo * fibre * SUN * sunColor * sun * max(-facing, 0.0); // through the weave
	} else {
		light += (1.0 - roughness) * (0.04 + 0.6 * rim * grazing) * sky;
	}
	if (selected) light += vec3(1.0, 0.55, 0.1) * (0.03 + 0.6 * rim);
	pixel = vec4(develop(light), 1);
}
