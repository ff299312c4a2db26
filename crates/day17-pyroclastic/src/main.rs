//! The `day17-pyroclastic` command.

fn main() -> std::process::ExitCode {
    puzzle_cli::main::<day17_pyroclastic::Solver>()
}
