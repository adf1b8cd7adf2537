//! A shader's inputs, the words that it must write, and the comparison.

use crate::call::{CALLS, Form};
use crate::{Difference, Error, Kind};
use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use wave_core::cases::Generator;
use wave_core::glam::DVec2;
use wave_core::shader::{self, Table, Words};
use wave_core::{Physics, Surface};

/// Threads in each workgroup of a ready shader. A case's points are a whole number of groups.
pub const GROUP_SIZE: usize = 64;

/// The most positions in a case.
pub const MAX_POSITIONS: usize = 65_536;

/// One call of the library, as the two rows that `trochoid_parity` takes. The first is a position's
/// x and z, the cutoff and the function's number. The second is the place's x and z, then zeros.
pub type Point = [[i32; 4]; 2];

/// One surface as a shader reads it, calls of each exact function on it, and their results.
#[derive(Clone, Debug)]
pub struct ParityCase {
    /// Empty unless it is seeded.
    name: String,
    table: Box<Table>,
    texels: Vec<[i32; 4]>,
    /// In metres. The points go through these once for each function.
    positions: Vec<DVec2>,
    points: Vec<Point>,
    expected: Vec<Words>,
}

impl ParityCase {
    /// The case of this kind and seed, which is the same from Rust, C, Python and the command.
    pub fn seeded(kind: Kind, seed: u64) -> Result<Self, Error> {
        // The kinds would otherwise start from the same waves.
        let case = Self::random(kind, &mut Generator::new(seed ^ (kind as u64).reverse_bits()))?;
        Ok(Self { name: format!("{}-{seed}", kind.name()), ..case })
    }

    /// A random sea of this kind, in either physics, at a random time. On a site it is one basin.
    pub fn random(kind: Kind, random: &mut Generator) -> Result<Self, Error> {
        let physics = if random.chance(0.75) { Physics::V2 } else { Physics::V1 };
        let case = random.case(kind, physics, [GROUP_SIZE; 2]);
        let sea = case.sea()?;
        let (mut surface, mut positions) = (case.surface(&sea)?, case.points);
        if let Some(site) = sea.site() {
            let basins = Vec::from_iter(site.basins());
            surface.select_basin(basins[random.count([0, basins.len() - 1])])?;
            positions.extend(random.points_on(site, GROUP_SIZE));
        }
        Self::new(&surface, &positions)
    }

    /// A case of your own surface, at positions (x, z) in metres. On a site it is the sea's basin, or
    /// the one that [`Surface::within`] chose. The positions repeat to fill the last group.
    pub fn new(surface: &Surface<'_>, positions: &[DVec2]) -> Result<Self, Error> {
        if !(1..=MAX_POSITIONS).contains(&positions.len()) {
            return Err(Error::PositionCount(positions.len()));
        }
        wave_core::check_points(positions)?;
        let count = positions.len().next_multiple_of(GROUP_SIZE);
        let positions: Vec<_> = positions.iter().copied().cycle().take(count).collect();

        let (site, cutoff) = (surface.sea().site(), shader::cutoff(surface));
        let is_disturbed = surface.disturbed().is_some();
        let forms: &[Form] = match (site, cutoff) {
            (Some(_), _) if is_disturbed => &[Form::DisturbedOnSite],
            (None, _) if is_disturbed => &[Form::Disturbed],
            (Some(_), _) => &[Form::OnSite],
            (None, 0) => &[Form::Unfiltered, Form::Filtered],
            (None, _) => &[Form::Filtered],
        };
        let (mut points, mut expected) = (Vec::new(), Vec::new());
        for (number, call) in (0..).zip(CALLS).filter(|(_, call)| forms.contains(&call.form)) {
            for &position in &positions {
                let [x, z] = shader::position(position);
                let [place_x, place_z] = shader::place(surface, position);
                points.push([[x, z, cutoff, number], [place_x, place_z, 0, 0]]);
                expected.push(shader::evaluate(surface, call.function, position));
            }
        }
        let mut texels = Vec::from(site.map_or(&[[0; 4]][..], shader::texels));
        if is_disturbed {
            texels[0][3] = texels.len() as i32;
            texels.extend(shader::disturbance_texels(surface));
        }
        let table = Box::new(Table::new(surface));
        Ok(Self { name: String::new(), table, texels, positions, points, expected })
    }

    /// A seeded case's kind and seed, such as `site-7`. Any other's is empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Both blocks of the table: `trochoid_row(block, row)` is `table()[1024 * block + row]`.
    pub fn table(&self) -> &[[i32; 4]] {
        self.table.blocks().as_flattened()
    }

    /// What `trochoid_texel` returns. Open water has one texel, so that there is something to bind.
    /// Any disturbances follow. The first texel's last word, which maps leave unused, is their index.
    pub fn texels(&self) -> &[[i32; 4]] {
        &self.texels
    }

    /// The calls to make.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// For each point, the integers that its function returns, and then zeros.
    pub fn expected(&self) -> &[Words] {
        &self.expected
    }

    /// Compares what a shader wrote with [`ParityCase::expected`]. `words` is the buffer as it was
    /// read back: 32-bit integers, little-endian, at any alignment.
    ///
    /// # Errors
    /// [`Error::Differs`] names the first word that differs.
    pub fn compare(&self, words: &[u8]) -> Result<(), Error> {
        let expected = self.expected.as_flattened();
        if words.len() != size_of_val(expected) {
            return Err(Error::ByteCount { got: words.len(), expected: size_of_val(expected) });
        }
        let got = words.as_chunks().0.iter().map(|&bytes| i32::from_le_bytes(bytes));
        let mut differing = got.enumerate().filter(|&(index, got)| got != expected[index]);
        let Some((index, got)) = differing.next() else { return Ok(()) };

        let words_in_point = expected.len() / self.points.len();
        let point = index / words_in_point;
        let call = CALLS[self.points[point][0][3] as usize];
        let field = call.words().into_iter().nth(index % words_in_point);
        Err(Error::Differs(Box::new(Difference {
            case: self.name.clone(),
            index,
            got,
            expected: expected[index],
            function: call.name(),
            field: field.map_or("padding".into(), |field| field.replace("result.", "")),
            position: self.positions[point % self.positions.len()],
            differing: 1 + differing.count(),
            compared: expected.len(),
        })))
    }
}
