//! The commands of `commands.txt`, beside the printing of a plain table.

use std::path::Path;

use crate::program::run;
use crate::{Comparison, Method};

pub(crate) fn comparisons(command: &'static Path) -> Vec<Comparison> {
    let method = |(arguments, right): (&'static str, &'static str)| {
        let name = format!("`{}`", arguments.replace('\'', ""));
        let is_right =
            move |output: Vec<u8>| String::from_utf8_lossy(&output).contains(right).into();
        Method::digested(&name, move || run(command, arguments, ""), is_right)
    };
    let comparison = |block: &[&'static str]| {
        let mut lines = block.iter().map(|line| line.split_once(" => ").unwrap());
        let (work, ratio) = lines.next().unwrap();
        let plain = method(("table 1,3,7,8 --to 1e6", " 999990  loss"));
        let ours = lines.map(|line| method(line).must(ratio.parse().unwrap()));
        ours.fold(plain.on(work).known(1), Comparison::ours)
    };
    let lines = Vec::from_iter(include_str!("commands.txt").lines());
    let blocks = lines.split(|line| line.is_empty()).skip(1);
    blocks.map(comparison).collect()
}
