// Hair. The one word is its colour with a variant; the first mark is degrees from its edge.

Finish paint(vec3 p, vec2 marks) {
#ifdef FINE
    p.z -= 1600.0;
    float variant = float(setting(0)) / 255.0;
    // Strands run from a parting down each side, and fan out round both ends of it.
    float parting = 44.0 * (variant - 0.5), off = p.y - parting * ramp(60.0, 140.0, p.z);
    float across = 95.0 * atan(abs(off) + 0.25 * max(p.z - 20.0, 0.0) * ramp(-60.0, 60.0, p.x), p.x + 15.0) + 300.0 * sign(off);
    float along = length(vec2(off, 170.0 - p.z));
    across += 2.5 * noise(vec2(across / 30.0, along / 35.0));
    float locks = noise(vec2(across / 9.0, along / 110.0 + 9.0 * variant));
    float strands = noise(vec2(across / 1.7, along / 60.0)) * visible(2.2);
    float coils = noise(p / 7.0), fuzz = noise(p / 2.2) * visible(2.6);
    locks = mix(locks, coils, has(COILS));
    strands = mix(strands, fuzz, has(COILS));
    if (marks.x < 1.6 + 1.6 * locks + 1.4 * strands) discard;

    float parted = (1.0 - has(COILS)) * soft_line(off, 3.0) * ramp(-50.0, 0.0, p.x) * ramp(100.0, 120.0, p.z);
    vec3 albedo = dye(0) * (1.0 + 0.2 * locks + 0.24 * strands) * (1.0 - 0.5 * parted);
    float gloss = (0.04 + 0.3 * dye(0).g) * (1.0 + 0.8 * strands) * (1.0 - 0.7 * has(COILS));
    return Finish(albedo, gloss, 14.0, 1.1 * locks - 2.0 * parted);
#else
    return Finish(dye(0), 0.0, 1.0, 0.0);
#endif
}
