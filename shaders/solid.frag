in vec3 world;
in vec3 local, local_normal;
in vec2 in_mesh;
flat in vec4 core_glow, orientation, paint;

// How much of the pixel a shape that is seen straight on covers. It stands in for multisampling.
float cover() {
#if defined(SOFT_DISCS)
    float radius = length(in_mesh);
    return clamp((0.5 - radius) / length(vec2(dFdx(in_mesh.x), dFdy(in_mesh.x))), 0.0, 1.0);
#elif defined(SOFT_BOXES)
    // An upright box has no steps to hide, and must meet its neighbours with no seam.
    vec2 inside = clamp((0.5 - abs(in_mesh)) / fwidth(in_mesh), 0.0, 1.0);
    return abs(orientation.z) < 0.002 ? 1.0 : inside.x * inside.y;
#else
    return 1.0;
#endif
}

void main() {
    vec3 n = local_normal;
    float shade = 1.0;
#ifdef BEVELS
    // Within a bevel's width of an edge the normal leans outwards and the colour darkens, so that
    // touching bricks stay distinct. The lean is along the face only.
    vec3 lean = (local - clamp(local, -core_glow.xyz, core_glow.xyz)) * (1.0 - abs(local_normal));
    float edge = min(dot(lean, lean), 1.0);
    n += 1.3 * lean;
    shade -= 0.3 * edge * edge;
#endif
    n = normalize(n);
    n += 2.0 * cross(orientation.xyz, cross(orientation.xyz, n) + orientation.w * n);
#ifdef UNLIT
    vec3 colour = paint.rgb;
#else
    vec3 colour = mix(lit(paint.rgb, n), paint.rgb, core_glow.w) * shade;
#endif
    show(colour, n, world, paint.a * cover());
}
