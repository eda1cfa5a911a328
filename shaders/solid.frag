in vec3 world;
in vec3 local, local_normal;
in vec2 in_mesh;
flat in vec4 core_glow, orientation, paint;

// How much of the pixel a shape that is seen straight on covers. It stands in for multisampling.
float coverage() {
    vec2 across = dFdx(in_mesh), up = dFdy(in_mesh), per_pixel = sqrt(across * across + up * up) + 1e-9;
#if defined(SOFT_DISCS)
    return clamp((0.5 - length(in_mesh)) / per_pixel.x + 0.5, 0.0, 1.0);
#elif defined(SOFT_BOXES)
    vec2 inside = clamp((0.5 - abs(in_mesh)) / per_pixel + 0.5, 0.0, 1.0);
    return inside.x * inside.y;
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
    view_from(world);
    vec3 colour = mix(lit(paint.rgb, n), paint.rgb, core_glow.w) * shade;
#endif
    write_pixel(colour, n, world, paint.a * coverage());
#ifdef SOFT_BOXES
    // A soft edge lies just behind its box, so that it does not hide the box next to it.
    gl_FragDepth = gl_FragCoord.z + 1e-6 * (1.0 - coverage());
#endif
}
