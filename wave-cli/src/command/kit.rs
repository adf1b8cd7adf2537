//! `trochoid kit`: the parity kit as files.

use crate::{output, values};
use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use wave_core::shader::Dialect;
use wave_parity::{Kind, ParityCase, TestShader};

/// The parity kit, which proves that your own engine and GPU give the CPU's bits (experimental)
#[derive(clap::Subcommand)]
pub enum Command {
    /// Writes the test shaders, and a folder of files for each case
    Write(WriteArgs),
    /// Compares the words.bin that you put in each case's folder, and names the first word that differs
    Compare {
        /// The folder that `kit write` made
        folder: PathBuf,
    },
}

#[derive(clap::Args)]
pub struct WriteArgs {
    /// A folder to make, which must not exist
    folder: PathBuf,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many seeds of each kind
    #[arg(long, default_value_t = 32, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    cases: u32,
    /// Only these kinds, separated by commas
    #[arg(long, ignore_case = true, value_delimiter = ',', value_parser = values::choice(Kind::ALL))]
    kinds: Vec<Kind>,
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Write(args) => {
            let folder = &args.folder;
            // Words left from an earlier run could pass for this one's.
            fs::create_dir(folder).with_context(|| format!("cannot make {}", folder.display()))?;
            write(&args).inspect_err(|_| _ = fs::remove_dir_all(folder))
        }
        Command::Compare { folder } => compare(&folder),
    }
}

fn write(args: &WriteArgs) -> Result<()> {
    let save = |name: String, bytes: &[u8]| {
        let path = args.folder.join(name);
        (path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes)))
            .with_context(|| format!("cannot write {}", path.display()))
    };
    let all = Kind::ALL.iter().map(|&(_, kind)| kind);
    let kinds =
        Vec::from_iter(all.filter(|kind| args.kinds.is_empty() || args.kinds.contains(kind)));
    for &(name, dialect) in Dialect::ALL {
        let extension = match dialect {
            Dialect::Msl => "metal",
            Dialect::Godot => "gdshader",
            _ => name,
        };
        let is_disturbed = kinds.contains(&Kind::Disturbed);
        let shader = TestShader::new(dialect).disturbances(is_disturbed);
        let shader = shader.site(is_disturbed || kinds.contains(&Kind::Site));
        save(format!("ready.{extension}"), shader.ready().as_bytes())?;
        save(format!("function.{extension}"), shader.function().as_bytes())?;
    }
    for kind in kinds {
        for offset in 0..args.cases {
            let case = ParityCase::seeded(kind, args.seed.wrapping_add(offset.into()))?;
            for (file, bytes) in files(&case) {
                save(format!("{}/{file}", case.name()), &bytes)?;
            }
        }
    }
    Ok(())
}

/// The name and the bytes of each of a case's files.
fn files(case: &ParityCase) -> [(&str, Vec<u8>); 4] {
    [
        ("table.bin", case.table().as_flattened()),
        ("texels.bin", case.texels().as_flattened()),
        ("points.bin", case.points().as_flattened().as_flattened()),
        ("expected.bin", case.expected().as_flattened()),
    ]
    .map(|(name, words)| (name, words.iter().flat_map(|word| word.to_le_bytes()).collect()))
}

fn compare(folder: &Path) -> Result<()> {
    let mut seeds = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        seeds.extend(entry?.file_name().to_str().and_then(kind_and_seed));
    }
    ensure!(!seeds.is_empty(), "{} has no cases: make it with `kit write`", folder.display());
    seeds.sort_by_key(|&(kind, seed)| (kind as usize, seed));

    for &(kind, seed) in &seeds {
        let case = ParityCase::seeded(kind, seed)?;
        let path = |file| folder.join(case.name()).join(file);
        for (file, bytes) in files(&case) {
            let (path, advice) = (path(file), "write the kit again");
            let is_ours = read(&path, bytes.len())? == bytes;
            ensure!(is_ours, "{} was changed, or is of another release: {advice}", path.display());
        }
        case.compare(&read(&path("words.bin"), size_of_val(case.expected()))?)?;
    }
    output::print(|out| writeln!(out, "No word differs in {} cases", seeds.len()))
}

/// Reads a case's name, such as `site-7`.
fn kind_and_seed(name: &str) -> Option<(Kind, u64)> {
    let (kind, seed) = name.split_once('-')?;
    Some((Kind::ALL.iter().find(|(known, _)| *known == kind)?.1, seed.parse().ok()?))
}

/// A file that must be `length` bytes long. Little more than that is read.
fn read(path: &Path, length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    (File::open(path).and_then(|file| file.take(length as u64 + 1).read_to_end(&mut bytes)))
        .with_context(|| format!("cannot read {}", path.display()))?;
    if bytes.len() != length {
        let got = if bytes.len() > length { "more".into() } else { bytes.len().to_string() };
        bail!("{} must be {length} bytes, got {got}", path.display());
    }
    Ok(bytes)
}
