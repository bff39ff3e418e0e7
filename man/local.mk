dist_man_MANS =
dist_man_MANS += man/wsc-export.1
dist_man_MANS += man/wscrun.1
dist_man_MANS += man/wsc-runs.1
dist_man_MANS += man/wsc-copy.1
dist_man_MANS += man/wsc-model.1
dist_man_MANS += man/wsc-learn.1
dist_man_MANS += man/wsc-simulate.1
