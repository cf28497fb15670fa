fn main() -> std::process::ExitCode {
    oddsmith::kit::command_line(oddsmith::kit::BUILT_IN)
}
