//! The file that `plot -o` writes.

use std::fs;
use std::path::Path;

use crate::{answer, refused};

fn plot_to(path: &Path) -> String {
    format!(
        "plot squares --to 9 -o {}",
        path.display().to_string().replace(' ', "·")
    )
}

#[test]
fn a_read_only_file_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.svg");
    fs::write(&path, "old").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    refused(&plot_to(&path), 1, "cannot write");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
}

#[cfg(unix)]
#[test]
fn links_are_followed() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let link = |name, target| std::os::unix::fs::symlink(target, path(name)).unwrap();
    fs::create_dir(path("inner")).unwrap();
    link("first.svg", "inner/second.svg");
    link("inner/second.svg", "../new.svg");
    // First to a file that is not there, and then to one that is.
    for _ in 0..2 {
        answer(&plot_to(&path("first.svg")));
        assert!(path("first.svg").is_symlink() && path("inner/second.svg").is_symlink());
        assert!(fs::read(path("new.svg")).unwrap().starts_with(b"<svg"));
        fs::write(path("new.svg"), "old").unwrap();
    }
    link("loop.svg", "loop.svg");
    refused(&plot_to(&path("loop.svg")), 1, "cannot write");
}
