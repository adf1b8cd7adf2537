//! The compilers that the shader dialect tests need.

use crate::install::{self, Packages};
use crate::shell::{Result, has};

const GLSLANG: Packages = Packages {
    apt: "glslang-tools spirv-tools",
    dnf: "glslang spirv-tools",
    pacman: "glslang spirv-tools",
};
const CPP: Packages = Packages { apt: "g++", dnf: "gcc-c++", pacman: "gcc" };

/// glslang turns the HLSL into SPIR-V, and a C++ compiler stands in for Metal's.
pub fn ensure_compilers() -> Result {
    if cfg!(target_os = "linux") && !(has("glslangValidator") && has("spirv-val")) {
        install::system("glslang and the SPIR-V tools", &GLSLANG)?;
    }
    if cfg!(unix) && !has("c++") {
        install::system("a C++ compiler", &CPP)?;
    }
    Ok(())
}
