//! The functions that convert between a host's floats and the kernel's integers.
//! Only they know the host's axes and unit, and none of them is exact.

use super::calls::COLUMNS;
use super::dialect::Type::{self, Float, Int};
use super::expression::Id;
use super::printer::{Definition, Printer};
use crate::axes::Axes;
use crate::kernel::backend::Backend;
use crate::kernel::site::MAX_MAP_POSITION;
use crate::kernel::sum::Waves;
use crate::kernel::units::{FINE, GRID, NORMAL};
use crate::table::Setting::{CurrentX, CurrentZ, DriftX, DriftZ, Tide, WindX, WindZ};
use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;
use glam::{dvec2, dvec3};

/// The greatest offset from the camera, in grid units: 488 km.
const MAX_OFFSET: f64 = 2e9;

/// The greatest cutoff, in grid units. It leaves no wave.
const MAX_CUTOFF: f64 = 1e5 * GRID;

const VERTEX_FIELDS: [(&str, Type); 6] = [
    ("offset", Float(3)),
    ("normal", Float(3)),
    ("velocity", Float(3)),
    ("crest", Float(1)),
    ("depth", Float(1)),
    ("current", Float(2)),
];

pub(super) struct Helpers<'a> {
    pub printer: &'a Printer,
    pub axes: Axes,
}

impl Helpers<'_> {
    fn define<const I: usize>(
        &self,
        (name, doc): (&str, &str),
        inputs: [(&str, Type); I],
        output: Type,
        body: impl Fn([Id; I]) -> Id,
    ) {
        let definition = Definition { name, doc, inputs: &inputs, outputs: &[("", output)] };
        self.printer.define(&definition, &mut |ids| vec![body(core::array::from_fn(|i| ids[i]))]);
    }

    fn float(&self, value: f64) -> Id {
        self.printer.term(self.printer.dialect.float(value), Float(1))
    }

    /// Clamps both components of a vector to ±`limit`.
    fn clamp_symmetric(&self, value: Id, limit: &str) -> Id {
        let (p, kind) = (self.printer, self.printer.get(value).kind);
        let [low, high] = [&["-", limit].concat(), limit]
            .map(|end| p.term(p.dialect.splat2(&kind, end), kind.clone()));
        p.clamp(value, low, high)
    }

    /// Permutes and negates a vector's components. `moved` is what the same map makes of (1, 2, 3).
    fn swizzle(&self, value: Id, moved: &[f64], kind: fn(usize) -> Type) -> Id {
        let p = self.printer;
        if moved == &[1.0, 2.0, 3.0][..moved.len()] {
            return value;
        }
        let part = |&from: &f64| {
            let part = p.member(value, COLUMNS[from.abs() as usize - 1], kind(1));
            if from < 0.0 { p.negate(part) } else { part }
        };
        p.construct(kind(moved.len()), &moved.iter().map(part).collect::<Vec<_>>())
    }

    /// Converts a horizontal vector between the host's axes and ours. The map is its own inverse.
    fn planar(&self, value: Id, kind: fn(usize) -> Type) -> Id {
        let second = self.axes.outward().planar(dvec2(0.0, 1.0)).y.signum();
        self.swizzle(value, &[1.0, 2.0 * second], kind)
    }

    fn spatial(&self, value: Id) -> Id {
        self.swizzle(value, &self.axes.outward().direction(dvec3(1.0, 2.0, 3.0)).to_array(), Int)
    }

    /// Converts fixed point to float. `one` is the integer that stands for 1.
    fn to_float(&self, value: Id, one: f64) -> Id {
        let p = self.printer;
        let floats = p.construct(Float(p.get(value).kind.width()), &[value]);
        p.infix(floats, "*", p.infix(self.float(1.0), "/", self.float(one)))
    }

    /// The host's lengths in grid units, not yet rounded.
    fn to_grid_units(&self, lengths: Id) -> Id {
        self.printer.infix(lengths, "*", self.float(self.axes.inward().length(GRID)))
    }

    fn round(&self, value: Id) -> Id {
        let p = self.printer;
        p.construct(Int(p.get(value).kind.width()), &[p.built_in(p.dialect.round(), &[value])])
    }

    /// How many fine units make the host's unit.
    fn fine(&self) -> f64 {
        self.axes.inward().length(FINE)
    }

    pub fn define_for_open_water(&self) {
        let p = self.printer;
        let grid = ("grid", "A point or an offset in the host's level plane, in grid units.");
        self.define(grid, [("level_offset", Float(2))], Int(2), |[offset]| {
            let wide = self.to_grid_units(self.planar(offset, Float));
            self.round(self.clamp_symmetric(wide, &p.dialect.float(MAX_OFFSET)))
        });
        let point = (
            "point_from",
            "The point at a level offset from the camera. The CPU works out `camera`, in grid units, so\n\
             that nothing is lost far from the origin.",
        );
        self.define(point, [("camera", Int(2)), ("from_camera", Float(2))], Int(2), |[at, by]| {
            p.wrapping(at, "+", p.call("grid", &[by]))
        });
        let cutoff = (
            "cutoff",
            "The cutoff that fades short waves with distance: at `range` from the eye, a wave is gone if it\n\
             is `ratio * range` long and whole at twice that. For a mesh, make that length two cells.",
        );
        self.define(
            cutoff,
            [("range", Float(1)), ("ratio", Float(1))],
            Int(1),
            |[range, ratio]| {
                let wide = self.to_grid_units(p.infix(range, "*", ratio));
                self.round(p.clamp(wide, self.float(0.0), self.float(MAX_CUTOFF)))
            },
        );
        let length = ("length", "A height in the host's unit.");
        self.define(length, [("value", Int(1))], Float(1), |[x]| self.to_float(x, self.fine()));
        let vector = ("vector", "An offset or a velocity in the host's axes and unit.");
        self.define(vector, [("value", Int(3))], Float(3), |[value]| {
            self.to_float(self.spatial(value), self.fine())
        });
        let normal = ("normal", "A normal as a unit vector in the host's axes.");
        self.define(normal, [("value", Int(3))], Float(3), |[value]| {
            self.to_float(self.spatial(value), NORMAL)
        });
        let planar = ("planar", "A current in the host's level plane and unit.");
        self.define(planar, [("value", Int(2))], Float(2), |[value]| {
            self.to_float(self.planar(value, Int), self.fine())
        });
        let tide =
            ("tide", "The tide's height, for trochoid_length. Heights and offsets include it.");
        self.define(tide, [], Int(1), |[]| p.setting(Tide).1);
        for (about, settings) in [
            (("current", "The sea's uniform current, for trochoid_planar."), [CurrentX, CurrentZ]),
            (("wind", "The mean wind at 10 m, for trochoid_planar."), [WindX, WindZ]),
            (
                ("drift", "How far the current has carried the water, in grid units. It wraps."),
                [DriftX, DriftZ],
            ),
        ] {
            self.define(about, [], Int(2), |[]| p.vector(&settings.map(|part| p.setting(part).1)));
        }
        self.define_vertex("", "sample_rest_filtered");
    }

    /// Defines a vertex function with this prefix, from the query that it calls.
    pub fn define_vertex(&self, prefix: &str, query: &str) {
        let p = self.printer;
        let vertex = Definition {
            name: &[prefix, "vertex"].concat(),
            doc: "All that a vertex needs, in the host's axes and unit. Add `offset` to its place on the level.",
            inputs: &[("camera", Int(2)), ("from_camera", Float(2)), ("cutoff", Int(1))],
            outputs: &VERTEX_FIELDS[..4],
        };
        p.define(&vertex, &mut |inputs| {
            let rest = p.bind("rest", p.call("point_from", &inputs[..2]));
            self.vertex_fields(p.bind("water", p.call(query, &[rest, inputs[2]])))
        });
    }

    /// The fields that every vertex has.
    fn vertex_fields(&self, sample: Id) -> Vec<Id> {
        let p = self.printer;
        let field = |name, width| p.member(sample, name, Int(width));
        vec![
            p.call("vector", &[field("offset", 3)]),
            p.call("normal", &[field("normal", 3)]),
            p.call("vector", &[field("velocity", 3)]),
            self.to_float(field("crest", 1), FINE),
        ]
    }

    pub fn define_for_site(&self) {
        let p = self.printer;
        let place =
            ("place_from", "The place at a level offset from the camera. Places do not wrap.");
        let inputs = [("camera_place", Int(2)), ("from_camera", Float(2))];
        self.define(place, inputs, Int(2), |[at, by]| {
            let offset = p.bind(
                "offset",
                self.clamp_symmetric(p.call("grid", &[by]), &(MAX_MAP_POSITION - 1).to_string()),
            );
            self.clamp_symmetric(p.add(at, offset), &MAX_MAP_POSITION.to_string())
        });
        self.define_site_vertex("");
    }

    /// `form` comes after `site_` in the function's name, and in that of the query that it calls.
    pub fn define_site_vertex(&self, form: &str) {
        let (p, query) = (self.printer, ["site_", form, "sample_rest"].concat());
        let vertex = Definition {
            name: &["site_", form, "vertex"].concat(),
            doc: "As trochoid_vertex, on a site. `depth` is negative where the surface is under the ground.",
            inputs: &[
                ("camera", Int(2)),
                ("camera_place", Int(2)),
                ("from_camera", Float(2)),
                ("cutoff", Int(1)),
            ],
            outputs: &VERTEX_FIELDS,
        };
        p.define(&vertex, &mut |inputs| {
            let rest = p.bind("rest", p.call("point_from", &[inputs[0], inputs[2]]));
            let place = p.bind("place", p.call("place_from", &inputs[1..3]));
            let water = p.bind("water", p.call(&query, &[rest, place, inputs[3]]));
            let height = p.member(p.member(water, "offset", Int(3)), "y", Int(1));
            let [height, bed] =
                [height, p.member(water, "bed", Int(1))].map(|value| p.call("length", &[value]));
            let mut fields = self.vertex_fields(water);
            fields.push(p.sub(height, bed));
            fields.push(p.call("planar", &[p.member(water, "current", Int(2))]));
            fields
        });
    }
}
