fn main() -> std::process::ExitCode {
    mudlark::main()
}
