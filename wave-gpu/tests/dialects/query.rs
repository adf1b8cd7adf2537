//! The library's functions: how a test shader calls each, and what it must return.

use glam::{DVec2, DVec3};
use wave_core::axes::Axes;
use wave_core::shader::{self, Dialect, Words};
use wave_core::{Sample, Surface};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Displacement,
    Height,
    Sample,
    SampleRest,
    /// It goes through every helper that knows the host's axes.
    Vertex,
    /// `trochoid_site_place` and `trochoid_site_basin`.
    Place,
}

/// Which of a function's forms is called.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variant {
    Unfiltered,
    Filtered,
    OnSite,
}

#[derive(Clone, Copy, Debug)]
pub struct Query(pub Function, pub Variant);

/// What a shader is given, as `a` and `b`: the camera's point, the cutoff and a range; then the
/// camera's place and an offset from it. Only [`Function::Vertex`] looks at the range and offset.
pub type Input = [[i32; 4]; 2];

const RATIO: f64 = 0.03125;

impl Query {
    pub fn all() -> Vec<Self> {
        use Function::*;
        let variants = [Variant::Unfiltered, Variant::Filtered, Variant::OnSite];
        let exact =
            [Displacement, Height, Sample, SampleRest].map(|f| variants.map(|t| Self(f, t)));
        let rest =
            [(Vertex, Variant::Filtered), (Vertex, Variant::OnSite), (Place, Variant::OnSite)];
        exact.into_iter().flatten().chain(rest.map(|(f, t)| Self(f, t))).collect()
    }

    /// Statements that put the answer for `a` and `b` in the array `w`.
    pub fn statements(self, dialect: Dialect) -> String {
        let Self(function, variant) = self;
        let [int2, int3, float2, to_float, to_bits] = match dialect {
            Dialect::Wgsl => ["vec2", "", "vec2", "bitcast<f32>", "bitcast<i32>"],
            Dialect::Hlsl => ["int2", "int3", "float2", "asfloat", "asint"],
            Dialect::Msl => ["int2", "int3", "float2", "as_type<float>", "as_type<int>"],
            _ => ["ivec2", "ivec3", "vec2", "intBitsToFloat", "floatBitsToInt"],
        };
        let on_site = variant == Variant::OnSite;
        let (site, record) = if on_site { ("site_", "TrochoidSite") } else { ("", "Trochoid") };
        let motion = "offset:3 normal:3 velocity:3 crest";
        let sample = format!("{motion} folded residual");
        let (name, kind, fields, site_fields) = match function {
            Function::Displacement => ("displacement", int3.into(), "x y z", ""),
            Function::Height if on_site => ("height", format!("{record}Height"), "height", "bed"),
            Function::Height => ("height", "int".into(), "", ""),
            Function::Sample | Function::SampleRest => {
                let name = if function == Function::Sample { "sample" } else { "sample_rest" };
                (name, format!("{record}Sample"), sample.as_str(), "bed level current:2")
            }
            Function::Vertex => ("vertex", format!("{record}Vertex"), motion, "depth current:2"),
            Function::Place => {
                let fields = "bed:3 level shore current:2 stream:2 lag surf";
                ("place", format!("{record}Place"), fields, "")
            }
        };
        let fields = format!("{fields} {}", if on_site { site_fields } else { "" });
        let mut words: Vec<String> = fields.split_whitespace().flat_map(parts).collect();
        if words.is_empty() {
            words.push("r".into());
        }

        let host = if dialect == Dialect::Msl { "host, " } else { "" };
        let (point, place) = (format!("{int2}(a.x, a.y)"), format!("{int2}(b.x, b.y)"));
        let start = if on_site { format!("{point}, {place}") } else { point };
        let call = match (function, variant) {
            (Function::Place, _) => {
                words.push(format!("trochoid_site_basin({host}{place})"));
                format!("({host}{place})")
            }
            (Function::Vertex, _) => {
                words.iter_mut().for_each(|word| *word = format!("{to_bits}({word})"));
                words.push(format!("trochoid_cutoff({to_float}(a.w), {RATIO})"));
                format!("({host}{start}, {float2}({to_float}(b.z), {to_float}(b.w)), a.z)")
            }
            (_, Variant::Unfiltered) => format!("({host}{start})"),
            (_, Variant::Filtered) => format!("_filtered({host}{start}, a.z)"),
            (_, Variant::OnSite) => format!("({host}{start}, a.z)"),
        };
        let kind = if dialect == Dialect::Wgsl { "let" } else { &kind };
        words.resize(size_of::<Words>() / 4, "0".into());
        let stores = words.iter().enumerate().map(|(i, word)| format!("w[{i}] = {word};\n"));
        format!("{kind} r = trochoid_{site}{name}{call};\n{}", stores.collect::<String>())
    }

    pub fn input(self, axes: Axes, surface: &Surface, point: DVec2) -> Input {
        let ([x, z], [place_x, place_z]) = (shader::position(point), shader::place(surface, point));
        // Any offset within 64 m of the camera will do, if it lies on the grid.
        let reach = if self.0 == Function::Vertex { 1 << 18 } else { 1 };
        let [dx, dz] = [x, z].map(|part| part.wrapping_mul(7919) % reach);
        let offset = axes.outward().planar(DVec2::new(dx.into(), dz.into()) / 4096.0);
        let bits = |value: f64| (value as f32).to_bits() as i32;
        let range = bits(axes.outward().length(range(point)));
        [
            [x.wrapping_sub(dx), z.wrapping_sub(dz), shader::cutoff(surface), range],
            [place_x - dx, place_z - dz, bits(offset.x), bits(offset.y)],
        ]
    }

    /// Debug prints every digit and the sign of zero, so equal text is equal bits.
    pub fn check(self, axes: Axes, surface: &Surface, point: DVec2, words: Words) {
        let same = |shader: &dyn std::fmt::Debug, cpu: &dyn std::fmt::Debug| {
            assert_eq!(format!("{shader:?}"), format!("{cpu:?}"), "{self:?} at {point}");
        };
        let [x, y, z, ..] = words;
        match self.0 {
            Function::Displacement => {
                same(&shader::read_displacement([x, y, z]), &surface.displacement(point));
            }
            Function::Height => same(&shader::read_height(surface, [x, y]), &surface.height(point)),
            Function::Sample => {
                same(&shader::read_sample(surface, point, words), &surface.sample(point));
            }
            Function::SampleRest => {
                same(&shader::read_sample_rest(surface, point, words), &surface.sample_rest(point));
            }
            Function::Vertex => self.check_vertex(axes, surface, point, words),
            Function::Place => unreachable!("it is checked against the site"),
        }
    }

    /// Floats are not exact. They must be within a few roundings of the CPU's sample.
    fn check_vertex(self, axes: Axes, surface: &Surface, point: DVec2, words: Words) {
        let (host, on_site) = (axes.outward(), self.1 == Variant::OnSite);
        let floats = words.map(|word| f64::from(f32::from_bits(word as u32)));
        let near = |at: usize, cpu: &[f64], size: f64| {
            let shader = &floats[at..at + cpu.len()];
            let is_near = |(a, b): (&f64, &f64)| (a - b).abs() <= 5e-7 * (b.abs() + size);
            assert!(shader.iter().zip(cpu).all(is_near), "{self:?}: {shader:?} is not {cpu:?}");
        };
        let cutoff = f64::from(words[if on_site { 13 } else { 10 }]);
        assert!((cutoff - range(point) * RATIO * 4096.0).abs() < 0.6, "{cutoff} at {point}");

        let offset = host.vector(surface.displacement(point));
        near(0, &offset.to_array(), 0.0);
        let Sample { normal, velocity, crest, depth, current, wet, .. } =
            surface.sample_rest(point);
        if !wet {
            return assert!(floats[10] <= 0.0, "dry ground is {} deep", floats[10]);
        }
        near(3, &host.direction(normal).to_array(), 0.0);
        near(6, &host.vector(velocity).to_array(), 0.0);
        near(9, &[crest], 0.0);
        if on_site {
            near(10, &[host.length(depth)], 2.0 * offset.length());
            near(11, &host.planar(current).to_array(), 0.0);
        }
    }
}

/// [`Function::Place`] names the basin, and describes the place if that is the surface's own.
pub fn check_place(site: &wave_core::site::Site, surface: &Surface, point: DVec2, words: Words) {
    let place = site.place(point);
    assert_eq!(site.basins().nth(words[11] as usize), Some(place.basin), "at {point}");
    if surface.basin() == Some(place.basin) {
        let [bed, slope_x, slope_z, level, shore, x, z, along, across, lag, surf, ..] =
            words.map(|word| f64::from(word) / 65536.0);
        let (datum, period) = (surface.level(), surface.shore_waves().unwrap().period);
        assert_eq!(
            [datum + bed, datum + level, shore, lag / 16.0 * period, surf],
            [place.bed_height, place.level, place.shore, place.lag, place.surf]
        );
        let stream = DVec2::new(along, across) * 16.0;
        assert_eq!([DVec2::new(x, z), stream], [place.current, place.stream]);
        let normal = DVec3::new(-slope_x, 1.0, -slope_z);
        assert_eq!(normal / normal.length(), place.bed_normal);
    }
}

/// Some distance from the eye, in metres.
fn range(point: DVec2) -> f64 {
    point.x.abs() % 1000.0
}

/// The scalars of a field of `r`, written `name` or `name:width`.
fn parts(field: &str) -> Vec<String> {
    match field.split_once(':') {
        Some((name, width)) => {
            let columns = "xyz".chars().take(width.parse().unwrap());
            columns.map(|column| format!("r.{name}.{column}")).collect()
        }
        None => vec![format!("r.{field}")],
    }
}
