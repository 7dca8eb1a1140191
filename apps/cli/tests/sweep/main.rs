//! Random written games, conditions and sums are put to every command, at small and huge numbers and
//! under a small budget. Each answers as the game tree does, or refuses. None panics or passes its
//! budget, and no hint leads to another refusal.
//!
//! `LASTSTONE_SEEDS=100..5000 cargo test --test sweep` tries other games, and more of them. The test
//! runs itself as the command, to learn the steps that were taken.

mod games;
mod questions;

use std::ffi::OsStr;
use std::io::Write;
use std::process::{Command, ExitCode, Stdio};

use self::questions::{QUESTIONS, Trial};

const AS_COMMAND: &str = "LASTSTONE_METERED";
const SEEDS: &str = "0..30";
const BUDGET: u64 = 20_000_000;
/// The budget is for each table, search or proof, and a command may try several.
const MOST_STEPS: u64 = 16 * BUDGET;
/// These take no written game.
const EXEMPT: [&str; 3] = ["survey", "judge", "completions"];
/// Each of these once ran on past its budget, with no steps counted.
const RUNAWAYS: [&[&str]; 4] = [
    &["solve", "n -> n-t if t%2==1; n-2", "10^18+1"],
    &[
        "solve",
        "n -> n-1 for x in 1..10^15 if digit_sum(x)==200",
        "3",
        "--misere",
        "--plus",
        "nim",
        "2",
    ],
    &["table", "1,2", "--to=1e15", "--where=n == 10^14"],
    &[
        "prove",
        "a,b,c -> a-x,y==1 ? b+x : b,y==2 ? c+x : c for x in 1..a+b+c for y in 0..a+b+c if y==1 && a-b > x || y==2 && a-c > x; a+x,b-x,c for x in 1..a+b+c if b-a > x; a,b+x,c-x for x in 1..a+b+c if c-b > x",
    ],
];

fn main() -> ExitCode {
    if std::env::var_os(AS_COMMAND).is_some() {
        stop_if_endless();
        let (status, steps) = laststone_cli::run();
        eprint!("\n{steps}");
        return status;
    }
    for command in laststone_cli::command_names() {
        let is_asked = QUESTIONS.iter().any(|(name, _)| *name == command);
        assert!(
            is_asked || EXEMPT.contains(&&*command),
            "{command} is never asked"
        );
    }
    let seeds = std::env::var("LASTSTONE_SEEDS").unwrap_or(SEEDS.into());
    let (first, end) = seeds.split_once("..").expect("seeds are written 0..100");
    let (mut faults, mut answers) = (0, [0; QUESTIONS.len()]);
    for arguments in RUNAWAYS {
        if let Err(Stop::Fault(fault)) = run(arguments, "") {
            println!("{arguments:?}\n  {fault}");
            faults += 1;
        }
    }
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let mut rng = fastrand::Rng::with_seed(seed);
        let games = [(); 2].map(|()| games::Game::random(&mut rng));
        let mut trial = Trial::new(&games, rng);
        for ((_, question), answers) in QUESTIONS.iter().zip(&mut answers) {
            match question(&mut trial) {
                Ok(()) => *answers += 1,
                Err(Stop::Refused) => {}
                Err(Stop::Fault(fault)) => {
                    println!(
                        "seed {seed}: {} --budget {BUDGET}\n  {fault}",
                        trial.last_command
                    );
                    faults += 1;
                }
            }
        }
    }
    println!("{faults} faults; answers to each question: {answers:?}");
    // A command that refused everything would pass too easily.
    assert!(faults == 0 && (seeds != SEEDS || !answers.contains(&0)));
    ExitCode::SUCCESS
}

/// A loop that counts no steps is ended after hundreds of times the budget's worth of CPU time.
fn stop_if_endless() {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, Rlimit, setrlimit};
        let (current, maximum) = (Some(10), Some(10));
        setrlimit(Resource::Cpu, Rlimit { current, maximum }).unwrap();
    }
}

enum Stop {
    /// The command refused, or the tree is too large to judge it.
    Refused,
    Fault(String),
}

struct Run {
    status: i32,
    out: String,
    err: String,
}

fn run(arguments: &[impl AsRef<OsStr>], input: &str) -> Result<Run, Stop> {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.env(AS_COMMAND, "").args(arguments);
    command.args([&format!("--budget={BUDGET}"), "--threads=1"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    // It may have refused, and gone, before it reads.
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    let steps = err.rsplit('\n').next().and_then(|steps| steps.parse().ok());
    match (output.status.code(), steps) {
        (Some(status @ (0 | 2 | 3)), Some(..=MOST_STEPS)) => Ok(Run { status, out, err }),
        (_, Some(steps)) => Err(Stop::Fault(format!(
            "{}, {steps} steps: {err}",
            output.status
        ))),
        _ => Err(Stop::Fault(format!("{}: {err}", output.status))),
    }
}
