dist_doc_DATA += docs/engines.md
