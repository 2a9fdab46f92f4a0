fn main() -> std::process::ExitCode {
    fxloom::cli::run()
}
