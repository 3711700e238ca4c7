//! The `sidle` command.

fn main() -> std::process::ExitCode {
    sidle_cli::run(sidle_cli::Registry::builtin())
}
