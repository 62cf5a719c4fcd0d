#include <surefoot/client_main.hpp>

int main(int argc, char** argv) {
    return surefoot::client_main(argc, argv, surefoot::Program<surefoot::Character>("surefoot"));
}
