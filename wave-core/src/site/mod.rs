//! Where water meets the world: a bed with its shores, lakes and rivers.
#![allow(dead_code)]

mod desc;
mod maps;

pub use desc::{Course, Edge, Lake, River, RiverPoint, SiteDesc, Surf};
pub use maps::{FlowMap, HeightMap, Noise};
