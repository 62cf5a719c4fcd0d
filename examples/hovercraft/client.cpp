#include "cockpit.hpp"
#include "program.hpp"

#include <surefoot/client_main.hpp>

int main(int argc, char** argv) {
    return surefoot::client_main(argc, argv, hovercraft_program(), Cockpit{});
}
