// The drawn waves close to hulls under way: a bow wave, a hollow and a hump astern, and the stern's
// own wave. The shapes were set by eye. `bow.rs` gives their sizes.

#import water/common.wgsl

// They end this many lengths behind the stem.
const REACH = 3.4;

fn bell(x: f32) -> f32 {
    return exp(-x * x);
}

// The height and the foam at a point, in metres from the eye. Nothing is narrower than `blur`.
fn bow_waves(xz: vec2f, blur: f32) -> vec2f {
    var sum = vec2f(0.0);
    for (var index = 0; index < water.bow_count.x; index++) {
        let pose = water.bows[3 * index];
        let hull = water.bows[3 * index + 1];
        let waves = water.bows[3 * index + 2];
        let offset = xz - pose.xy;
        let aft = -dot(offset, pose.zw);
        let astern = aft - hull.x;
        let side = abs(offset.y * pose.z - offset.x * pose.w - 0.5 * hull.w * max(astern, 0.0) * max(aft, 0.0));
        let size = hull.z;
        if aft < -6.0 * size || aft > REACH * hull.x || side > hull.y + 9.0 * size + 0.5 * aft {
            continue;
        }
        let along = max(aft, 0.0);
        let fading = 1.0 - smoothstep(0.35, 1.0, along / min(REACH * hull.x, 70.0 * size));

        // The bow wave climbs the entrance, and then leaves the hull. A trough follows it.
        let entrance = saturate(along / min(0.5 * hull.x, 3.5 * hull.y));
        let crest = 0.85 * hull.y * entrance * (2.0 - entrance) + 0.35 * size + waves.x * max(along - 3.0 * size, 0.0) * entrance;
        let width = 0.8 * size + 0.035 * along;
        let wide = sqrt(width * width + blur * blur);
        let out = (side - crest) / wide;
        let grown = smoothstep(-2.2 * size, 2.0 * size, aft) * fading * inverseSqrt(1.0 + 0.12 * max(along / size - 3.0, 0.0));
        let thinned = width / wide;
        var height = size * grown * thinned * (1.15 * bell(out) - 0.5 * bell((out + 2.1) / 1.5) * entrance);
        let lasting = 1.0 / (1.0 + 0.025 * along / size);
        var foam = sqrt(grown) * lasting * (1.5 * bell(1.1 * (out - 0.15)) + 0.55 * smoothstep(0.3, -0.5, out) * bell(0.2 * out));

        // The flow closes over the transom's hollow in a hump, from which the stern wave spreads.
        let behind = astern / waves.z;
        let across = side / sqrt(0.6 * hull.y * hull.y + blur * blur);
        height += waves.y * (bell(1.25 * across) * bell((behind - 1.0) / 0.5) - 0.8 * bell(across * across) * bell((behind - 0.12) / 0.36));
        let stern_out = (side - 0.3 * hull.y - waves.x * (astern - 0.6 * waves.z)) / wide;
        let stern = smoothstep(0.7, 1.6, behind) * fading;
        height += 0.6 * waves.y * thinned * stern * (bell(stern_out) - 0.4 * bell((stern_out + 2.1) / 1.5));
        foam = max(foam, max(1.2 * bell(across) * bell((behind - 0.7) / 0.9), 0.8 * stern * bell(stern_out)) * sqrt(waves.y / size));
        sum = vec2f(sum.x + height, max(sum.y, foam * saturate(5.0 * size)));
    }
    return sum;
}

// The same, as the height, its slope along x and z, and the foam.
fn sloping_bow_waves(xz: vec2f, blur: f32) -> vec4f {
    let here = bow_waves(xz, blur);
    if all(here == vec2f(0.0)) {
        return vec4f(0.0);
    }
    let stride = 0.25 * blur + 0.002;
    let beside = vec2f(bow_waves(xz + vec2f(stride, 0.0), blur).x, bow_waves(xz + vec2f(0.0, stride), blur).x);
    return vec4f(vec3f(here.x, (beside - here.x) / stride) * water.wake_ripples, here.y);
}
