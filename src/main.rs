fn main() -> std::process::ExitCode {
    tilescope::cli::main()
}
