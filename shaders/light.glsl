// Light and fog, shared by every fragment shader. `Lighting` and `Fog` in src/kit/drawing.rs fill these in.

uniform float ambient, sky_light, diffuse, specular, shininess;
uniform vec3 to_light, halfway;

uniform vec3 sky, eye;
uniform float fog_start, fog_end, fog_strength;
uniform float fog_by_distance;

vec3 lit(vec3 albedo, vec3 n) {
    float brightness = ambient + sky_light * (0.5 + 0.5 * n.y) + diffuse * max(dot(n, to_light), 0.0);
    return albedo * brightness + specular * pow(max(dot(n, halfway), 0.0), shininess);
}

vec3 fogged(vec3 colour, vec3 world) {
    float clip_w = 1.0 / gl_FragCoord.w;
    float by_depth = clamp((clip_w - fog_start) / (fog_end - fog_start), 0.0, 1.0);
    float by_distance = smoothstep(fog_start, fog_end, distance(world, eye));
    return mix(colour, sky, fog_strength * mix(by_depth, by_distance, fog_by_distance));
}
