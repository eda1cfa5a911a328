// The functions of typed formulas that GLSL lacks, or leaves undefined for some arguments.

float formula_square(float x) {
    return x * x;
}

// A negative base has a power only if the exponent is whole.
float formula_power(float base, float exponent) {
    if (exponent == 0.0) return 1.0;
    float size = pow(abs(base), exponent);
    if (base >= 0.0) return size;
    if (fract(exponent) != 0.0) return sqrt(base);
    return mod(exponent, 2.0) == 1.0 ? -size : size;
}

float formula_log(float x) {
    return log2(x) / log2(10.0);
}

// A half goes away from zero.
float formula_round(float x) {
    return sign(x) * floor(abs(x) + 0.5);
}

float formula_clamp(float x, float low, float high) {
    return min(max(x, low), high);
}

float formula_atan2(float y, float x) {
    return x == 0.0 && y == 0.0 ? 0.0 : atan(y, x);
}

bool formula_exists(float value) {
    return !isnan(value) && !isinf(value);
}
