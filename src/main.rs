fn main() -> std::process::ExitCode {
    gridls::run()
}
