fn main() -> std::process::ExitCode {
    bricklab::cli::main()
}
