EXTRA_DIST += workflows

dist_example_DATA = \
  examples/geocoding.yaml \
  examples/llm-cascade.yaml \
  examples/manufacturer.yaml \
  examples/payment.yaml \
  examples/stuck-job.yaml

worlddir = $(exampledir)/worlds
dist_world_DATA = examples/worlds/shortage.yaml
apidir = $(exampledir)/apis
dist_api_DATA = examples/apis/depot.yaml
