dist_example_DATA += examples/manufacturer.yaml
dist_example_DATA += examples/geocoding.yaml
dist_example_DATA += examples/payment.yaml
worlddir = $(exampledir)/worlds
dist_world_DATA = examples/worlds/shortage.yaml
EXTRA_DIST += workflows
apidir = $(exampledir)/apis
dist_api_DATA = examples/apis/depot.yaml
