dist_doc_DATA += docs/engines.md
dist_doc_DATA += docs/batches.md
dist_doc_DATA += docs/store.md
dist_doc_DATA += docs/workers.md
dist_doc_DATA += docs/tutorial.md
dist_doc_DATA += docs/hidden-state.md
dist_doc_DATA += docs/planner.md
dist_doc_DATA += docs/learning.md
