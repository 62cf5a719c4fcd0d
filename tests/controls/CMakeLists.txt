surefoot_tests(controls Surefoot::client)
