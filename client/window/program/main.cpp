#include "command_line.hpp"

int main(int argc, char** argv) {
    surefoot::window::CommandLine command_line;
    return surefoot::cli::run_program(
        "surefoot-client", "Plays on a Surefoot server, or shows a recording", argc, argv,
        [&command_line](surefoot::cli::Flags flags) { command_line.declare(flags); });
}
