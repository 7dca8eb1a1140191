//! Each limit lets through what it states, and refuses more with the cause.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::{answer, command, fails_on, refused};

#[test]
fn digits() {
    // 10^n mod 15 is 10, so one less is 9: a win, by taking 3 or 7.
    assert!(answer("solve 1,3,7,8 1e100000-1").contains("Take 3"));
    assert!(answer("solve 1,3,7,8 2000-10").contains("1990 stones"));
    for heap in [
        "1e100000",
        "9^9999999999",
        "1e99999999999",
        "9^99999*9^99999",
    ] {
        refused(&format!("solve 1,3,7,8 {heap}"), 3, "100,000 digits");
    }
    refused(&format!("solve 1,2 {}1", "1+".repeat(40)), 3, "32 parts");
    refused("solve squares 2^64", 3, "above 2^64-1");
    refused("solve k=3 2^64 --budget 1e7", 3, "above 2^64-1");
    refused("solve k=2^64 5", 3, "2^64-1");
}

#[test]
fn rays_do_without_their_lines_where_memory_is_short() {
    let table = "table a,b->a-t,b;a,b-t;a-t,b-2*t --to 2000 --counts";
    assert_eq!(answer(&format!("{table} --max-memory 14MB")), answer(table));
}

#[test]
fn a_scan_of_a_box_is_refused_by_its_positions() {
    let losing = "losing @- --to 1e7 --misere --count --budget 2e7";
    fails_on(
        losing,
        "a,b -> a-1,b plus 0,b",
        3,
        "100,000,020,000,000 steps",
    );
}

#[test]
fn sets() {
    assert!(answer("solve 1-1000000 2000003").contains("Take 1,"));
    assert!(answer("solve 1,4294967295 5").contains("Take 1,"));
    assert!(answer("solve 4294967295 5").contains("loses"));
    assert!(answer("solve 1-2^64-1 2^64-1").contains("leaving 0"));
    let value = |arguments| answer(&format!("solve {arguments} --of nimbers --format csv"));
    assert!(value("2,4-70000 1e6").contains("1000000,win,9986,"));
    assert!(value("1,3-65537 70000").contains("70000,win,2230,"));
    refused("solve 1,3-2e5 2e5 5", 3, "65,535");
    refused("solve 1-2^64 5", 3, "2^64-1");
    refused("solve 1,4294967296 5e9", 3, "2^32-1");
    refused("solve 1,3-4e9 5e9", 3, "GB of memory");
    fails_on(
        "period 1,3-70000 --of nimbers --budget 1e6",
        "",
        3,
        "65,535 moves",
    );
    fails_on("period 1,2e9", "", 3, "needs more than 2,000,000,000 heaps");
}

#[test]
fn no_hint_is_given_that_cannot_help() {
    for (arguments, hint) in [
        ("solve squares 1e19", "--max-memory"),
        ("solve squares 1e8 --max-memory 1MB", "--budget"),
        ("solve squares 1e14 3", "--max-memory"),
        ("solve 2,4-70000 1e18 5", "--budget"),
        ("solve staircase 1..5", "table"),
        ("table squares --from 1e30 --to 1e30", "--of outcomes"),
        ("table squares --to 1e13 --format csv", "--of outcomes"),
        ("table 1,2 --to 1e30", "--of outcomes"),
        ("table n->n+1 --to 3 --budget 1e6", "--of outcomes"),
        ("survey --max-move 100", "--budget"),
        ("survey --max-move 1e6 --size 1 --max-memory 1kB", "--size"),
    ] {
        let run = crate::run(arguments, "");
        assert!(
            run.status > 1 && !run.err.contains(hint),
            "{arguments}: {}",
            run.err
        );
    }
}

#[test]
fn memory_and_steps() {
    refused("solve squares 1e13", 3, "TB of memory");
    refused("solve squares 1e11", 3, "--budget must rise too");
    refused(
        "table squares --to 2e9 --format csv",
        3,
        "--of outcomes needs less",
    );
    refused("solve squares 1e8 --max-memory 1MB", 3, "the limit is 1 MB");
    refused("solve k=2^32 2^64-1", 3, "4,294,967,295 steps");
    refused("solve 1,3,7,8 1e18 --method window", 3, "budget");
    refused("solve k=2 5 30001", 3, "30,000 stones");
    refused("plot k=2 --of nimbers --to 30001 -o -", 3, "30,000 stones");
    refused("losing 1,2 --to 1e30", 3, "2^64 heaps");
    refused("survey --max-move 100", 3, "--size");
    refused("survey --max-move 5e7 --size 5e7", 3, "1,000,000 moves");
    refused("survey --max-move 1000 --size 4", 3, "--size picks fewer");
    let wide = "solve 1,600000000 13e8 --method window --budget 1e10 --max-memory 160MB";
    refused(wide, 3, "the limit is 160 MB");
    refused(
        "solve 1,3,7,8 1e30 --method window --budget 2^64-1",
        3,
        "only by a proved rule",
    );
    fails_on("period 0.56 --max-memory 1MB", "", 3, "--max-memory raises");
    fails_on("period 0.007 --budget 3e7", "", 3, "try --budget 1e9");
    refused("play squares 1e13", 3, "memory");
}

#[test]
fn lines() {
    fails_on(
        "solve squares -",
        " ".repeat(32_000_001),
        3,
        "line 1: a line is at most 32 MB",
    );
    fails_on(
        "solve 1,2 -",
        "2^330000 ".repeat(30_000),
        3,
        "20 million digits",
    );
    fails_on("solve 1-3 -", "1 ".repeat(1_000_001), 3, "1,000,000 heaps");
    assert!(crate::fed("solve 1-3 -", "1 ".repeat(1_000_000)).ends_with("1 1: loss\n"));
}

#[test]
fn a_long_line_counts_against_the_memory_limit() {
    let heaps = "1 ".repeat(200_001);
    assert!(crate::fed("solve 1-3 -", &heaps).ends_with("1: win, take 1 from heap 1\n"));
    fails_on(
        "solve 1-3 - --max-memory 5MB",
        heaps,
        3,
        "the limit is 5 MB",
    );
    fails_on(
        "solve 1-3 - --max-memory 5MB",
        " ".repeat(4_000_000),
        3,
        "line 1: this needs",
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for format in ["text", "json", "csv"] {
        let mut command = command();
        command.args(["table", "1,3,7,8", "--to", "1e18", "--format", format]);
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        assert!(
            BufReader::new(child.stdout.take().unwrap())
                .lines()
                .next()
                .is_some()
        );
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), &output.stderr[..]),
            (Some(0), &b""[..])
        );
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::process::{Command, Output};

    /// Runs the command, as `$0`, in a shell.
    fn shell(script: &str) -> Output {
        Command::new("sh")
            .args(["-c", script, env!("CARGO_BIN_EXE_laststone")])
            .output()
            .unwrap()
    }

    #[test]
    fn a_full_disk_is_an_error() {
        for arguments in [
            "solve squares 8",
            "table squares --to 9 --format csv",
            "losing squares --to 9",
            "completions zsh",
            "survey --max-move 3",
            "--help",
        ] {
            let output = shell(&format!(r#""$0" {arguments} > /dev/full"#));
            assert_eq!(output.status.code(), Some(1), "{arguments}");
            assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
        }
    }

    #[test]
    fn memory_that_the_system_refuses_is_a_limit() {
        let output = shell(r#"ulimit -v 1000000; "$0" solve squares 1e10 --budget 1e18"#);
        assert_eq!(output.status.code(), Some(3));
        assert!(String::from_utf8_lossy(&output.stderr).contains("the system would not give"));
    }

    #[test]
    fn a_small_address_space_is_enough_for_what_fits_it() {
        for arguments in [
            "solve squares 1e8 --threads 64",
            "solve primes $(yes 1000000 | head -9999) --max-memory 100MB",
        ] {
            let output = shell(&format!(r#"ulimit -v 1000000; "$0" {arguments}"#));
            assert!(
                String::from_utf8_lossy(&output.stdout).contains("wins"),
                "{output:?}"
            );
        }
    }

    #[test]
    fn a_plot_that_cannot_be_written_leaves_the_old_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("old.svg");
        std::fs::write(&path, "old").unwrap();
        let plot = format!(r#""$0" plot squares --to 1e4 -o '{}'"#, path.display());
        assert_eq!(
            shell(&format!("trap '' XFSZ; ulimit -f 1; {plot}"))
                .status
                .code(),
            Some(1)
        );
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
