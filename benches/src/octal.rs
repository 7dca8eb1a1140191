//! Octal games: the whole command, beside the `ogsolve` crate's. That is under the GPL, so it is
//! only ever run as a process.

use std::path::Path;

use crate::comparison::checksum;
use crate::program::{numbers_after, run};
use crate::{Comparison, Method};

const PERIOD: &[&str] = &["\"preperiod\":", "\"period\":"];

/// The rows beside the program at `ogsolve`, each with the quickest of its methods.
pub(crate) fn beside_ogsolve(command: &Path, ogsolve: &Path) -> Vec<Comparison> {
    let theirs = |code, last: u64, method, labels: &[&str]| {
        let arguments = format!("{code} -n {last} -m {method}");
        let name = format!("`ogsolve -m {method}`");
        printed(&name, ogsolve, arguments, labels)
    };
    let period = |code: &'static str, method, [preperiod, length]: [u64; 2], must, aim| {
        // The heaps that the theorem of Guy and Smith needs.
        let last = 2 * (preperiod + length) + code.len() as u64 - 2;
        theirs(code, last, method, &["pre-period ", "period of length "])
            .on(format!("Octal {code}, its period"))
            .known(checksum([preperiod, length]))
            .ours(period(command, code, 1))
            .ours(period(command, code, 2).must(must).aim(aim))
    };
    let values = |code, exponent, must, aim| {
        let last = 10u64.pow(exponent);
        let table = format!("table {code} --from {last} --to {last}");
        let ours = |threads| on_threads(command, &table, threads, &["\"nimber\":"]);
        theirs(code, last, "rc", &[&format!("nimber of {last}: ")])
            .on(format!("Octal {code}, nim-values to 10^{exponent}"))
            .ours(ours(1))
            .ours(ours(2).must(must).aim(aim))
    };
    vec![
        period("0.127", "rc2", [46_578, 4], 1.0, 5.0),
        period("0.16", "rc", [105_351, 149_459], 1.0, 5.0),
        period("0.56", "rc", [326_640, 144], 5.0, 20.0),
        period("0.376", "rc", [2_268_248, 4], 5.0, 20.0),
        period("0.354", "rc", [10_061_916, 1_180], 5.0, 20.0),
        values("0.6", 6, 5.0, 15.0),
        values("0.007", 5, 2.0, 5.0),
    ]
}

/// The long periods of Achim Flammenkamp's table. `ogsolve` would take minutes for each, so one
/// thread stands in for it.
pub(crate) fn comparisons(command: &Path) -> Vec<Comparison> {
    let published = |code, known: [u64; 2]| {
        let cramped =
            format!("period {code} --of nimbers --max-memory 60MB --threads 1 --format json");
        period(command, code, 1)
            .on(format!("Octal {code}, its period"))
            .known(checksum(known))
            .ours(period(command, code, 2))
            .ours(printed("the command, in 60 MB", command, cramped, PERIOD).must(0.2))
            .long()
    };
    vec![
        published("0.454", [160_949_019, 60_620_715]),
        published("0.054", [193_235_616, 10_015_179]),
        published("0.104", [197_769_598, 11_770_282]),
    ]
}

fn period(command: &Path, code: &str, threads: usize) -> Method {
    let arguments = format!("period {code} --of nimbers --max-memory 1e9");
    on_threads(command, &arguments, threads, PERIOD)
}

fn on_threads(command: &Path, arguments: &str, threads: usize, labels: &[&str]) -> Method {
    let name = format!("the command, `--threads {threads}`");
    let arguments = format!("{arguments} --threads {threads} --format json");
    printed(&name, command, arguments, labels)
}

/// A method whose answer is the numbers that `program` prints after each of the `labels`.
fn printed(name: &str, program: &Path, arguments: String, labels: &[&str]) -> Method {
    let (program, labels) = (program.to_owned(), labels.join("\n"));
    let numbers = move |output: Vec<u8>| {
        let number = |label| numbers_after(label, &output).next().unwrap();
        checksum(labels.lines().map(number))
    };
    Method::digested(name, move || run(&program, &arguments, ""), numbers)
}
