fn main() -> std::process::ExitCode {
    fctd::run()
}
