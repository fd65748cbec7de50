fn main() -> std::process::ExitCode {
    solstice::run()
}
