//! The `laststone` command.

fn main() -> std::process::ExitCode {
    laststone_cli::run().0
}
