//! The `new-day` command.

fn main() -> std::process::ExitCode {
    puzzle_cli::main::<new_day::Solver>()
}
