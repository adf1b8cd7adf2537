//! Reads plain objects into the core's descriptions of seas and sites.

use crate::error::Result;
use crate::input::{Fields, Input};
use wave_core::site::{Course, Edge, FlowMap, HeightMap, Lake, Noise, River, SiteDesc, Surf};
use wave_core::{Physics, SeaDesc, Spectrum, SpectrumKind, Wave, limits};

const MAP_SAMPLES: usize = limits::MAP_SIDE * limits::MAP_SIDE;

pub fn physics(fields: &mut Fields) -> Result<Option<Physics>> {
    fields.optional("physics", |number| Ok(Physics::from_number(number.count()? as u64)?))
}

/// All of a sea but its physics and its site.
pub fn weather(fields: &mut Fields) -> Result<SeaDesc> {
    let mut desc: SeaDesc = fields.settings()?;
    desc.wind =
        fields.optional("wind", |input| input.object(Fields::settings))?.unwrap_or_default();
    desc.tide =
        fields.optional("tide", |input| input.object(Fields::settings))?.unwrap_or_default();
    (desc.waves, desc.spectra) = waves_and_spectra(fields)?;
    Ok(desc)
}

fn waves_and_spectra(fields: &mut Fields) -> Result<(Vec<Wave>, Vec<Spectrum>)> {
    let waves = fields.objects("waves", limits::WAVES, Fields::settings)?;
    Ok((waves, fields.objects("spectra", limits::WAVES, spectrum)?))
}

fn spectrum(fields: &mut Fields) -> Result<Spectrum> {
    type Reader = fn(&mut Fields) -> Result<SpectrumKind>;
    fn size(fields: &mut Fields) -> Result<(f64, f64)> {
        Ok((fields.get("height")?.number()?, fields.get("period")?.number()?))
    }
    fn gamma(fields: &mut Fields) -> Result<f64> {
        Ok(fields.optional("gamma", Input::number)?.unwrap_or(Spectrum::GAMMA))
    }
    let kinds: [(&str, Reader); 6] = [
        ("jonswap", |fields| {
            let (height, period) = size(fields)?;
            Ok(SpectrumKind::Jonswap { height, period, gamma: gamma(fields)? })
        }),
        ("tma", |fields| {
            let (height, period) = size(fields)?;
            Ok(SpectrumKind::Tma { height, period, gamma: gamma(fields)? })
        }),
        ("pierson-moskowitz", |fields| {
            let (height, period) = size(fields)?;
            Ok(SpectrumKind::PiersonMoskowitz { height, period })
        }),
        ("wind", |fields| {
            let speed = fields.get("speed")?.number()?;
            Ok(SpectrumKind::Wind { speed, fetch: fields.optional("fetch", Input::number)? })
        }),
        ("table", |fields| {
            let mut column = |key| fields.get(key)?.numbers(limits::TABLE_ROWS);
            let (frequency, density) = (column("frequency")?, column("density")?);
            Ok(match fields.optional("moments", |rows| rows.rows(limits::TABLE_ROWS))? {
                Some(moments) => SpectrumKind::Moments { frequency, density, moments },
                None => SpectrumKind::Table { frequency, density },
            })
        }),
        ("directional", |fields| {
            Ok(SpectrumKind::Directional {
                frequency: fields.get("frequency")?.numbers(limits::TABLE_ROWS)?,
                directions: fields.get("directions")?.numbers(limits::DIRECTIONS)?,
                density: fields.get("density")?.numbers(limits::DIRECTIONAL_CELLS)?,
            })
        }),
    ];
    let kind = fields.get("kind")?.choice(&kinds)?(fields)?;
    let mut spectrum: Spectrum = fields.settings()?;
    spectrum.kind = kind;
    Ok(spectrum)
}

pub fn site(fields: &mut Fields) -> Result<SiteDesc> {
    let mut desc: SiteDesc = fields.settings()?;
    if let Some((bed, edge)) = fields.optional("bed", |input| input.object(bed))? {
        desc = desc.bed(bed).edge(edge);
    }
    desc.surf = surf(fields)?;
    desc.lakes = fields.objects("lakes", limits::BASINS, lake)?;
    desc.rivers = fields.objects("rivers", limits::BASINS, river)?;
    desc.noise = fields.optional("noise", |input| input.object(noise))?;
    Ok(desc)
}

fn map_size(fields: &mut Fields) -> Result<[usize; 2]> {
    let size = fields.get("size")?;
    size.list(2, Input::count)?.try_into().map_err(|_| size.wrong_type("[along x, along z]"))
}

fn bed(fields: &mut Fields) -> Result<(HeightMap, Edge)> {
    let size = map_size(fields)?;
    let (origin, extent) = (fields.get("origin")?.point()?, fields.get("extent")?.point()?);
    let heights = fields.get("heights")?.numbers(MAP_SAMPLES)?;
    let heights = heights.into_iter().map(|height| height as f32).collect();
    let edges = [("sink", Edge::Sink), ("extend", Edge::Extend)];
    let edge = fields.optional("edge", |name| name.choice(&edges))?.unwrap_or_default();
    Ok((HeightMap::new(size, heights, origin, extent)?, edge))
}

fn surf(fields: &mut Fields) -> Result<Surf> {
    Ok(fields.optional("surf", |input| input.object(Fields::settings))?.unwrap_or_default())
}

fn noise(fields: &mut Fields) -> Result<Noise> {
    let (tile, amplitude) = (fields.get("tile")?.number()?, fields.get("amplitude")?.number()?);
    let velocity = fields.optional("velocity", Input::point)?.unwrap_or_default();
    let seed = fields.optional("seed", Input::seed)?.unwrap_or_default();
    Ok(Noise::generated(seed, tile, amplitude, velocity))
}

fn lake(fields: &mut Fields) -> Result<Lake> {
    let mut lake: Lake = fields.settings()?;
    lake.outline = fields.get("outline")?.list(limits::POINTS, Input::point)?;
    (lake.waves, lake.spectra) = waves_and_spectra(fields)?;
    Ok(lake.surf(surf(fields)?))
}

fn river(fields: &mut Fields) -> Result<River> {
    let mut river: River = fields.settings()?;
    let flow = fields.optional("flow", |input| input.object(flow))?;
    let points = fields.get("points")?;
    river.course = match flow {
        Some(map) => match points.given() {
            Some(points) => return Err(points.wrong_type("left out of a river that has a flow")),
            None => Course::Flow(map),
        },
        None => Course::Spline(points.list(limits::POINTS, |at| at.object(Fields::settings))?),
    };
    let read = |list: &Input| list.list(limits::WAVES, |wave| wave.object(Fields::settings));
    river.waves = fields.optional("waves", read)?;
    Ok(river)
}

fn flow(fields: &mut Fields) -> Result<FlowMap> {
    let size = map_size(fields)?;
    let (origin, extent) = (fields.get("origin")?.point()?, fields.get("extent")?.point()?);
    let velocity = fields.get("velocity")?.rows(MAP_SAMPLES)?;
    let velocity = velocity.into_iter().map(|pair| pair.map(|speed| speed as f32)).collect();
    let (level, depth) = (fields.optional("level", Input::number)?, fields.get("depth")?.number()?);
    Ok(FlowMap::new(size, velocity, origin, extent, level, depth)?)
}
