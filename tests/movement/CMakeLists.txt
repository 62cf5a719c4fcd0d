find_package(hwy REQUIRED)
surefoot_tests(movement surefoot_movement_private hwy::hwy)
