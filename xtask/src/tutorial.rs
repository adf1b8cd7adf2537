//! Follows the tutorials, from their own text.

use crate::files;
use crate::shell::{Result, command, root, run};
use std::path::Path;
use std::process::{Command, Stdio};

/// A page of the manual, named by its path in `docs`.
pub struct Page {
    name: &'static str,
    text: String,
}

impl Page {
    pub fn read(name: &'static str) -> Result<Self> {
        let page = files::read(&root().join(format!("docs/{name}.md")))?;
        Ok(Self { name, text: String::from_utf8_lossy(&page).into() })
    }

    /// Its blocks of code in one language.
    pub fn blocks<'a>(&'a self, language: &'a str) -> impl Iterator<Item = &'a str> {
        let blocks = self.text.split("```");
        blocks.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
    }

    /// Puts all its blocks in one language in a file.
    pub fn write(&self, language: &str, file: &Path) -> Result {
        files::write(file, &String::from_iter(self.blocks(language)))
    }

    /// Runs a program, which must print what the page says.
    pub fn expect(&self, program: &mut Command) -> Result {
        let failed = format!("the program of {}.md", self.name);
        let output = program.stderr(Stdio::inherit()).output();
        let output = output.map_err(|error| format!("cannot run {failed}: {error}"))?;
        let printed = String::from_utf8_lossy(&output.stdout);
        eprint!("{printed}");
        if !output.status.success() {
            return Err(format!("{failed} ended with {}", output.status));
        }
        let same = printed.lines().eq(self.blocks("text").flat_map(str::lines));
        if same { Ok(()) } else { Err(format!("{failed} prints other text than the page")) }
    }
}

/// Writes the C++ tutorial's project in a new folder.
pub fn cpp_project(folder: &Path) -> Result<Page> {
    let tutorial = Page::read("tutorials/cpp")?;
    files::empty_folder(folder)?;
    tutorial.write("cmake", &folder.join("CMakeLists.txt"))?;
    tutorial.write("cpp", &folder.join("main.cpp"))?;
    Ok(tutorial)
}

/// Builds that project in `folder` against the library installed under `prefix`, and runs it.
pub fn cpp(folder: &Path, prefix: &Path) -> Result {
    let tutorial = cpp_project(folder)?;
    let prefix = format!("-DCMAKE_PREFIX_PATH={}", prefix.display());
    run(command("cmake", "--log-level=WARNING -S . -B build").arg(prefix).current_dir(folder))?;
    run(command("cmake", "--build build").current_dir(folder))?;
    tutorial.expect(&mut command(folder.join("build/boat"), ""))
}
