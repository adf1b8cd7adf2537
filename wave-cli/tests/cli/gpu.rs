//! `sample --gpu`, `parity`, and the choice of adapter.

use crate::{Folder, fails, scattered, stdout};

/// The back ends that every machine of this system must have.
pub const BACKENDS: &[&str] = match std::env::consts::OS.as_bytes() {
    b"macos" => &["metal"],
    b"windows" => &["dx12"],
    _ => &["vulkan", "gl"],
};

/// Asserts that the scene's samples are the same text on the CPU and on every back end.
pub fn assert_same_text(folder: &Folder, scene: &str) {
    for flags in ["--time -3e9", "--time 12.5 --rest"] {
        let args = format!("sample {scene} --points p.csv {flags}");
        let cpu = stdout(&mut folder.trochoid(&args));
        assert_eq!(cpu.lines().count(), 1001);
        for backend in BACKENDS {
            let mut command = folder.trochoid(&args);
            let gpu = command.arg("--gpu").env("WGPU_BACKEND", backend).output().unwrap();
            let message = String::from_utf8_lossy(&gpu.stderr);
            assert!(
                gpu.status.success() && message.contains(&format!(" on {backend}")),
                "{message}"
            );
            assert!(gpu.stdout == cpu.as_bytes(), "{args} differs on {backend}");
        }
    }
}

#[test]
fn the_gpu_prints_the_cpus_text() {
    assert_same_text(&Folder::with(&[("p.csv", &scattered(1000))]), "storm");
}

#[test]
#[ignore = "needs TROCHOID_OUTSIDE"]
fn outside_storm_gives_the_same_text_on_cpu_and_gpu() {
    let file = crate::outside().join("buoy/mhkit_2018_storm.txt");
    let scene = format!("format = 1\n[[sea.spectrum]]\nkind = 'buoy'\nfile = {file:?}\nrow = 12");
    assert_same_text(&Folder::with(&[("p.csv", &scattered(1000)), ("s.toml", &scene)]), "s.toml");
}

#[test]
fn parity_reports_every_back_end_and_stage() {
    let text = stdout(Folder::with(&[]).trochoid("parity").env_remove("WGPU_BACKEND"));
    assert!(text.lines().all(|line| line.starts_with("0 of ")), "{text}");
    for backend in BACKENDS {
        for stage in ["compute", "vertex"] {
            assert!(text.contains(&format!(" on {backend}, {stage} stage")), "{text}");
        }
    }
}

#[test]
fn parity_takes_a_count_of_random_samples() {
    // Seeds 4 and 5 are open water, whose shaders a software driver compiles quickly.
    let folder = Folder::with(&[]);
    let text = stdout(&mut folder.trochoid("parity --samples 2e0 --seed 4"));
    assert!(
        text.lines().count() > 1 && text.lines().all(|line| line.starts_with("0 of 2 ")),
        "{text}"
    );
    for count in ["0", "1.5", "1e13", "many"] {
        fails(&mut folder.trochoid(&format!("parity --samples {count}")), 2, "from 1 to 1e12");
    }
    fails(&mut folder.trochoid("parity storm --samples 9"), 2, "cannot be used with");
}

#[test]
fn a_missing_adapter_is_an_error_only_where_one_is_needed() {
    let folder = Folder::with(&[("p.csv", "x,z\n1,2\n")]);
    let absent = if cfg!(target_os = "macos") { "dx12" } else { "metal" };
    for (variable, value) in [("WGPU_BACKEND", absent), ("WGPU_ADAPTER_NAME", "abacus")] {
        let words = format!("{variable}={value:?}");
        for args in ["sample ocean --points p.csv --gpu", "parity"] {
            fails(folder.trochoid(args).env(variable, value), 1, &words);
        }
        for args in ["sample ocean --points p.csv", "info ocean", "waves ocean"] {
            assert!(!stdout(folder.trochoid(args).env(variable, value)).is_empty());
        }
    }
}

#[test]
fn each_back_end_draws_an_exr_or_says_that_it_cannot() {
    for backend in BACKENDS {
        let folder = Folder::with(&[]);
        let mut command = folder.trochoid("render lake --size 8x8 --tier low -o a.exr");
        let output = command.env("WGPU_BACKEND", backend).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        let refused = *backend == "gl" && message.contains("cannot draw to Rgba32Float");
        assert_eq!(output.status.code(), Some(refused.into()), "{message}");
        assert_eq!(folder.0.path().join("a.exr").exists(), !refused);
    }
}
