//! libtrochoid: its header, its installation, and the tests that use the installed package.

use crate::install::{self, Packages};
use crate::shell::{Result, cargo, command, has, output, root, run, tool_folder};
use crate::target::Target;
use crate::{gpu, jolt, viewer};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs};

/// Another release might lay the header out differently.
const CBINDGEN: &str = "0.29.4";

const CTEST: &str = "--parallel 2 --output-on-failure --no-tests=error --test-dir";

const BUILDER: Packages =
    Packages { apt: "cmake make gcc libc6-dev", dnf: "cmake make gcc", pacman: "cmake make gcc" };

const TESTERS: Packages = Packages {
    apt: "cmake make g++ git pkg-config valgrind libglfw3-dev libglm-dev libbullet-dev libgl-dev libegl-dev \
          libgles-dev libglx-mesa0 libvulkan-dev vulkan-validationlayers glslang-tools xvfb xauth",
    dnf: "cmake make gcc-c++ git pkgconf valgrind glfw-devel glm-devel bullet-devel mesa-libGL-devel \
          libglvnd-devel vulkan-loader-devel vulkan-validation-layers glslang xorg-x11-server-Xvfb",
    pacman: "cmake make gcc git pkgconf valgrind glfw glm bullet mesa vulkan-headers \
             vulkan-validation-layers glslang xorg-server-xvfb",
};

/// Debian 12's lld is 14, which lacks options that GNU ld and lld 19 have.
const CLANG: Packages =
    Packages { apt: "clang lld llvm", dnf: "clang lld llvm", pacman: "clang lld llvm" };

/// Builds the libraries, and installs them with their headers and packages under `prefix`.
pub fn install(prefix: &Path) -> Result {
    install_with(&root().join("target").join("cmake"), prefix, "", &[])
}

pub fn ensure_cmake() -> Result {
    if has("cmake") { Ok(()) } else { install::system("CMake", &BUILDER) }
}

/// `options` are for CMake, and `variables` for the cargo that it runs.
pub fn install_with(
    build: &Path,
    prefix: &Path,
    options: &str,
    variables: &[(&str, OsString)],
) -> Result {
    ensure_cmake()?;
    let prefix = std::path::absolute(prefix).map_err(|error| format!("the prefix: {error}"))?;
    let mut configure = command("cmake", &format!("{options} -S . -B"));
    run(configure.arg(build).args([define("CMAKE_INSTALL_PREFIX", &prefix), cargo_folder()]))?;
    run(command("cmake", "--build").arg(build).envs(variables.iter().cloned()))?;
    run(command("cmake", "--install").arg(build))
}

/// Checks the committed header against the source, or with `accept` writes it.
pub fn header(accept: bool) -> Result {
    let folder = tool_folder(&format!("cbindgen-{CBINDGEN}"));
    let cbindgen = folder.join("bin").join("cbindgen");
    if !has(&cbindgen) {
        let how = format!("install --quiet --debug --locked cbindgen --version {CBINDGEN} --root");
        install::consent("cbindgen", &format!("cargo {how} {}", folder.display()))?;
        run(cargo(&how).arg(&folder).env("CARGO_PROFILE_DEV_DEBUG", "false"))?;
    }
    let mut test = cargo("test --workspace --test abi header -- --ignored");
    run(test.env("CBINDGEN", cbindgen).envs(accept.then_some(("TROCHOID_ACCEPT", "1"))))
}

pub fn check() -> Result {
    in_outside_folder("c", |outside| {
        run(&mut command("cmake", "-P wave-ffi/tests/cmake/platforms.cmake"))?;
        // Linking the library keeps only one core busy, so cbindgen builds beside it.
        std::thread::scope(|scope| {
            let used = scope.spawn(|| use_from(outside).and_then(|()| use_with_clang(outside)));
            header(false).and(used.join().unwrap_or(Err("the suite panicked".into())))
        })
    })
}

/// Runs the Vulkan example and a host for each back end, and compares the hosts' pictures with wgpu's.
pub fn check_back_ends() -> Result {
    in_outside_folder("back ends", |outside| {
        let (prefix, hosts) = (outside.join("prefix"), outside.join("hosts"));
        install(&prefix)?;
        run(command("cp", "-R examples/c examples/cpp examples/vulkan").arg(outside))?;
        let found = [define("CMAKE_PREFIX_PATH", &prefix), "-DBUILD_SHARED_LIBS=ON".into()];
        let both = format!("{};{}", found[0], jolt::ensure()?.display());
        project(&outside.join("vulkan"), &outside.join("vulkan engine"), &[both])?;
        project(&root().join("tests/backends/host"), &hosts, &found)?;
        let mut pictures = cargo("test --workspace --test back_ends -- --ignored");
        run(pictures.env("TROCHOID_HOST", hosts.join("host")))
    })
}

/// Installs the tools that the tests need, and lends `work` an empty folder outside the checkout.
fn in_outside_folder(name: &str, work: impl FnOnce(&Path) -> Result) -> Result {
    if !cfg!(target_os = "linux") {
        eprintln!("This suite needs valgrind and Xvfb, and so runs only on Linux.");
        return Ok(());
    }
    gpu::ensure_test_drivers()?;
    viewer::ensure_libraries()?;
    let tools =
        ["cmake", "make", "c++", "git", "valgrind", "glslangValidator"].into_iter().all(has);
    let libraries =
        output(&mut command("pkg-config", "--exists glfw3 bullet gl egl glesv2 vulkan")).is_some()
            && Path::new("/usr/include/glm").is_dir()
            && Path::new("/usr/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json")
                .is_file();
    if !tools || !libraries || output(&mut command("xvfb-run", "--help")).is_none() {
        install::system(
            "CMake, valgrind, GLFW, GLM, Bullet, Vulkan's headers and layers, and Xvfb",
            &TESTERS,
        )?;
    }
    if !has("clang") || !has("ld.lld") || !has("llvm-objcopy") {
        install::system("Clang and lld", &CLANG)?;
    }
    let outside = env::temp_dir().join(format!("trochoid {name} {}", process::id()));
    fs::create_dir(&outside).map_err(|error| format!("{}: {error}", outside.display()))?;
    let outcome = work(&outside);
    _ = fs::remove_dir_all(&outside);
    outcome
}

/// Builds the library without scenes or the renderer, floats a crate with it, and checks its size.
pub fn check_small() -> Result {
    let folder = root().join("target").join("cmake-small");
    let (build, prefix) = (folder.join("build"), folder.join("prefix"));
    install_with(&build, &prefix, "-DTROCHOID_SCENES=OFF -DTROCHOID_RENDERER=OFF", &[])?;
    let (libraries, stripped) = (library_folder(&prefix), folder.join("stripped.so"));
    let mut compile = command("cc", "examples/c/crate.c -Iwave-ffi/include -ltrochoid -L");
    run(compile.arg(&libraries).arg("-o").arg(folder.join("crate")))?;
    run(command(folder.join("crate"), "").env("LD_LIBRARY_PATH", &libraries))?;
    run(command("strip", "-o").arg(&stripped).arg(libraries.join("libtrochoid.so")))?;
    let bytes = fs::metadata(stripped).map_err(|error| error.to_string())?.len();
    eprintln!("Stripped, the shared library is {bytes} bytes without its options.");
    if bytes < 4_500_000 { Ok(()) } else { Err("it must be under 4.5 MB".into()) }
}

/// Uses the library in each way that is offered, from a folder outside the checkout.
fn use_from(outside: &Path) -> Result {
    run(command("cp", "-R examples/c examples/cpp").arg(outside))?;

    // The clone builds first. Cargo then finds that the checkout, which is the same, needs no build.
    let url = format!("-DTROCHOID_GIT=file://{}", snapshot(&outside.join("repository"))?.display());
    project(&outside.join("c"), &outside.join("fetched"), &[url, cargo_folder()])?;

    // The installed files must not depend on where they were put.
    let (first, prefix) = (outside.join("first"), outside.join("prefix"));
    install(&first)?;
    fs::rename(first, &prefix).map_err(|error| error.to_string())?;
    let found = [define("CMAKE_PREFIX_PATH", &prefix), "-DBUILD_SHARED_LIBS=ON".into()];
    project(&root().join("wave-ffi/tests/c"), &outside.join("tests"), &found)?;
    project(&root().join("tests/released/c"), &outside.join("released"), &found)?;
    project(&outside.join("c"), &outside.join("found"), &found)?;
    crate::tutorial::cpp(&outside.join("tutorial"), &prefix)?;
    project(&outside.join("cpp"), &outside.join("engine"), &found[..1])?;

    let script = "eval cc c/crate.c $(pkg-config --cflags --libs trochoid) -o crate && ./crate";
    let (mut shell, libraries) = (command("sh", "-c"), library_folder(&prefix));
    shell.env("PKG_CONFIG_PATH", libraries.join("pkgconfig")).env("LD_LIBRARY_PATH", libraries);
    run(shell.arg(script).current_dir(outside))
}

/// Seals the static library with LLVM's tools, and links the tests with lld. Cargo has nothing to do.
fn use_with_clang(outside: &Path) -> Result {
    let (prefix, tests) = (outside.join("clang prefix"), outside.join("clang tests"));
    let tools = "-DCMAKE_C_COMPILER=clang -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld";
    install_with(&outside.join("clang build"), &prefix, tools, &[])?;
    let options = format!("{tools} -DCMAKE_CXX_COMPILER=clang++");
    build_tests(&prefix, &tests, &options)?;
    // valgrind 3.19 cannot read Clang's debug information, and has already checked the library.
    run(command("ctest", CTEST).arg(tests).args(["--exclude-regex", "api_memory|older|owners"]))
}

/// Cross-compiles the library with CMake, and runs the C tests in an emulator. `platform` has the
/// options that choose the compiler and the library's form, and `emulator` is a CMake list.
pub fn check_cross(name: &str, target: &Target, platform: &str, emulator: &str) -> Result {
    let folder = root().join("target").join(format!("cmake-{name}"));
    let (prefix, tests) = (folder.join("prefix"), folder.join("tests"));
    let options =
        format!("--no-warn-unused-cli {platform} -DCMAKE_CROSSCOMPILING_EMULATOR={emulator}");
    install_with(&folder.join("build"), &prefix, &options, &target.variables())?;
    build_tests(&prefix, &tests, &options)?;
    let wine = [("WINEPREFIX", tool_folder("wine")), ("WINEDEBUG", "-all".into())];
    if emulator == "wine" {
        // Tests that start together would race to fill the prefix.
        fs::create_dir_all(tool_folder("wine")).map_err(|error| error.to_string())?;
        run(command("wine", "wineboot --init").envs(wine.clone()))?;
    }
    run(command("ctest", CTEST).arg(tests).envs(wine))
}

/// Builds the C tests against the library in `prefix`.
fn build_tests(prefix: &Path, folder: &Path, options: &str) -> Result {
    let mut options = Vec::from_iter(options.split_whitespace().map(String::from));
    options.push(define("CMAKE_PREFIX_PATH", prefix));
    build_project(&root().join("wave-ffi/tests/c"), folder, &options)
}

fn build_project(source: &Path, build: &Path, options: &[String]) -> Result {
    run(command("cmake", "--log-level=WARNING -S").arg(source).arg("-B").arg(build).args(options))?;
    run(command("cmake", "--build").arg(build).args(["--parallel", "2"]))
}

/// Builds a CMake project and runs its tests, with a display.
fn project(source: &Path, build: &Path, options: &[String]) -> Result {
    build_project(source, build, options)?;
    run(command("xvfb-run", &format!("-a ctest {CTEST}")).arg(build))
}

/// Makes a repository whose branch `main` holds the checkout's files as they are now.
fn snapshot(repository: &Path) -> Result<PathBuf> {
    run(command("git", "init --quiet --bare --initial-branch main").arg(repository))?;
    let git = |args: &str| -> Command {
        let mut git = command("git", "-c user.name=xtask -c user.email= -c commit.gpgsign=false");
        git.arg("--git-dir").arg(repository).arg("--work-tree=.").args(args.split(' '));
        git
    };
    run(&mut git("add --all"))?;
    run(&mut git("commit --quiet --no-verify --message Snapshot"))?;
    Ok(repository.to_owned())
}

fn library_folder(prefix: &Path) -> PathBuf {
    Some(prefix.join("lib64")).filter(|folder| folder.is_dir()).unwrap_or(prefix.join("lib"))
}

fn define(name: &str, path: &Path) -> String {
    format!("-D{name}={}", path.display())
}

fn cargo_folder() -> String {
    define("TROCHOID_CARGO_DIR", &root().join("target"))
}
