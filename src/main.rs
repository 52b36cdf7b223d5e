//! The `gridplay` program.

fn main() -> std::process::ExitCode {
    gridplay::main()
}
