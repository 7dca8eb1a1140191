//! `--max-memory` bounds the peak of every command. This program runs itself as the command, so
//! that it can count every allocation.

use std::alloc::System;
use std::process::{ExitCode, Stdio};

use peakmem_alloc::{INSTRUMENTED_SYSTEM, PeakMemAlloc, PeakMemAllocTrait};

#[global_allocator]
static ALLOCATOR: &PeakMemAlloc<System> = &INSTRUMENTED_SYSTEM;

const AS_COMMAND: &str = "LASTSTONE_COUNTED";
/// What is small and of fixed size is not counted: the buffers of input and output, and short lists.
const UNCOUNTED: usize = 1_500_000;

/// Arguments, in which `·` is a space, and standard input. Each case should take some megabytes, or
/// would if its command kept what it need not.
fn cases() -> Vec<(&'static str, String)> {
    let none = String::new;
    let numbers =
        |count: u64, gap| String::from_iter((1..=count).map(|n| format!("{}{gap}", 3 * n)));
    vec![
        ("solve squares 3e7", none()),
        ("solve squares 1e6 7 --explain", none()),
        ("solve 1-3e5 1e6 5e5 --format json", none()),
        ("solve nim - --format json", numbers(200_000, " ")),
        ("solve 1,3,7,8 -", numbers(500_000, "\n")),
        ("solve nim -", format!("{}b\n1", "a,".repeat(100_000))),
        (
            "solve nim -",
            format!("heap,note\n1,\"{}\"", numbers(400_000, "\n")),
        ),
        ("solve @- 5", numbers(200_000, "\n")),
        (
            "solve a,b->a-t,b;a,b-t;a-t,b-t 900 800 --of nimbers",
            none(),
        ),
        ("solve n->n-1;n-2;n/2 2e5", none()),
        ("solve n->t·plus·n-t·if·t<n 32 --misere", none()),
        ("solve where·n%t==0&&t<n 2e5 64", none()),
        ("solve where·t%3!=0 1e5 --format json", none()),
        ("solve moore-2 30 30 30 --plus nim 1 --budget 1e8", none()),
        ("solve moore-3 - --format json", numbers(100_000, " ")),
        ("solve staircase - --format json", numbers(100_000, " ")),
        ("solve @- 5", format!("n -> n-1{}", "\n#".repeat(90_000))),
        ("table a,b->a-1,b;a,b-1 --to 600", none()),
        ("losing a,b,c->a-t,b,c;a,b-t,c;a,b,c-t --to 300", none()),
        ("play a,b->a-1,b;a,b-1 500 500", "hint\n".into()),
        ("plot a,b->a-1,b;a,b-1 --to 600 -o -", none()),
        (
            "judge cses-1099",
            format!("1 200000 {}", numbers(200_000, "\n")),
        ),
        ("table primes --to 1e6 --format csv", none()),
        ("losing primes --to 1e7", none()),
        ("period 1,200000 --of nimbers", none()),
        (
            "period -",
            format!("1-1e5 {}\n", numbers(10_000, " ")).repeat(40),
        ),
        ("period 0.56 --checkpoint saved", none()),
        ("period 1,200000 --of nimbers --checkpoint saved", none()),
        ("table 0.106 --to 5e6 --counts --checkpoint saved", none()),
        ("table 0.167 --from 3e6 --to 3e6", none()),
        ("survey --max-move 17 --shard 2/3", none()),
        ("quotient dawsons-kayles --to 31", none()),
        ("solve dawsons-kayles 100 --misere", none()),
        ("table 0.106 --to 4e6 --counts", none()),
        ("table nim --to 1e5 --counts", none()),
        ("period 0.16", none()),
        ("survey --max-move 17 --format csv", none()),
        ("export squares --to 3e6 --lang c", none()),
        ("export where·t<=n/3 --to 3e5 --lang python", none()),
        ("prove where·t<=n/3 --budget 1e8", none()),
        ("prove nim n==0||(n>9e4&&n%9001==0) --budget 1e8", none()),
        ("losing nim --to 3e5 --count --heaps 3", none()),
        ("play squares 1e6 7", "hint\n1 from 2\n".into()),
        ("plot squares --to 1e6 --of nimbers -o -", none()),
        ("plot 1,3,7,8 --to 1e7 -o -", none()),
        ("judge stones-1378", numbers(300_000, " ")),
        (
            "judge atcoder-dp-k",
            format!("300000 5\n{}", numbers(300_000, "\n")),
        ),
        ("completions zsh", none()),
    ]
}

fn main() -> ExitCode {
    if std::env::var_os(AS_COMMAND).is_some() {
        let (status, _) = laststone_cli::run();
        eprint!("\n{}", ALLOCATOR.get_peak_memory());
        return status;
    }
    let cases = cases();
    for command in laststone_cli::command_names() {
        let has_case = |(case, _): &(&str, _)| case.split(' ').next() == Some(&command);
        assert!(cases.iter().any(has_case), "{command} has no case");
    }
    let faults = Vec::from_iter(cases.iter().filter_map(|(case, input)| fault(case, input)));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    ExitCode::SUCCESS
}

/// Doubles the limit until memory is not what stops the command.
fn fault(arguments: &str, input: &str) -> Option<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    // Each run finds the checkpoint that the one before left.
    let folder = tempfile::tempdir().unwrap();
    for limit in (0..9).map(|doublings| 500_000usize << doublings) {
        let output = std::process::Command::new(std::env::current_exe().unwrap())
            .env(AS_COMMAND, "")
            .current_dir(&folder)
            .args(arguments.split(' ').map(|word| word.replace('·', " ")))
            .args(["--threads=2", &format!("--max-memory={limit}")])
            .stdin(file.reopen().unwrap())
            .stdout(Stdio::null())
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        let (errors, peak) = errors.rsplit_once('\n').unwrap();
        if peak.parse::<usize>().unwrap() > limit + UNCOUNTED {
            return Some(format!("{arguments} took {peak} B of {limit}"));
        } else if !errors.contains("--max-memory") {
            let is_bad_input = output.status.code() == Some(2);
            return is_bad_input.then(|| format!("{arguments}: {errors}"));
        }
    }
    Some(format!("{arguments} never had enough memory"))
}
