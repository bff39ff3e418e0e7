dist_doc_DATA = \
  docs/batches.md \
  docs/development.md \
  docs/engines.md \
  docs/hidden-state.md \
  docs/learning.md \
  docs/performance.md \
  docs/planner.md \
  docs/store.md \
  docs/tutorial.md \
  docs/workers.md
