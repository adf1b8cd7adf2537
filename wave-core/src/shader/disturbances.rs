//! Prints the walk through the tree of disturbances, and the queries that include them.

use super::calls::Signature;
use super::expression::Id;
use super::printer::Printer;
use crate::kernel::backend::{Backend, Field};
use crate::kernel::disturbance::query::Disturbance;
use crate::kernel::disturbance::{
    HEADER, Kind, Leaf, ROOT, SUM_NAMES, SUMS, Tree, add_leaf, locate,
};
use crate::kernel::site::Ground;
use crate::kernel::site::query::displaced;
use crate::kernel::sum::At;
use crate::kernel::value::Int;
use crate::kernel::{query, site};
use alloc::format;
use alloc::vec::Vec;

/// The host's function, without its prefix.
pub(super) const HOST: &str = "disturbance_texel";

type Value<'a> = Int<&'a Printer>;

impl Printer {
    #[inline(never)]
    fn disturbance_texel<'a>(&'a self, index: Value<'a>) -> [Value<'a>; 4] {
        let channels = self.unpack(self.bind("words", self.call(HOST, &[index.1])), 4);
        core::array::from_fn(|channel| Int(self, channels[channel]))
    }

    /// One turn of the walk: adds the node at `index` if it is a leaf, and moves `index` on.
    fn visit<'a>(
        &'a self,
        index: Value<'a>,
        point: (At<&'a Self>, Ground<&'a Self>),
        totals: [Value<'a>; SUMS],
    ) {
        let node = self.disturbance_texel(index);
        let (located, kind) = (locate(point.0, node), (node[3] & 3).named("kind"));
        let leaf = Record((index + 1).named("first"));
        self.assign(index.1, (node[3] >> 2).1);
        self.if_block(self.infix(located[2].1, ">", self.int(0)), || {
            for each in [Kind::Branch, Kind::Ring, Kind::Patch, Kind::Calm] {
                self.line(&format!("// {each:?}"));
                self.if_block(self.infix(kind.1, "<", self.int(each as i32 + 1)), || {
                    if each == Kind::Branch {
                        self.assign(index.1, leaf.0.1);
                    } else {
                        let mut next = totals;
                        add_leaf((each, leaf), located, point, &mut next);
                        for (old, new) in
                            totals.iter().zip(next).filter(|(old, new)| old.1 != new.1)
                        {
                            self.assign(old.1, new.1);
                        }
                    }
                    if each != Kind::Calm {
                        self.line("continue;");
                    }
                });
            }
        });
    }

    /// Prints a query of the sea with its disturbances added.
    fn define_disturbed<'a, const O: usize>(
        &'a self,
        (name, outputs): (&str, &[Field]),
        at: At<&'a Self>,
        undisturbed: fn(&'a Self, At<&'a Self>) -> [Value<'a>; O],
    ) {
        let is_rest = matches!(name, "displacement" | "sample_rest");
        let point = (if is_rest { "rest" } else { "world" }, 2);
        let (prefix, suffix, inputs): (_, _, &[_]) = match at.map_position {
            Some(_) => ("site_", "", &[point, ("place", 2), ("cutoff", 1)]),
            None => ("", "_filtered", &[point, ("cutoff", 1)]),
        };
        let signature = Signature {
            name: &format!("{prefix}disturbed_{name}"),
            doc: &format!("As trochoid_{prefix}{name}{suffix}, with the disturbances."),
            inputs,
            outputs,
            pairs: false,
        };
        self.invoke_at(signature, at, |at| {
            let mut words = undisturbed(self, at);
            let world = if is_rest { displaced(at, words[0], words[2]) } else { at };
            let (found, height) = (Disturbance::at(self, self, world), usize::from(O > 2));
            if O > 3 {
                found.add_to(&mut words)
            } else {
                words[height] = found.raise(words[height])
            }
            words
        });
    }

    /// `at` has a cutoff, and on a site a map position.
    pub(super) fn define_disturbed_queries<'a>(&'a self, at: At<&'a Self>) {
        let offset = ("displacement", &[("offset", 3)][..]);
        if at.map_position.is_some() {
            let sample = site::query::SAMPLE_FIELDS;
            self.define_disturbed(offset, at, site::query::displacement);
            self.define_disturbed(
                ("height", &[("height", 1), ("bed", 1)]),
                at,
                site::query::height,
            );
            self.define_disturbed(("sample_rest", sample), at, site::query::sample_rest);
            self.define_disturbed(("sample", sample), at, site::query::sample);
        } else {
            self.define_disturbed(offset, at, query::displacement);
            self.define_disturbed(("height", &[("height", 1)]), at, query::height);
            self.define_disturbed(("sample_rest", query::SAMPLE_FIELDS), at, query::sample_rest);
            self.define_disturbed(("sample", query::SAMPLE_FIELDS), at, query::sample);
        }
    }
}

impl<'a> Tree<&'a Printer> for &'a Printer {
    fn texel(self, index: i32) -> [Value<'a>; 4] {
        self.disturbance_texel(Int::constant(self, index))
    }

    fn sum(self, at: At<Self>, ground: Ground<Self>) -> [Value<'a>; SUMS] {
        let signature = Signature {
            name: "sum_disturbances",
            doc: "Sums over the disturbances whose squares hold `world`, by a walk through their tree.",
            inputs: &[("world", 2), ("cutoff", 1), ("depth", 3), ("basin", 1)],
            outputs: &SUM_NAMES.map(|name| (name, 1)),
            pairs: false,
        };
        let arguments = [at.x, at.z].into_iter().chain(at.cutoff).chain(ground.depth);
        let arguments: Vec<Id> = arguments.chain([ground.basin]).map(|value| value.1).collect();
        let sums = self.invoke(&signature, &arguments, |given| {
            let [x, z, cutoff, depth @ .., basin] =
                core::array::from_fn::<_, 7, _>(|i| Int(self, given[i]));
            let point = (At::new(x, z, Some(cutoff)), Ground { depth, basin, ..ground });
            let totals = SUM_NAMES.map(|name| Int(self, self.variable(name, self.int(0))));
            let end = self.text(Tree::texel(self, HEADER)[0].named("end").1);
            let index = Int(self, self.variable("index", self.int(ROOT)));
            // Counting the turns keeps a host's wrong texels from hanging the GPU.
            let test = |turn: &str| format!("{} < {end} && {turn} < {end}", self.text(index.1));
            self.for_loop("turn", self.int(0), test, |_| self.visit(index, point, totals));
            totals.map(|total| total.1)
        });
        sums.map(|sum| Int(self, sum))
    }
}

/// The leaf whose texels begin at this index.
#[derive(Clone, Copy)]
struct Record<'a>(Value<'a>);

impl<'a> Leaf<&'a Printer> for Record<'a> {
    fn texel(self, index: i32) -> [Value<'a>; 4] {
        self.0.0.disturbance_texel(if index == 0 { self.0 } else { self.0 + index })
    }

    fn spectrum(self, start: Value<'a>, index: Value<'a>) -> Value<'a> {
        let index = index.named("entry_index");
        let [a, b, c, d] = self.0.0.disturbance_texel(start + (index >> 2));
        let odd = (index & 1).named("odd");
        (index & 2).if_less(1, odd.if_less(1, a, b), odd.if_less(1, c, d))
    }
}
