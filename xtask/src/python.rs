//! The Python package: its tests, and its installs from scratch.

use crate::shell::{Result, cargo, root, run};
use crate::venv::Venv;
use crate::{gpu, lint};
use std::env::{self, consts};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

const FOR_TESTS: &str = "dask[distributed] gymnasium hypothesis ipykernel matplotlib mujoco \
    mypy==2.5.0 nbclient numpy pandas pandas-stubs pyopengl pytest>=9 wavespectra xarray";

/// The folder that cargo built this program in.
fn debug_folder() -> Result<PathBuf> {
    Ok(env::current_exe().map_err(|error| error.to_string())?.with_file_name(""))
}

pub fn check() -> Result {
    gpu::ensure_test_drivers()?;
    lint::python()?;
    let venv = Venv::tool("python", FOR_TESTS)?;
    // maturin would enable other features, and so rebuild wgpu and wave-core. Naming the whole
    // workspace and an example makes cargo unify features as it does for the tests.
    run(&mut cargo("build --workspace --lib --example host"))?;
    let (debug, package) = (debug_folder()?, root().join("wave-py"));
    let site = debug.join("python");
    copy_package(&debug, &site.join("trochoid"))
        .map_err(|e| format!("cannot copy the package: {e}"))?;

    let python = |args| {
        let mut python = venv.python(args);
        python.current_dir(&package).env("PYTHONPATH", &site).env("PYTHONUTF8", "1");
        python.env("PYTHONPYCACHEPREFIX", debug.join("pycache"));
        python
    };
    run(&mut python("-m mypy python examples benchmark.py benchmark_gym.py"))?;
    run(&mut python("-m mypy.stubtest trochoid._trochoid"))?;
    run(&mut python("-m pytest --quiet"))
}

/// Puts the package's files and the native module in `folder`, as a wheel has them.
fn copy_package(debug: &Path, folder: &Path) -> io::Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    for file in fs::read_dir(root().join("wave-py/python/trochoid"))? {
        let file = file?;
        if file.file_type()?.is_file() {
            fs::copy(file.path(), folder.join(file.file_name()))?;
        }
    }
    let built = debug.join(format!("{}_trochoid{}", consts::DLL_PREFIX, consts::DLL_SUFFIX));
    let module = if cfg!(windows) { "_trochoid.pyd" } else { "_trochoid.abi3.so" };
    fs::copy(built, folder.join(module)).map(drop)
}

/// Builds a release wheel. On Linux, maturin checks it and gives it its manylinux tag.
pub fn wheel() -> Result<PathBuf> {
    maturin("build --release", "wheel")
}

/// Runs maturin, and gives the file that it wrote.
fn maturin(args: &str, kind: &str) -> Result<PathBuf> {
    let mut maturin = Venv::tool("maturin", "maturin")?.python(&format!("-m maturin {args}"));
    let target = root().join("target/packages");
    maturin.current_dir(root().join("wave-py")).env("CARGO_TARGET_DIR", &target);
    let folder = target.join(kind);
    fs::remove_dir_all(&folder).ok();
    run(maturin.arg("--out").arg(&folder))?;
    let file = folder.read_dir().into_iter().flatten().flatten().next();
    Ok(file.ok_or(format!("maturin wrote no {kind}"))?.path())
}

/// Installs a release wheel, the sdist and the latest commit, each in a fresh environment outside
/// the checkout, and benchmarks the first.
pub fn packages() -> Result {
    gpu::ensure_test_drivers()?;
    let target = root().join("target/packages");
    let outside = env::temp_dir().join(format!("trochoid-packages-{}", std::process::id()));
    let install = |source: OsString, scripts: &[&str]| {
        let venv = Venv::fresh(&outside)?;
        run(venv.python("-m pip install --quiet").arg(source).env("CARGO_TARGET_DIR", &target))?;
        scripts.iter().try_for_each(|script| {
            run(venv.python("-I").arg(root().join("wave-py").join(script)).current_dir(&outside))
        })
    };

    let checkout = root().to_string_lossy().replace('\\', "/");
    let url = format!("git+file:///{}#subdirectory=wave-py", checkout.trim_start_matches('/'));
    let outcome = (|| {
        install(wheel()?.into(), &["tests/installed.py", "benchmark.py"])?;
        install(maturin("sdist", "sdist")?.into(), &["tests/installed.py"])?;
        install(url.into(), &["tests/installed.py"])
    })();
    fs::remove_dir_all(&outside).ok();
    outcome
}
