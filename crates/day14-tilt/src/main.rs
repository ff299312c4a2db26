//! The `day14-tilt` command.

fn main() -> std::process::ExitCode {
    puzzle_cli::main::<day14_tilt::Solver>()
}
