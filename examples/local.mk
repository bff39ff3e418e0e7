dist_example_DATA += examples/manufacturer.yaml
dist_example_DATA += examples/geocoding.yaml
dist_example_DATA += examples/payment.yaml
