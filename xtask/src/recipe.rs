//! Runs the manual's recipe for GNU parallel, cuts it off and resumes it.

use crate::shell::{Run, cargo, root};
use anyhow::{Context, Result, ensure};
use std::process::Command;
use std::{env, fs};

/// With no list of games the recipe fails, and merges no rows.
const NO_LIST: &str = "
test ! -e periods.csv
mv list.txt games.txt";

/// Puts the first parts back to what a kill leaves: no line in the log, and half a file.
const CUT_OFF: &str = "
for name in survey periods; do
  sed -i '/^1\t/d' $name.log
  truncate -s 99 $name-1.csv
  touch -d 2000-01-01 $name-2.csv
done";

/// The merged rows are those of one run, and a finished part was left alone.
const CHECK: &str = "
laststone survey --max-move 16 --format csv | cmp - survey.csv
laststone period - --format csv < games.txt | cmp - periods.csv
test $(wc -l < periods.csv) = 99
test survey-2.csv -ot games.txt
test periods-2.csv -ot games.txt";

pub(crate) fn run() -> Result<()> {
    let build = ["build", "--package=laststone-cli", "--target-dir=target"];
    cargo(".").args(build).run()?;
    let manual = fs::read_to_string(root().join("docs/long-runs.md"))?;
    let mut blocks = manual.split("```");
    let recipe = blocks.find_map(|block| block.strip_prefix("sh\n"));
    let recipe = recipe.context("docs/long-runs.md has no recipe")?;
    ensure!(recipe.contains("parallel"), "that is another recipe");

    let folder = root().join("target/recipe");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    let games = String::from_iter((3..100).map(|take| format!("1,2,{take}\n")));
    let list = format!("My sets\n\ngame\n{games}# and a code\nkayles\n");
    fs::write(folder.join("list.txt"), list)?;
    let known = env::var_os("PATH").unwrap_or_default();
    let built = [root().join("target/debug")].into_iter();
    let steps = [recipe, NO_LIST, recipe, CUT_OFF, recipe, CHECK];
    Command::new("sh")
        .args(["-ec", &steps.join("\n")])
        .env(
            "PATH",
            env::join_paths(built.chain(env::split_paths(&known)))?,
        )
        .current_dir(folder)
        .run()
}
