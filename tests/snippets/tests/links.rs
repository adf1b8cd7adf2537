//! Every relative link and picture in the manual leads to a file, and to a heading if it names one.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::fs;
use std::path::{Path, PathBuf};

/// The folders whose pages are checked.
const FOLDERS: [&str; 4] = [".", "docs", "docs/tutorials", "tests/released"];

fn pages() -> impl Iterator<Item = PathBuf> {
    let files = FOLDERS.iter().flat_map(|name| Path::new("../..").join(name).read_dir().unwrap());
    files.map(|file| file.unwrap().path()).filter(|path| path.extension() == Some("md".as_ref()))
}

/// A page's links, and the anchors that GitHub gives its headings.
fn read(page: &Path) -> (Vec<String>, Vec<String>) {
    let text = fs::read_to_string(page).unwrap();
    let (mut links, mut anchors, mut heading) = (Vec::new(), Vec::new(), String::new());
    for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                links.push(dest_url.into_string());
            }
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(words) | Event::Code(words) => heading += &words.to_lowercase(),
            Event::End(TagEnd::Heading(_)) => {
                heading.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
                anchors.push(heading.replace(' ', "-"));
            }
            _ => {}
        }
    }
    (links, anchors)
}

fn resolves(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.into() } else { page.with_file_name(file) };
    target.exists() && (anchor.is_empty() || read(&target).1.contains(&anchor.into()))
}

#[test]
fn every_relative_link_resolves() {
    let links =
        pages().flat_map(|page| read(&page).0.into_iter().map(move |to| (page.clone(), to)));
    let links: Vec<_> = links.filter(|(_, link)| !link.contains("://")).collect();
    assert!(links.len() > 100);
    let broken: Vec<_> = links.iter().filter(|(page, link)| !resolves(page, link)).collect();
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn a_missing_file_or_heading_is_noticed() {
    let resolves = |link| resolves("../../README.md".as_ref(), link);
    assert!(resolves("#licence") && resolves("docs/speed.md#cpu"));
    assert!(!resolves("#license") && !resolves("docs/speed.md#tpu") && !resolves("docs/none.md"));
}

#[test]
fn the_readme_links_to_every_page() {
    let links = read("../../README.md".as_ref()).0;
    for page in pages().filter(|page| !page.ends_with("README.md")) {
        let linked = links.iter().any(|link| Path::new("../..").join(link) == page);
        assert!(linked, "{}", page.display());
    }
}
