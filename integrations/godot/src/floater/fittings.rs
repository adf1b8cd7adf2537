//! What drives and steers a floating body.

use super::TrochoidFloater;
use crate::convert;
use crate::settings::{Key, Kind, Listing, class, misplaced, warnings};
use godot::prelude::*;
use wave_core::float::{Foil, Thruster};

class! {
    "A propeller, which pushes along its own -Z and steers about its Y. It must be a child of a TrochoidFloater."
    TrochoidThruster: Node3D, INode3D, update_configuration_warnings, thruster_keys();

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(misplaced::<TrochoidFloater>(&self.base()))
    }
}

class! {
    "A rudder, a keel or a sail. It faces its own -Z, and its span is along Y. It must be a child of a TrochoidFloater."
    TrochoidFoil: Node3D, INode3D, update_configuration_warnings, foil_keys();

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(misplaced::<TrochoidFloater>(&self.base()))
    }
}

pub fn listings() -> [Listing; 2] {
    [TrochoidThruster::listing(), TrochoidFoil::listing()]
}

fn thruster_keys() -> Vec<Key> {
    Key::physical::<Thruster>("", &[("diameter", 0.4)])
}

fn foil_keys() -> Vec<Key> {
    let kind = Key::new(
        "",
        "kind",
        Kind::Choice(vec!["foil", "sail"]),
        "A foil works in water, and a sail in air.",
    );
    let mut keys = vec![Key { is_required: true, ..kind }];
    keys.extend(Key::physical::<Foil>("", &[("span", 0.6), ("chord", 0.4), ("max_angle", 30.0)]));
    keys
}

/// The table of each fitting under a floater. `to_hull` is from the floater's frame to the hull's.
pub fn describe(floater: &Gd<Node>, to_hull: Transform3D) -> VarArray {
    let placed = |mut table: VarDictionary, node: &Node3D| {
        let place = to_hull * node.get_transform();
        table.set("position", place.origin);
        table.set("direction", -place.basis.col_c());
        table.set("axis", place.basis.col_b());
        table.to_variant()
    };
    let thrusters = convert::children::<TrochoidThruster>(floater).into_iter().map(|thruster| {
        let mut table = thruster.bind().to_dictionary();
        table.set("kind", "thruster");
        placed(table, &thruster)
    });
    let foils = convert::children::<TrochoidFoil>(floater).into_iter();
    thrusters.chain(foils.map(|foil| placed(foil.bind().to_dictionary(), &foil))).collect()
}
