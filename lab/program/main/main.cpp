#include <surefoot/lab_main.hpp>

int main(int argc, char** argv) {
    return surefoot::lab_main(argc, argv, surefoot::Program<surefoot::Character>("surefoot"));
}
