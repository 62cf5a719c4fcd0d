surefoot_tests(docs Surefoot::server Surefoot::client)
