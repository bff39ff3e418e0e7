dist_doc_DATA += docs/engines.md
dist_doc_DATA += docs/batches.md
